// What assets.csv and cuts.csv say. Each value is a cell, for its text and its place, or NULL.
#ifndef RP_CUTSCENE_LISTS_H
#define RP_CUTSCENE_LISTS_H

#include "cutscene/loose_names.h"
#include "cutscene/transaction.h"
#include "disk/sheet.h"

enum { RP_MOST_LISTED_NAME_BYTES = 63 };

typedef enum {
    RP_COLUMN_NAME,
    RP_COLUMN_KIND,
    RP_COLUMN_MODEL,
    RP_COLUMN_PAWN,
    RP_COLUMN_FACE,
    RP_COLUMN_SECONDARY,
    RP_COLUMN_ROOT,
    RP_ASSET_COLUMNS
} rp_asset_column;

typedef enum {
    RP_COLUMN_CUT,
    RP_COLUMN_FRAMES,
    RP_COLUMN_CAST, // every column of this kind counts
    RP_COLUMN_START,
    RP_COLUMN_END,
    RP_COLUMN_SCENE,
    RP_COLUMN_RATE,
    RP_CUT_COLUMNS
} rp_cut_column;

typedef struct {
    const rp_value *row;
    const rp_value *cells[RP_ASSET_COLUMNS];
    const char *name;
    bool needs_motion; // a prop or a set does not
} rp_listed_asset;

typedef struct {
    const rp_value *row;
    const rp_value *cells[RP_CUT_COLUMNS];
    const char *name;
    const rp_value **cast; // for each asset, the cell that puts it in this cut
    uint32_t frames;       // 0 if the row does not say
    int32_t start;
    bool has_start;
} rp_listed_cut;

typedef struct {
    const char *path;
    rp_sheet sheet;
    uint32_t columns[RP_CUT_COLUMNS]; // RP_NO_NAME for one that it lacks
} rp_list;

// All of it is in the transaction's arena.
typedef struct {
    rp_list asset_list;
    rp_list cut_list;
    rp_listed_asset *assets;
    rp_listed_cut *cuts; // in the order in which they play
    uint32_t asset_count;
    uint32_t cut_count;
    const char *camera_name; // that an asset of that kind has, or NULL
    bool lists_casts;
} rp_shot_lists;

// Reports every mistake, and leaves out the rows that it cannot use. False if either list cannot
// be read at all.
bool rp_shot_lists_read(rp_shot_lists *lists, rp_transaction *transaction);

// The path of "assets" or "cuts" in any letter case, as .csv, .tsv or .txt. NULL if there is none.
const char *rp_find_list(rp_transaction *transaction, const char *stem);

// The index of that asset or cut, or RP_NO_NAME.
uint32_t rp_listed_asset_find(const rp_shot_lists *lists, const char *name);
uint32_t rp_listed_cut_find(const rp_shot_lists *lists, const char *name);

// Whether a row of this name only sums up the others.
bool rp_is_total(const char *name);

// Whether a role or a cut may be called this. If not, it is reported.
bool rp_check_cutscene_name(rp_report *report, rp_place place, const char *name, const char *noun);

#endif

// Which of two versions of an item is the newer, by their contents and a record in each game. Dates
// play no part, so checkouts and copies of a folder change nothing.
#ifndef RP_ASSETS_REVISIONS_H
#define RP_ASSETS_REVISIONS_H

#include "assets/catalogue.h"

#define RP_REVISIONS_FILE "revisions.json"

typedef struct {
    const char *hash;        // of the item as it is
    uint32_t number;         // from 1
    bool is_changed;         // since it was last copied into this game; true if it never was
    const rp_value *history; // the hashes of what it descends from, the oldest first; or NULL
} rp_revision;

// The game's records by id, checked; or NULL.
const rp_value *rp_revisions_read(rp_catalogue *game);

rp_revision rp_revision_of(rp_catalogue *game, const rp_value *records, const rp_item *item);

// Why `theirs` may not be replaced by `ours`, or NULL if it may.
const char *rp_revision_objection(rp_arena *arena, rp_revision ours, rp_revision theirs);

// The record for a game that has been given `ours`, and had the record `old` or NULL.
const rp_value *rp_revision_record(rp_arena *arena, rp_revision ours, const rp_value *old);

#endif

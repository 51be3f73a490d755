// The *track* is what a spectator who saw the whole level would have been told. It has a coding of
// its own, which says what happened and not how that was sent, so the wire is free to change.
#ifndef RP_REPLAY_TRACK_H
#define RP_REPLAY_TRACK_H

#include "character/bubbles.h"
#include "net/entity.h"
#include "net/letters.h"
#include "net/news.h"
#include "net/ruin_news.h"
#include "replay/layout.h"

// These numbers are in files. Those of facts, news and letters are in their tables.
typedef enum {
    RP_TRACK_FRAME = 1, // ends what belongs to one snapshot
    RP_TRACK_ENTER = 2,
    RP_TRACK_LEAVE = 3,
    RP_TRACK_MOVE = 4,
    RP_TRACK_MEND = 5,
    RP_TRACK_BREAK = 6,
    RP_TRACK_REST = 7,
    RP_TRACK_MOTION = 8,
    RP_TRACK_ACCOUNT = 9, // in a key frame, so that each part tells who is in it; never shown
    RP_TRACK_BUBBLE = 10,
} rp_track_kind;

// A move has the slot, and then how each of these changed.
enum { RP_PLACEMENT_NUMBERS = 8 };

void rp_placement_to_numbers(const rp_placement *placement, uint32_t *numbers);
rp_placement rp_placement_of_numbers(const uint32_t *numbers);

typedef struct {
    uint32_t slot;
    bool is_set; // else it has gone
    rp_fact fact;
} rp_fact_change;

// Each writer leaves out what the track has no record for. Each reader gives false for a record of
// another kind, and for one that makes no sense in the legend's game.
void rp_track_write_fact(rp_tape *tape, const rp_fact_change *change);
bool rp_track_read_fact(const rp_record *record, const rp_legend *legend, rp_fact_change *change);

void rp_track_write_news(rp_tape *tape, const rp_news *news);
bool rp_track_read_news(const rp_record *record, const rp_legend *legend, const rp_game *game,
                        rp_news *news);

void rp_track_write_letter(rp_tape *tape, const rp_letter *letter);
bool rp_track_read_letter(const rp_record *record, const rp_legend *legend, rp_letter *letter);

void rp_track_write_ruin(rp_tape *tape, const rp_ruin_news *news);
bool rp_track_read_ruin(const rp_record *record, rp_ruin_news *news);

void rp_track_write_bubble(rp_tape *tape, const rp_bubble *bubble);
bool rp_track_read_bubble(const rp_record *record, rp_bubble *bubble);

#endif

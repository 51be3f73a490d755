// Keeps play->ruin as the newest snapshot has it, which is what prediction meets.
#ifndef RP_SDK_RUIN_INTAKE_H
#define RP_SDK_RUIN_INTAKE_H

#include "net/ruin_news.h"
#include "net/state_pair.h"

struct rp_play;

typedef struct {
    rp_parcel parcel; // of the snapshot being read
    bool has_parcel;
    uint32_t era;
    uint32_t taken_numbers[RP_SNAPSHOT_RING]; // of the snapshots whose parcels could be used
    bool lacks_basis;                         // for the newest snapshot's
    bool is_catching_up;
    bool was_catching_up; // before the newest snapshot
    rp_box own_reach;     // around the ticks that are predicted
    bool must_replay;     // the newest snapshot has changed what those met
    rp_level shot_level;
    struct rp_ruin_display *display; // once the frontend has asked for it
} rp_ruin_intake;

void rp_ruin_intake_create(struct rp_play *play);
void rp_ruin_intake_release(struct rp_play *play);

// At the end of a snapshot. It changes nothing yet.
void rp_ruin_intake_read(struct rp_play *play, rp_reader *reader, uint32_t number);

// For the newest snapshot. False if its parcel names something that there is not.
bool rp_ruin_intake_apply(struct rp_play *play, const rp_state_pair *told);

// Once the clock behind has moved.
void rp_ruin_intake_advance(struct rp_play *play);

#endif

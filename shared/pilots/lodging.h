// What a player's coming and going does to bodies. The server runs this for every change of body,
// and a client for those that it predicts.
#ifndef RP_PILOTS_LODGING_H
#define RP_PILOTS_LODGING_H

#include "pilots/baggage.h"

// Gives an equipped body what belongs to its first pilot, unless it has that. `baggage` may be
// NULL.
void rp_lodge_first(rp_stage *stage, rp_actor *body, const rp_baggage *baggage);

// Lets go of its controls, and takes back what belongs to its pilot.
rp_baggage rp_vacate(rp_stage *stage, rp_actor *body);

// A player between two bodies.
typedef struct {
    rp_actor *from;
    rp_actor *to;
    rp_baggage baggage;
    rp_steering steering;
    uint64_t held;
} rp_passage;

// After the first, both bodies have their new teams. Whoever runs the stage then makes the new body
// the player's, and calls the second.
rp_passage rp_passage_begin(rp_stage *stage, rp_actor *from, rp_actor *to);
void rp_passage_end(rp_stage *stage, const rp_passage *passage);

// `tag` may be RP_NONE.
void rp_tell_body(rp_stage *stage, rp_actor_id body, uint16_t tag, rp_actor_id sender,
                  float magnitude);
void rp_take_back_effects(rp_stage *stage, rp_actor *body, rp_ids effects);

#endif

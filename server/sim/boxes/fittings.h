// A body's hit boxes in the world at a past moment. Those on bones are kept for the rest of the
// tick, so the pellets of one shot pose their target once.
#ifndef RP_BOXES_FITTINGS_H
#define RP_BOXES_FITTINGS_H

#include "sim/boxes/history.h"

typedef struct rp_fittings rp_fittings;

rp_fittings *rp_fittings_create(rp_arena *arena, uint32_t slot_count);
void rp_fittings_clear(rp_fittings *fittings);
void rp_fittings_forget(rp_fittings *fittings, uint32_t slot);

// The boxes in which a body is hit.
const rp_hit_boxes *rp_boxes_of(const rp_world *world, const rp_actor *actor);

// One for each of those, until the next call.
const rp_placed_box *rp_boxes_at(rp_world *world, const rp_moment *moment, const rp_actor *actor);

#endif

// The sample game, with pawns that have hit boxes, in a session without a match.
#ifndef RP_TESTS_HIT_BOXES_RANGE_H
#define RP_TESTS_HIT_BOXES_RANGE_H

#include "link/table.h"

// The pawns:
//   dummy   has the humanoid rig, DUMMY_BOXES boxes of which the first is its head, and the sample
//           game's abilities, with `shoot`: a hitscan that executes Range.Hit on its victim
//   tank    a hull, a turret and a barrel
//   ball    and `giant`: plain capsules, of 0.4 by 1.8 m and of 6 by 30 m
//   bug     a climber
enum { DUMMY_BOXES = 6 };
#define HEAD_RADIUS 0.11F

table *range_open(uint32_t slot_count, uint32_t tick_rate);

// It faces +z, and follows its controls.
rp_actor *range_spawn(table *self, const char *pawn, rp_vec3 position);
rp_controls *range_controls(table *self, const rp_actor *actor);

// Gives a guest, who has joined, a new body.
rp_actor *range_embody(table *self, const guest *player, const char *pawn, rp_vec3 position);

#endif

// A walled and roofed yard full of rubble, with a pawn of each movement model.
#ifndef RP_TESTS_PAWNS_YARD_H
#define RP_TESTS_PAWNS_YARD_H

#include "link/table.h"

// Inside its walls, which like the roof have no thickness to speak of.
enum { YARD_REACH = 15, YARD_HEIGHT = 8 };

// Players get `pawn`: walk, float, jet, climb, tank or mech. Each has the buttons jump, dash and
// fly. The rest of the options are the caller's.
table *yard_open(const char *pawn, uint32_t rubble_seed, table_options options);

// Of the players' pawn, with no client.
rp_actor *yard_spawn(table *self, rp_vec3 position);

// It stands until it is changed.
void yard_steer(table *self, const rp_actor *actor, rp_steering steering);

double degrees_apart(rp_quat first, rp_quat second);

#endif

// A game with one ability for each way of showing a strike, and a shooter at the origin who faces a
// wall. A watcher stands aside, and a mark is on the shooter's left.
#ifndef RP_TESTS_STRIKES_RANGE_H
#define RP_TESTS_STRIKES_RANGE_H

#include "link/table.h"

enum { SHOOTER, WATCHER, WALL_Z = 30, MARK_X = 20 };

#define EYE_HEIGHT 1.35

// The shooter has the link.
table *open_range(rp_impairment link);
rp_actor *mark_of(const table *self);

uint32_t count_strikes(const guest *player, rp_strike_form form, rp_strike_phase phase);
const rp_strike_info *last_strike(const guest *player);

#endif

// What the files that compile strikes share.
#ifndef RP_COMBAT_STRIKE_LOADING_H
#define RP_COMBAT_STRIKE_LOADING_H

#include "combat/strike.h"

extern const rp_shape rp_strike_shape;
extern const rp_shape rp_zone_outcome_shape;
extern const rp_shape *const rp_strike_shapes[];

// Finds the one form among a strike's keys, and compiles it. False if there is not exactly one.
bool rp_strike_define_form(rp_compiler *compiler, rp_strike *strike, const rp_value *object);

// Finds blades' bones, and which strikes must remember their strikers.
void rp_strikes_link(rp_compiler *compiler);

#endif

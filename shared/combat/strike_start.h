// Where a strike starts, and whom it homes on. Each side says where it sees the target.
#ifndef RP_COMBAT_STRIKE_START_H
#define RP_COMBAT_STRIKE_START_H

#include "combat/strike.h"

// The ability's target, or else the lock's or the input's. 0 if the strike has no use for one.
rp_actor_id rp_strike_target(const rp_step *step, const rp_strike *strike);

// Moves the aim to the strike's start. False if that is a target or a point, and there is none that
// its owner can reach. `target` may be NULL.
bool rp_strike_place(const rp_step *step, const rp_strike *strike, const rp_capsule *target,
                     rp_aim *aim);

// Whether a projectile with this aim homes on the body.
bool rp_strike_locks_on(const rp_step *step, const rp_strike *strike, const rp_capsule *target,
                        const rp_aim *aim);

#endif

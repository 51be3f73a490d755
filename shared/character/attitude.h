// How a body is turned, if it does not simply stand upright and face its aim.
#ifndef RP_CHARACTER_ATTITUDE_H
#define RP_CHARACTER_ATTITUDE_H

#include "anim/control.h"
#include "character/body.h"

// The rotation from actor space to the world, about the feet. False for an ordinary walker.
bool rp_body_attitude(const rp_game *game, const rp_state *state, rp_quat *rotation);

// Makes a complete stance that of a body with this attitude. The pose is then placed in the world
// by `rotation`, and not by the stance's facing.
void rp_stance_orient(rp_stance *stance, rp_quat rotation);

#endif

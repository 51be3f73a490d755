// Moves a body by its steering, a dash or a clip's root.
#ifndef RP_CHARACTER_MOVEMENT_H
#define RP_CHARACTER_MOVEMENT_H

#include "character/body.h"

// For one tick. It resolves the animation's requests first, since they decide what moves it.
void rp_character_move(rp_stage *stage, rp_actor *actor);

// Moves a body sideways, as far as the level allows.
void rp_character_shove(const rp_stage *stage, rp_actor *actor, rp_vec3 displacement);

#endif

// Moves a body by its steering, a dash or a clip's root.
#ifndef RP_CHARACTER_MOVEMENT_H
#define RP_CHARACTER_MOVEMENT_H

#include "character/body.h"

// On the body's own clock.
static inline float rp_tick_seconds(const rp_stage *stage, const rp_state *state) {
    return rp_state_time_scale(state) / (float)stage->tick_rate;
}

static inline rp_vec3 rp_within_world(rp_vec3 position) {
    const float limit = 2 * RP_MAX_COORDINATE_METRES;
    return (rp_vec3){rp_clamp(position.x, -limit, limit), rp_clamp(position.y, -limit, limit),
                     rp_clamp(position.z, -limit, limit)};
}

// For one tick. It resolves the animation's requests first, since they decide what moves it.
void rp_character_move(rp_stage *stage, rp_actor *actor);

// Moves a body sideways, as far as the level allows.
void rp_character_shove(const rp_stage *stage, rp_actor *actor, rp_vec3 displacement);

#endif

// How a body is turned, if it does not simply stand upright and face its aim.
#ifndef RP_CHARACTER_ATTITUDE_H
#define RP_CHARACTER_ATTITUDE_H

#include "anim/control.h"
#include "character/movement_model.h"
#include "character/system.h"

// A packed attitude has three fields, from the lowest bits: the heading, and two for the way up.
// Each wraps round, and 0 is upright and facing +z. It is right to a third of a degree.
enum { RP_ATTITUDE_FIELD_BITS = 10 };

// It begins the movement state of a climber, a tank and a mech.
typedef struct {
    rp_quat rotation;
    uint32_t packed;
} rp_attitude;

// NULL for a body that has none.
static inline rp_attitude *rp_attitude_of(const rp_game *game, const rp_state *state) {
    return rp_pawn_has_attitude(rp_pawn_of(game, state))
               ? rp_part_of(game, state, RP_SYSTEM_MOVEMENT)
               : NULL;
}

// The rotation from actor space to the world, about the feet, exactly as other players get it.
// False for an ordinary walker.
bool rp_body_attitude(const rp_game *game, const rp_state *state, rp_quat *rotation);

// Makes a complete stance that of a body with this attitude. The pose is then placed in the world
// by `rotation`, and not by the stance's facing.
void rp_stance_orient(rp_stance *stance, rp_quat rotation);

void rp_attitude_set(rp_attitude *attitude, rp_quat rotation);
bool rp_attitude_is_sound(const rp_attitude *attitude);

uint32_t rp_attitude_pack(rp_quat rotation);

// Any bits give a rotation.
rp_quat rp_attitude_unpack(uint32_t packed);

// Both have length 1, and are at right angles.
rp_quat rp_rotation_of(rp_vec3 up, rp_vec3 front);

// The shorter way round.
rp_quat rp_rotation_blend(rp_quat from, rp_quat to, float fraction);

// The yaw that it would face if it were stood upright, or hung from a ceiling if that is nearer.
float rp_rotation_heading(rp_quat rotation);

static inline rp_vec3 rp_rotation_up(rp_quat turn) {
    return (rp_vec3){2 * (turn.x * turn.y - turn.w * turn.z),
                     1 - 2 * (turn.x * turn.x + turn.z * turn.z),
                     2 * (turn.y * turn.z + turn.w * turn.x)};
}

static inline rp_vec3 rp_rotation_front(rp_quat turn) {
    return (rp_vec3){2 * (turn.x * turn.z + turn.w * turn.y),
                     2 * (turn.y * turn.z - turn.w * turn.x),
                     1 - 2 * (turn.x * turn.x + turn.y * turn.y)};
}

static inline float rp_yaw_along(rp_vec3 direction) {
    return rp_atan2(direction.x, direction.z);
}

static inline float rp_pitch_along(rp_vec3 direction) {
    return rp_atan2(direction.y, sqrtf(direction.x * direction.x + direction.z * direction.z));
}

#endif

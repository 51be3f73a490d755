#include "character/attitude.h"

#include "anim/solver_math.h"
#include "character/surface.h"

enum { FIELD_STEPS = 1 << RP_ATTITUDE_FIELD_BITS, FIELD_REACH = FIELD_STEPS / 2 - 1 };

// Foot IK takes the body for upright, so it fades out between these heights of the way up.
static const float upright_y = 0.999F;
static const float tilted_y = 0.98F;

// A climber on a wall often aims straight at its own feet, where the yaw is all noise. So the yaw
// fades out between these heights of the aim in actor space, which are below any turret's.
static const float steep_aim_y = -0.87F;
static const float sheer_aim_y = -0.97F;

// Each case divides by the largest of the four components.
rp_quat rp_rotation_of(rp_vec3 up, rp_vec3 front) {
    rp_vec3 left = rp_vec3_cross(up, front);
    rp_quat scaled;
    if (front.z < 0 && left.x > up.y) {
        scaled =
            (rp_quat){1 + left.x - up.y - front.z, left.y + up.x, front.x + left.z, up.z - front.y};
    } else if (front.z < 0) {
        scaled =
            (rp_quat){left.y + up.x, 1 - left.x + up.y - front.z, up.z + front.y, front.x - left.z};
    } else if (left.x < -up.y) {
        scaled =
            (rp_quat){front.x + left.z, up.z + front.y, 1 - left.x - up.y + front.z, left.y - up.x};
    } else {
        scaled =
            (rp_quat){up.z - front.y, front.x - left.z, left.y - up.x, 1 + left.x + up.y + front.z};
    }
    return rp_quat_normalize(scaled);
}

rp_quat rp_rotation_blend(rp_quat from, rp_quat to, float fraction) {
    float kept = 1 - fraction;
    float taken = rp_quat_dot(from, to) < 0 ? -fraction : fraction;
    return rp_quat_normalize((rp_quat){from.x * kept + to.x * taken, from.y * kept + to.y * taken,
                                       from.z * kept + to.z * taken, from.w * kept + to.w * taken});
}

static float heading_on(rp_vec3 up, rp_vec3 front) {
    return rp_yaw_along(rp_off_surface(front, up, rp_is_ceiling(up)));
}

float rp_rotation_heading(rp_quat rotation) {
    return heading_on(rp_rotation_up(rotation), rp_rotation_front(rotation));
}

static uint32_t to_field(int32_t steps, uint32_t field) {
    return ((uint32_t)steps % FIELD_STEPS) << field * RP_ATTITUDE_FIELD_BITS;
}

static float from_field(uint32_t packed, uint32_t field) {
    int32_t steps = (int32_t)((packed >> field * RP_ATTITUDE_FIELD_BITS) % FIELD_STEPS);
    return (float)(steps > FIELD_REACH ? steps - FIELD_STEPS : steps);
}

// The way up is a point on an octahedron, seen from above, with the lower half folded outwards.
static rp_vec3 fold(rp_vec3 point) {
    if (point.y >= 0) {
        return point;
    }
    return (rp_vec3){(1 - fabsf(point.z)) * (point.x < 0 ? -1.0F : 1.0F), point.y,
                     (1 - fabsf(point.x)) * (point.z < 0 ? -1.0F : 1.0F)};
}

static rp_vec3 unpack_up(uint32_t packed) {
    float x = from_field(packed, 1) / FIELD_REACH;
    float z = from_field(packed, 2) / FIELD_REACH;
    return rp_vec3_normalize(fold((rp_vec3){x, 1 - fabsf(x) - fabsf(z), z}));
}

uint32_t rp_attitude_pack(rp_quat rotation) {
    rp_vec3 up = rp_rotation_up(rotation);
    rp_vec3 point = fold(rp_vec3_scale(up, 1 / (fabsf(up.x) + fabsf(up.y) + fabsf(up.z))));
    uint32_t packed =
        to_field(rp_round(point.x * FIELD_REACH), 1) | to_field(rp_round(point.z * FIELD_REACH), 2);
    rp_vec3 packed_up = unpack_up(packed);
    float heading = heading_on(packed_up, rp_across(rp_rotation_front(rotation), packed_up));
    return packed | to_field(rp_round(heading * (FIELD_STEPS / (2 * RP_PI))), 0);
}

rp_quat rp_attitude_unpack(uint32_t packed) {
    rp_vec3 up = unpack_up(packed);
    float heading = from_field(packed, 0) * (2 * RP_PI / FIELD_STEPS);
    rp_vec3 level = {rp_sin(heading), 0, rp_cos(heading)};
    return rp_rotation_of(up, rp_onto_surface(level, up, rp_is_ceiling(up)));
}

void rp_attitude_set(rp_attitude *attitude, rp_quat rotation) {
    rp_quat before = attitude->rotation;
    if (before.x != rotation.x || before.y != rotation.y || before.z != rotation.z ||
        before.w != rotation.w) {
        *attitude = (rp_attitude){rotation, rp_attitude_pack(rotation)};
    }
}

bool rp_attitude_is_sound(const rp_attitude *attitude) {
    return fabsf(rp_quat_dot(attitude->rotation, attitude->rotation) - 1) < 0.01F;
}

bool rp_body_attitude(const rp_game *game, const rp_state *state, rp_quat *rotation) {
    const rp_attitude *attitude = rp_attitude_of(game, state);
    *rotation = attitude != NULL ? rp_attitude_unpack(attitude->packed) : RP_NO_ROTATION;
    return attitude != NULL;
}

void rp_stance_orient(rp_stance *stance, rp_quat rotation) {
    rp_vec3 aim = rp_quat_rotate(rp_quat_inverse(rotation),
                                 rp_vec3_facing(stance->aim_yaw, stance->aim_pitch));
    stance->facing = rp_rotation_heading(rotation);
    stance->aim_yaw =
        stance->facing + rp_yaw_along(aim) * rp_ease_between(aim.y, sheer_aim_y, steep_aim_y);
    stance->aim_pitch = rp_pitch_along(aim);
    stance->way_to_mark =
        rp_quat_rotate(rp_quat_about((rp_vec3){0, 1, 0}, stance->facing),
                       rp_quat_rotate(rp_quat_inverse(rotation), stance->way_to_mark));
    stance->footing *= rp_ease_between(rp_rotation_up(rotation).y, tilted_y, upright_y);
}

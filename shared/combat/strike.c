#include "combat/strike.h"

#include "base/hash.h"
#include "character/attitude.h"
#include "combat/strike_beams.h"

enum { FOLLOW_UP_SALT = 0x7468656e };

// Tags are numbered depth first, so of those that match, the nearest has the highest number.
const rp_strike *rp_strike_in_zone(const rp_strike *strike, const rp_rules *rules, uint16_t zone) {
    const rp_strike *nearest = strike;
    for (uint32_t index = 0; index < strike->by_zone_count; index++) {
        const rp_strike *variant = &strike->by_zone[index];
        if (rp_tag_matches(rules, zone, variant->hit_zone) &&
            (nearest == strike || variant->hit_zone > nearest->hit_zone)) {
            nearest = variant;
        }
    }
    return nearest;
}

// The aim origin of a body that tilts may lie outside the shape that the level holds back.
static rp_vec3 origin_within_level(const rp_surroundings *surroundings, const rp_state *state) {
    const float clearance_metres = 0.05F;
    const rp_pawn *pawn = rp_pawn_of(surroundings->game, state);
    const rp_attitude *attitude = rp_attitude_of(surroundings->game, state);
    rp_vec3 origin = rp_body_aim_origin(surroundings->game, state);
    if (attitude == NULL) {
        return origin;
    }
    rp_vec3 feet = rp_body_of(state)->motion.position;
    rp_capsule upright = rp_pawn_capsule(pawn, feet);
    rp_vec3 centre = rp_pawn_has_hull(pawn)
                         ? rp_middle_of(&upright)
                         : rp_vec3_along(feet, rp_rotation_up(attitude->rotation), upright.radius);
    float length = rp_vec3_distance(centre, origin);
    float fraction =
        length > upright.radius ? rp_surroundings_trace(surroundings, centre, origin, 0) : 1;
    return fraction < 1
               ? rp_vec3_blend(centre, origin, rp_max(fraction - clearance_metres / length, 0))
               : origin;
}

rp_aim rp_aim_of(const rp_surroundings *surroundings, const rp_state *state) {
    rp_steering steering = rp_body_of(state)->steering;
    return (rp_aim){.origin = origin_within_level(surroundings, state),
                    .yaw = steering.yaw,
                    .pitch = steering.pitch};
}

rp_aim rp_aim_turned(rp_aim aim, rp_vec3 way) {
    aim.yaw = rp_angle_of(rp_yaw_along(way));
    aim.pitch = (int16_t)rp_angle_of(rp_pitch_along(way));
    return aim;
}

void rp_strike_make(rp_step *step, const rp_strike *strike, rp_aim aim) {
    rp_strike_deed deed = {.strike = strike, .aim = aim};
    if (strike->kind == RP_STRIKE_BEAM) {
        deed.beam = rp_beam_begin(step, strike, aim.hand);
    }
    rp_step_delegate(step, RP_SYSTEM_STRIKES, &deed);
}

rp_vec3 rp_sweep_direction(const rp_strike *strike, rp_vec3 origin, float yaw, float pitch,
                           rp_vec3 target) {
    rp_vec3 forward = rp_vec3_facing(yaw, 0);
    rp_vec3 bearing = rp_vec3_normalize((rp_vec3){target.x - origin.x, 0, target.z - origin.z});
    if (rp_vec3_dot(forward, bearing) < rp_cos(strike->half_arc)) {
        bool is_on_left = rp_vec3_cross(forward, bearing).y > 0;
        return rp_vec3_facing(is_on_left ? yaw + strike->half_arc : yaw - strike->half_arc, pitch);
    }
    return rp_vec3_along((rp_vec3){0, rp_sin(pitch), 0}, bearing, rp_cos(pitch));
}

float rp_falloff_share(const rp_falloff *falloff, float distance) {
    if (distance <= falloff->from) {
        return 1;
    }
    if (distance >= falloff->to) {
        return falloff->share;
    }
    return 1 - (1 - falloff->share) * (distance - falloff->from) / (falloff->to - falloff->from);
}

uint32_t rp_follow_up_cause(uint32_t cause) {
    return rp_hash_pair(cause, FOLLOW_UP_SALT);
}

uint32_t rp_pulses_within(float period, uint32_t ticks, uint32_t tick_rate) {
    // A pulse on the very start of the next tick belongs to that, however its period was rounded.
    const double slack = 1 - 1e-7;
    return (uint32_t)floor((double)ticks / tick_rate / period * slack) + 1;
}

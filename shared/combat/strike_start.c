#include "combat/strike_start.h"

#include "combat/targeting.h"

// Nothing can be seen from a point that touches the ground.
static const float clearance_metres = 0.05F;

rp_actor_id rp_strike_target(const rp_step *step, const rp_strike *strike) {
    if (strike->start != RP_FROM_TARGET && strike->homing.turn_rate == 0) {
        return 0;
    }
    if (step->target != 0 && step->target != step->actor->id) {
        return step->target;
    }
    rp_actor_id locked = rp_locked_target(rp_stage_game(step->stage), step->actor->state);
    return locked != 0 ? locked : rp_turn_of(step->stage, step->actor)->controls.target;
}

// A player may name any body in its view, so range and sight are tested here.
static bool can_reach(const rp_step *step, const rp_strike *strike, const rp_capsule *target) {
    const rp_surroundings *surroundings = step->stage->surroundings;
    rp_vec3 eye = rp_aim_of(surroundings, step->actor->state).origin;
    rp_vec3 top = rp_vec3_add(target->feet, (rp_vec3){0, target->height, 0});
    return rp_vec3_distance(eye, rp_capsule_nearest(target, eye)) <= strike->target_range &&
           (rp_surroundings_trace(surroundings, eye, rp_middle_of(target), 0) == 1 ||
            rp_surroundings_trace(surroundings, eye, top, 0) == 1);
}

static bool find_ground(const rp_step *step, const rp_strike *strike, const rp_capsule *target,
                        rp_vec3 *ground) {
    if (strike->start == RP_FROM_POINT) {
        return rp_chosen_point(step, ground);
    }
    if (strike->start == RP_FROM_FEET) {
        *ground = rp_body_of(step->actor->state)->motion.position;
        return true;
    }
    if (target == NULL || !can_reach(step, strike, target)) {
        return false;
    }
    *ground = target->feet;
    return true;
}

// It stops short of the level, so that no strike starts on the far side of a wall.
static void add_offset(const rp_surroundings *surroundings, rp_vec3 offset, float radius,
                       rp_aim *aim) {
    float length = rp_vec3_length(offset);
    if (length == 0) {
        return;
    }
    rp_vec3 forward = rp_vec3_facing(rp_angle_radians(aim->yaw), 0);
    rp_vec3 move = {forward.x * offset.z + forward.z * offset.x, offset.y,
                    forward.z * offset.z - forward.x * offset.x};
    float fraction =
        rp_surroundings_trace(surroundings, aim->origin, rp_vec3_add(aim->origin, move), radius);
    fraction = fraction < 1 ? rp_max(fraction - clearance_metres / length, 0) : 1;
    aim->origin = rp_vec3_along(aim->origin, move, fraction);
}

bool rp_strike_place(const rp_step *step, const rp_strike *strike, const rp_capsule *target,
                     rp_aim *aim) {
    bool flies = strike->kind == RP_STRIKE_PROJECTILE || strike->kind == RP_STRIKE_HITSCAN;
    float radius = flies ? strike->radius : 0;
    if (strike->start != RP_FROM_AIM) {
        if (!find_ground(step, strike, target, &aim->origin)) {
            return false;
        }
        aim->origin.y += radius + clearance_metres;
    }
    add_offset(step->stage->surroundings, strike->offset, radius, aim);
    return true;
}

bool rp_strike_locks_on(const rp_step *step, const rp_strike *strike, const rp_capsule *target,
                        const rp_aim *aim) {
    if (strike->homing.turn_rate == 0 || target == NULL || !can_reach(step, strike, target)) {
        return false;
    }
    rp_vec3 bearing = rp_vec3_normalize(rp_vec3_subtract(rp_middle_of(target), aim->origin));
    rp_vec3 direction = rp_aim_direction(aim);
    float angle = rp_atan2(rp_vec3_length(rp_vec3_cross(direction, bearing)),
                           rp_vec3_dot(direction, bearing));
    return angle <= strike->homing.max_angle + 1e-5F;
}

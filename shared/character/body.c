#include "character/body.h"

#include "character/climb.h"
#include "character/hips.h"
#include "character/hull.h"

rp_vec3 rp_body_up(const rp_game *game, const rp_state *state) {
    const rp_attitude *attitude = rp_attitude_of(game, state);
    return attitude != NULL ? rp_rotation_up(attitude->rotation) : (rp_vec3){0, 1, 0};
}

rp_vec3 rp_body_middle(const rp_game *game, const rp_state *state) {
    const rp_hips *hips = rp_fallen_hips(game, state);
    if (hips != NULL) {
        return rp_vec3_add(rp_body_of(state)->motion.position, hips->offset);
    }
    return rp_vec3_along(rp_body_of(state)->motion.position, rp_body_up(game, state),
                         rp_pawn_of(game, state)->walker.height / 2);
}

rp_capsule rp_body_capsule(const rp_game *game, const rp_state *state) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    rp_capsule capsule = rp_pawn_capsule(pawn, rp_body_of(state)->motion.position);
    if (rp_pawn_movement(pawn) == RP_MOVES_CLIMBING) {
        capsule.feet = rp_body_middle(game, state);
        capsule.feet.y -= capsule.height / 2;
    }
    return capsule;
}

float rp_body_heading(const rp_game *game, const rp_state *state) {
    return rp_pawn_has_hull(rp_pawn_of(game, state))
               ? rp_hull_of(game, state)->heading
               : rp_angle_radians(rp_body_of(state)->steering.yaw);
}

void rp_body_throw(const rp_game *game, rp_state *state, rp_vec3 velocity) {
    rp_body_of(state)->motion.velocity = velocity;
    if (rp_pawn_movement(rp_pawn_of(game, state)) == RP_MOVES_CLIMBING) {
        rp_climb_let_go(game, state);
    }
}

rp_vec3 rp_body_aim_origin(const rp_game *game, const rp_state *state) {
    const rp_attitude *attitude = rp_attitude_of(game, state);
    rp_vec3 offset = rp_pawn_aim_offset(rp_pawn_of(game, state));
    return rp_vec3_add(rp_body_of(state)->motion.position,
                       attitude != NULL ? rp_quat_rotate(attitude->rotation, offset) : offset);
}

rp_vec3 rp_steering_intent(const rp_steering *steering) {
    if (steering->forward == 0 && steering->right == 0) {
        return (rp_vec3){0};
    }
    float forward = steering->forward;
    float right = steering->right;
    float tilt = rp_max(sqrtf(forward * forward + right * right), RP_FULL_TILT);
    float sine = rp_sin(rp_angle_radians(steering->yaw));
    float cosine = rp_cos(rp_angle_radians(steering->yaw));
    return (rp_vec3){(forward * sine - right * cosine) / tilt, 0,
                     (forward * cosine + right * sine) / tilt};
}

static rp_vec3 aim_of(const rp_steering *steering) {
    return rp_vec3_facing(rp_angle_radians(steering->yaw), rp_angle_radians(steering->pitch));
}

static rp_vec3 right_of(const rp_steering *steering) {
    return rp_vec3_facing(rp_angle_radians(steering->yaw - RP_QUARTER_TURN), 0);
}

static rp_vec3 floating_course(const rp_steering *steering) {
    float forward = steering->forward;
    float right = steering->right;
    float tilt = rp_max(sqrtf(forward * forward + right * right), RP_FULL_TILT);
    return rp_vec3_along(rp_vec3_scale(aim_of(steering), forward / tilt), right_of(steering),
                         right / tilt);
}

rp_vec3 rp_body_course(const rp_game *game, const rp_state *state) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    const rp_steering *steering = &rp_body_of(state)->steering;
    if (rp_pawn_has_hull(pawn)) {
        const rp_hull *hull = rp_hull_of(game, state);
        return rp_vec3_scale(rp_vec3_facing(hull->heading, 0), hull->throttle);
    }
    return rp_pawn_movement(pawn) == RP_MOVES_FLOATING ? floating_course(steering)
                                                       : rp_steering_intent(steering);
}

static int8_t tilt_of(float share) {
    return (int8_t)rp_round(rp_clamp(share, -1, 1) * RP_FULL_TILT);
}

void rp_steering_go(const rp_game *game, const rp_state *state, rp_vec3 way,
                    rp_steering *steering) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    rp_vec3 right = right_of(steering);
    rp_vec3 front = {right.z, 0, -right.x};
    if (rp_pawn_has_hull(pawn) && !pawn->movement->hull.steers_by_aim) {
        rp_hull_controls controls = rp_hull_controls_for(game, state, way);
        steering->forward = tilt_of(controls.throttle);
        steering->right = tilt_of(-controls.turn);
        return;
    }
    if (rp_pawn_movement(pawn) == RP_MOVES_FLOATING) {
        front = aim_of(steering);
    } else if (rp_pawn_movement(pawn) == RP_MOVES_CLIMBING) {
        way = rp_climb_intent_for(game, state, way);
        if (rp_climb_is_circling(game, state)) {
            steering->pitch = -RP_QUARTER_TURN;
        }
    }
    steering->forward = tilt_of(rp_vec3_dot(way, front));
    steering->right = tilt_of(rp_vec3_dot(way, right));
}

float rp_surroundings_trace(const rp_surroundings *surroundings, rp_vec3 from, rp_vec3 to,
                            float radius) {
    if (surroundings->level != NULL) {
        return rp_level_trace(surroundings->level, from, to, radius);
    }
    if (from.y <= radius) {
        return 0;
    }
    return to.y < radius ? (from.y - radius) / (from.y - to.y) : 1;
}

#include "character/body.h"

rp_vec3 rp_body_aim_origin(const rp_game *game, const rp_state *state) {
    rp_vec3 origin = rp_body_of(state)->motion.position;
    origin.y += rp_pawn_of(game, state)->aim_height;
    return origin;
}

rp_vec3 rp_body_intent(const rp_body *body) {
    const rp_steering *steering = &body->steering;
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

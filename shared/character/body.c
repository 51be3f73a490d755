#include "character/body.h"

#include "character/animator.h"

rp_vec3 rp_body_aim_origin(const rp_game *game, const rp_state *state) {
    rp_vec3 origin = rp_body_of(state)->motion.position;
    origin.y += rp_pawn_of(game, state)->aim_height;
    return origin;
}

rp_launch rp_body_launch(const rp_step *step, const rp_strike *strike) {
    const rp_surroundings *surroundings = step->stage->surroundings;
    const rp_state *state = step->actor->state;
    return (rp_launch){.strike = strike,
                       .tick = step->stage->tick,
                       .origin = rp_spot_of(rp_body_aim_origin(surroundings->game, state)),
                       .yaw = rp_body_of(state)->steering.yaw,
                       .pitch = rp_body_of(state)->steering.pitch};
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

// False for NaN too.
static bool is_within(rp_vec3 vector, float limit) {
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit && fabsf(vector.z) <= limit;
}

bool rp_character_is_sound(const rp_state *state, const rp_game *game) {
    uint32_t words = rp_section_words(state, RP_SECTION_BODY);
    if (words < RP_BODY_WORDS || !rp_state_is_sound(state, &game->rules, words)) {
        return false;
    }
    const rp_body *body = rp_body_of(state);
    if (body->pawn >= game->pawn_names.list.count ||
        words != rp_body_words(&game->pawns[body->pawn])) {
        return false;
    }
    const rp_rig *rig = game->pawns[body->pawn].rig;
    return (rig == NULL ||
            rp_animator_is_sound(rp_animator_of(state), rig, game->clip_names.list.count)) &&
           body->team <= RP_MAX_TEAMS &&
           is_within(body->motion.position, 2 * RP_MAX_COORDINATE_METRES) &&
           is_within(body->motion.velocity, 10 * RP_MAX_SPEED) &&
           is_within((rp_vec3){body->dash_x, 0, body->dash_z}, 10 * RP_MAX_SPEED);
}

#include "character/turn.h"

#include "base/hash.h"

enum { COMMAND_SALT = 0x636d64 };

static void steer(rp_body *body, const rp_turn *turn) {
    if (turn->kind == RP_TURN_SILENT || body->is_dead) {
        body->steering.forward = 0;
        body->steering.right = 0;
    } else if (turn->kind == RP_TURN_GIVEN) {
        body->steering = turn->controls.steering;
    }
}

static void obey(rp_stage *stage, rp_actor *actor, const rp_command *command) {
    uint32_t cause = rp_hash_pair(command->sequence, COMMAND_SALT);
    switch (command->kind) {
    case RP_COMMAND_PRESS:
        rp_button_press(stage, actor, command->subject, cause);
        break;
    case RP_COMMAND_RELEASE:
        rp_button_release(stage, actor, command->subject);
        break;
    case RP_COMMAND_ACTIVATE:
        rp_ability_request(stage, actor, command->subject, command->target, cause);
        break;
    default:
        rp_ability_activate_tagged(stage, actor, command->subject, command->target, cause, true);
        break;
    }
}

static void take_requests(rp_stage *stage, rp_actor *actor, const rp_turn *turn) {
    if (rp_body_of(actor->state)->is_dead) {
        return;
    }
    for (uint32_t index = 0; index < turn->command_count; index++) {
        obey(stage, actor, &turn->commands[index]);
    }
    if (turn->kind != RP_TURN_GUESSED) {
        rp_buttons_hold(stage, actor, turn->kind == RP_TURN_GIVEN ? turn->controls.held : 0);
    }
}

static float top_speed(const rp_game *game, const rp_state *state) {
    rp_limit speed = rp_pawn_of(game, state)->speed;
    if (speed.attribute == RP_NONE) {
        return speed.number;
    }
    float current = rp_state_attribute(state, &game->rules, speed.attribute)->current;
    return rp_clamp(current, 0, RP_MAX_SPEED);
}

static bool is_running(const rp_state *state, uint32_t serial) {
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        if (running->serial == serial) {
            return true;
        }
    }
    return false;
}

// A dash leaves no more speed behind than the body has of its own.
static void end_dash(rp_body *body, float speed) {
    rp_vec3 *velocity = &body->motion.velocity;
    float level_speed = sqrtf(velocity->x * velocity->x + velocity->z * velocity->z);
    if (level_speed > speed) {
        velocity->x *= speed / level_speed;
        velocity->z *= speed / level_speed;
    }
    body->dash_ends = 0;
    body->dash_run = 0;
    body->dash_x = 0;
    body->dash_z = 0;
}

static void accelerate(rp_body *body, const rp_pawn *pawn, float speed, float seconds) {
    rp_vec3 *velocity = &body->motion.velocity;
    rp_vec3 wanted = rp_vec3_scale(rp_body_intent(body), speed);
    rp_vec3 change = {wanted.x - velocity->x, 0, wanted.z - velocity->z};
    bool has_footing = body->motion.is_grounded && velocity->y <= 0;
    float most = (has_footing ? pawn->acceleration : pawn->air_acceleration) * seconds;
    float length = rp_vec3_length(change);
    if (length > most) {
        *velocity = rp_vec3_along(*velocity, change, most / length);
    } else {
        velocity->x = wanted.x;
        velocity->z = wanted.z;
    }
}

static void set_velocity(const rp_stage *stage, const rp_game *game, const rp_actor *actor,
                         float seconds) {
    rp_body *body = rp_body_of(actor->state);
    float speed = top_speed(game, actor->state);
    if (body->dash_ends != 0) {
        if (rp_actor_time(stage, actor) < body->dash_ends &&
            (body->dash_run == 0 || is_running(actor->state, body->dash_run))) {
            body->motion.velocity.x = body->dash_x;
            body->motion.velocity.z = body->dash_z;
            return;
        }
        end_dash(body, speed);
    }
    accelerate(body, rp_pawn_of(game, actor->state), speed, seconds);
}

static void advance_on_floor(rp_motion *motion, const rp_walker *walker, float seconds) {
    float rise_before = motion->velocity.y;
    motion->velocity.y = rp_max(rise_before - walker->gravity * seconds, -walker->max_fall_speed);
    rp_vec3 mean = {motion->velocity.x, (rise_before + motion->velocity.y) / 2, motion->velocity.z};
    motion->position = rp_vec3_along(motion->position, mean, seconds);
    motion->is_grounded = motion->position.y <= 0;
    if (motion->is_grounded) {
        motion->position.y = 0;
        motion->velocity.y = 0;
    }
}

static rp_vec3 within_world(rp_vec3 position) {
    const float limit = 2 * RP_MAX_COORDINATE_METRES;
    return (rp_vec3){rp_clamp(position.x, -limit, limit), rp_clamp(position.y, -limit, limit),
                     rp_clamp(position.z, -limit, limit)};
}

static void advance(const rp_surroundings *surroundings, const rp_state *state, float seconds) {
    rp_motion *motion = &rp_body_of(state)->motion;
    const rp_walker *walker = &rp_pawn_of(surroundings->game, state)->walker;
    if (motion->is_grounded && rp_vec3_dot(motion->velocity, motion->velocity) == 0) {
        return;
    }
    if (surroundings->level != NULL) {
        rp_motion_advance(motion, walker, surroundings->level, seconds);
    } else {
        advance_on_floor(motion, walker, seconds);
    }
    motion->position = within_world(motion->position);
}

static void update_airborne_tag(rp_stage *stage, rp_actor *actor, uint16_t tag) {
    rp_body *body = rp_body_of(actor->state);
    bool is_airborne = !body->motion.is_grounded;
    if (tag == RP_NONE || is_airborne == (body->is_airborne != 0)) {
        return;
    }
    body->is_airborne = is_airborne;
    if (is_airborne) {
        rp_actor_add_tag(stage, actor, tag);
    } else {
        rp_actor_remove_tag(stage, actor, tag);
    }
}

static void move(rp_stage *stage, rp_actor *actor) {
    const rp_surroundings *surroundings = stage->surroundings;
    float seconds = rp_state_time_scale(actor->state) / (float)stage->tick_rate;
    if (seconds > 0) {
        set_velocity(stage, surroundings->game, actor, seconds);
        advance(surroundings, actor->state, seconds);
        update_airborne_tag(stage, actor,
                            rp_pawn_of(surroundings->game, actor->state)->airborne_tag);
    }
}

void rp_characters_step(rp_stage *stage, const rp_turn *turns) {
    rp_actor *actors = stage->actors;
    stage->tick++;
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        if (actors[index].state != NULL) {
            steer(rp_body_of(actors[index].state), &turns[index]);
        }
    }
    rp_stage_run_effects(stage);
    rp_stage_run_abilities(stage);
    rp_stage_run_triggers(stage);
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        if (actors[index].state != NULL) {
            take_requests(stage, &actors[index], &turns[index]);
        }
    }
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        if (actors[index].state != NULL) {
            move(stage, &actors[index]);
        }
    }
}

void rp_character_shove(const rp_stage *stage, rp_actor *actor, rp_vec3 displacement) {
    const rp_surroundings *surroundings = stage->surroundings;
    rp_motion *motion = &rp_body_of(actor->state)->motion;
    if (surroundings->level != NULL) {
        rp_motion_shove(motion, &rp_pawn_of(surroundings->game, actor->state)->walker,
                        surroundings->level, displacement);
    } else {
        motion->position = within_world(rp_vec3_add(motion->position, displacement));
    }
}

#include "character/movement.h"

#include "character/animator.h"

static float top_speed(const rp_game *game, const rp_state *state) {
    rp_limit speed = rp_pawn_of(game, state)->speed;
    if (speed.attribute == RP_NONE) {
        return speed.number;
    }
    float current = rp_state_attribute(state, &game->rules, speed.attribute)->current;
    return rp_clamp(current, 0, RP_MAX_SPEED);
}

// A dash or a clip leaves no more speed behind than the body has of its own.
static void slow_down(rp_vec3 *velocity, float speed) {
    float level_speed = sqrtf(velocity->x * velocity->x + velocity->z * velocity->z);
    if (level_speed > speed) {
        velocity->x *= speed / level_speed;
        velocity->z *= speed / level_speed;
    }
}

static void end_dash(rp_body *body, float speed) {
    slow_down(&body->motion.velocity, speed);
    body->dash_ends = 0;
    body->dash_run = 0;
    body->dash_x = 0;
    body->dash_z = 0;
}

static void accelerate(rp_body *body, const rp_pawn *pawn, rp_vec3 wanted, float seconds) {
    rp_vec3 *velocity = &body->motion.velocity;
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
                         rp_vec3 wanted, float seconds) {
    rp_body *body = rp_body_of(actor->state);
    if (body->dash_ends != 0) {
        if (rp_actor_time(stage, actor) < body->dash_ends &&
            (body->dash_run == 0 || rp_state_is_running(actor->state, body->dash_run))) {
            body->motion.velocity.x = body->dash_x;
            body->motion.velocity.z = body->dash_z;
            return;
        }
        end_dash(body, top_speed(game, actor->state));
    }
    accelerate(body, rp_pawn_of(game, actor->state), wanted, seconds);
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

static void advance(const rp_surroundings *surroundings, rp_motion *motion, const rp_walker *walker,
                    float seconds) {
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

static rp_vec3 wanted_velocity(const rp_game *game, const rp_state *state) {
    return rp_vec3_scale(rp_body_intent(rp_body_of(state)), top_speed(game, state));
}

// Legs go by what is asked of them, not by the few ticks that it takes to get there, unless
// something is in the way.
static rp_vec3 stepping_velocity(const rp_state *state, rp_vec3 wanted) {
    const rp_body *body = rp_body_of(state);
    if (body->dash_ends != 0) {
        return (rp_vec3){body->dash_x, 0, body->dash_z};
    }
    bool is_hindered = rp_animator_of(state)->is_obstructed && rp_vec3_dot(wanted, wanted) > 0;
    return is_hindered ? body->motion.velocity : wanted;
}

static void follow_root(rp_motion *motion, rp_walker *walker, rp_root_mode mode,
                        rp_vec3 displacement, float seconds) {
    rp_vec3 velocity = rp_vec3_scale(displacement, 1 / seconds);
    float speed = rp_vec3_length(velocity);
    velocity = rp_vec3_scale(velocity, speed > RP_MAX_SPEED ? RP_MAX_SPEED / speed : 1);
    if (mode == RP_ROOT_FREE) {
        walker->gravity = 0;
        walker->max_fall_speed = RP_MAX_SPEED;
        motion->is_grounded = false;
    } else {
        velocity.y = motion->velocity.y;
    }
    motion->velocity = velocity;
}

static void move_animated(const rp_performer *performer, rp_vec3 wanted, float seconds) {
    const rp_surroundings *surroundings = performer->stage->surroundings;
    const rp_game *game = surroundings->game;
    rp_animator_resolve(performer, stepping_velocity(performer->actor->state, wanted));
    const rp_state *state = performer->actor->state;
    rp_animator *animator = rp_animator_of(state);
    rp_motion *motion = &rp_body_of(state)->motion;
    rp_walker walker = rp_pawn_of(game, state)->walker;
    rp_vec3 displacement;
    rp_root_mode mode = rp_root_motion(performer, &displacement);
    if (mode == RP_ROOT_IN_PLACE && animator->carried_by != RP_ROOT_IN_PLACE) {
        slow_down(&motion->velocity, top_speed(game, state));
    }
    if (mode != RP_ROOT_IN_PLACE && rp_body_of(state)->dash_ends == 0) {
        follow_root(motion, &walker, mode, displacement, seconds);
    } else {
        set_velocity(performer->stage, game, performer->actor,
                     rp_animator_lets_move(performer) ? wanted : (rp_vec3){0}, seconds);
    }
    rp_vec3 tried = motion->velocity;
    advance(surroundings, motion, &walker, seconds);
    animator->is_obstructed =
        fabsf(tried.x - motion->velocity.x) + fabsf(tried.z - motion->velocity.z) > 0.05F;
    animator->carried_by = (uint8_t)mode;
    // Whatever follows a free clip starts from rest upwards, and is not taken for a jump.
    motion->velocity.y = mode == RP_ROOT_FREE ? 0 : motion->velocity.y;
}

void rp_character_move(rp_stage *stage, rp_actor *actor) {
    const rp_surroundings *surroundings = stage->surroundings;
    const rp_pawn *pawn = rp_pawn_of(surroundings->game, actor->state);
    float seconds = rp_state_time_scale(actor->state) / (float)stage->tick_rate;
    if (seconds <= 0 || rp_body_of(actor->state)->is_stowed) {
        return;
    }
    rp_vec3 wanted = wanted_velocity(surroundings->game, actor->state);
    if (pawn->rig != NULL) {
        move_animated(&(rp_performer){stage, actor, pawn->rig}, wanted, seconds);
    } else {
        set_velocity(stage, surroundings->game, actor, wanted, seconds);
        advance(surroundings, &rp_body_of(actor->state)->motion, &pawn->walker, seconds);
    }
    update_airborne_tag(stage, actor, pawn->airborne_tag);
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

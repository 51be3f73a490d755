#include "character/movement.h"

#include "character/animator.h"
#include "character/climb.h"
#include "character/hull.h"
#include "character/jet.h"

// What a movement model makes of a body for one tick.
typedef struct {
    rp_movement_kind kind;
    rp_walker walker;
    float speed;
    float air_acceleration;
    rp_vec3 wanted; // velocity
    float seconds;
} drive;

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

static float acceleration_of(const rp_body *body, const rp_pawn *pawn, const drive *now,
                             rp_vec3 change) {
    if (now->kind == RP_MOVES_FLOATING) {
        return pawn->acceleration;
    }
    if (!body->motion.is_grounded || body->motion.velocity.y > 0) {
        return now->air_acceleration;
    }
    bool brakes = rp_pawn_has_hull(pawn) && rp_vec3_dot(change, body->motion.velocity) < 0;
    return brakes ? pawn->movement->hull.braking : pawn->acceleration;
}

static void accelerate(rp_body *body, const rp_pawn *pawn, const drive *now) {
    rp_vec3 *velocity = &body->motion.velocity;
    rp_vec3 wanted = now->wanted;
    wanted.y = now->kind == RP_MOVES_FLOATING ? wanted.y : velocity->y;
    rp_vec3 change = rp_vec3_subtract(wanted, *velocity);
    float most = acceleration_of(body, pawn, now, change) * now->seconds;
    float length = rp_vec3_length(change);
    *velocity = length > most ? rp_vec3_along(*velocity, change, most / length) : wanted;
}

static void set_velocity(const rp_stage *stage, const rp_actor *actor, const drive *now) {
    rp_body *body = rp_body_of(actor->state);
    if (body->dash_ends != 0) {
        if (rp_actor_time(stage, actor) < body->dash_ends &&
            (body->dash_run == 0 || rp_state_is_running(actor->state, body->dash_run))) {
            body->motion.velocity.x = body->dash_x;
            body->motion.velocity.z = body->dash_z;
            return;
        }
        end_dash(body, now->speed);
    }
    accelerate(body, rp_pawn_of(rp_stage_game(stage), actor->state), now);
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

static void glide(const rp_level *level, rp_motion *motion, const rp_walker *walker,
                  float seconds) {
    motion->is_grounded = false;
    if (level != NULL) {
        rp_motion_glide(motion, walker, level, seconds);
        return;
    }
    motion->position = rp_vec3_along(motion->position, motion->velocity, seconds);
    if (motion->position.y < 0) {
        motion->position.y = 0;
        motion->velocity.y = 0;
    }
}

static void advance(const rp_stage *stage, rp_state *state, const drive *now) {
    const rp_level *level = ((const rp_surroundings *)stage->surroundings)->level;
    rp_motion *motion = &rp_body_of(state)->motion;
    if (motion->is_grounded && rp_vec3_dot(motion->velocity, motion->velocity) == 0) {
        return;
    }
    if (now->kind == RP_MOVES_FLOATING) {
        glide(level, motion, &now->walker, now->seconds);
    } else if (level == NULL) {
        advance_on_floor(motion, &now->walker, now->seconds);
    } else if (now->kind == RP_MOVES_CLIMBING) {
        rp_climb_advance(stage, state, &now->walker, now->seconds);
    } else {
        rp_motion_advance(motion, &now->walker, level, now->seconds);
    }
    motion->position = rp_within_world(motion->position);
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

// Legs go by what is asked of them, not by the few ticks that it takes to get there, unless
// something is in the way. A hull takes much longer.
static rp_vec3 stepping_velocity(const rp_pawn *pawn, const rp_state *state, rp_vec3 wanted) {
    const rp_body *body = rp_body_of(state);
    if (body->dash_ends != 0) {
        return (rp_vec3){body->dash_x, 0, body->dash_z};
    }
    bool is_hindered = rp_animator_of(state)->is_obstructed && rp_vec3_dot(wanted, wanted) > 0;
    return is_hindered || rp_pawn_has_hull(pawn) ? body->motion.velocity : wanted;
}

static void follow_root(rp_motion *motion, drive *now, rp_root_mode mode, rp_vec3 displacement) {
    rp_vec3 velocity = rp_vec3_scale(displacement, 1 / now->seconds);
    float speed = rp_vec3_length(velocity);
    velocity = rp_vec3_scale(velocity, speed > RP_MAX_SPEED ? RP_MAX_SPEED / speed : 1);
    if (mode == RP_ROOT_FREE) {
        now->walker.gravity = 0;
        now->walker.max_fall_speed = RP_MAX_SPEED;
        motion->is_grounded = false;
    } else {
        velocity.y = now->kind == RP_MOVES_FLOATING ? 0 : motion->velocity.y;
    }
    motion->velocity = velocity;
}

static void move_animated(const rp_performer *performer, const rp_pawn *pawn, drive *now) {
    rp_animator_resolve(performer, stepping_velocity(pawn, performer->actor->state, now->wanted));
    rp_state *state = performer->actor->state;
    rp_animator *animator = rp_animator_of(state);
    rp_motion *motion = &rp_body_of(state)->motion;
    rp_vec3 displacement;
    rp_root_mode mode = rp_root_motion(performer, &displacement);
    if (mode == RP_ROOT_IN_PLACE && animator->carried_by != RP_ROOT_IN_PLACE) {
        slow_down(&motion->velocity, now->speed);
    }
    if (mode != RP_ROOT_IN_PLACE && rp_body_of(state)->dash_ends == 0) {
        follow_root(motion, now, mode, displacement);
    } else {
        now->wanted = rp_animator_lets_move(performer) ? now->wanted : (rp_vec3){0};
        set_velocity(performer->stage, performer->actor, now);
    }
    rp_vec3 tried = motion->velocity;
    advance(performer->stage, state, now);
    animator->is_obstructed =
        fabsf(tried.x - motion->velocity.x) + fabsf(tried.z - motion->velocity.z) > 0.05F;
    animator->carried_by = (uint8_t)mode;
    // Whatever follows a free clip starts from rest upwards, and is not taken for a jump.
    motion->velocity.y = mode == RP_ROOT_FREE ? 0 : motion->velocity.y;
}

// A floater that has died, or is a ragdoll, falls like anything else.
static rp_movement_kind present_kind(const rp_pawn *pawn, const rp_state *state) {
    rp_movement_kind kind = rp_pawn_movement(pawn);
    const rp_body *body = rp_body_of(state);
    return kind == RP_MOVES_FLOATING && (body->is_dead || body->is_fallen) ? RP_MOVES_WALKING
                                                                           : kind;
}

// Thrust is gravity upwards, but no more than reaches the rise speed.
static void add_thrust(const rp_game *game, rp_state *state, drive *now) {
    const rp_jet_model *jet = &rp_pawn_of(game, state)->movement->jet;
    rp_motion *motion = &rp_body_of(state)->motion;
    float lack =
        rp_rate_of(&game->rules, state, jet->rise_speed, RP_MAX_SPEED) - motion->velocity.y;
    now->walker.gravity = -rp_clamp(lack / now->seconds, -now->walker.gravity, jet->lift);
    now->speed = rp_rate_of(&game->rules, state, jet->speed, RP_MAX_SPEED);
    now->air_acceleration = jet->acceleration;
    motion->is_grounded = motion->is_grounded && now->walker.gravity >= 0;
}

static drive drive_of(const rp_game *game, rp_state *state, float seconds) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    drive now = {.kind = present_kind(pawn, state),
                 .walker = pawn->walker,
                 .speed = rp_rate_of(&game->rules, state, pawn->speed, RP_MAX_SPEED),
                 .air_acceleration = pawn->air_acceleration,
                 .seconds = seconds};
    if (now.kind == RP_MOVES_BY_JET && rp_jet_of(game, state)->is_flying) {
        add_thrust(game, state, &now);
    } else if (now.kind == RP_MOVES_FLOATING) {
        rp_body_of(state)->motion.is_grounded = false;
    }
    now.wanted = rp_vec3_scale(rp_body_course(game, state), now.speed);
    return now;
}

void rp_character_move(rp_stage *stage, rp_actor *actor) {
    const rp_game *game = rp_stage_game(stage);
    const rp_pawn *pawn = rp_pawn_of(game, actor->state);
    float seconds = rp_tick_seconds(stage, actor->state);
    if (seconds <= 0 || rp_body_of(actor->state)->is_stowed) {
        return;
    }
    drive now = drive_of(game, actor->state, seconds);
    if (now.kind == RP_MOVES_CLIMBING) {
        rp_climb_begin(stage, actor->state, now.wanted, seconds);
    }
    if (pawn->rig != NULL) {
        move_animated(&(rp_performer){stage, actor, pawn->rig}, pawn, &now);
    } else {
        set_velocity(stage, actor, &now);
        advance(stage, actor->state, &now);
    }
    if (now.kind == RP_MOVES_CLIMBING) {
        rp_climb_end(stage, actor->state, seconds);
    }
    update_airborne_tag(stage, actor, pawn->airborne_tag);
}

void rp_character_shove(const rp_stage *stage, rp_actor *actor, rp_vec3 displacement) {
    const rp_surroundings *surroundings = stage->surroundings;
    const rp_pawn *pawn = rp_pawn_of(surroundings->game, actor->state);
    rp_motion *motion = &rp_body_of(actor->state)->motion;
    if (surroundings->level == NULL) {
        motion->position = rp_within_world(rp_vec3_add(motion->position, displacement));
    } else if (rp_pawn_movement(pawn) == RP_MOVES_CLIMBING) {
        rp_climb_shove(stage, actor->state, displacement);
    } else {
        rp_motion_shove(motion, &pawn->walker, surroundings->level, displacement);
    }
}

#include "character/climb.h"

#include "character/movement.h"
#include "character/surface.h"

// A velocity with more metres a second than this off the surface is not of its own making.
static const float shaking_speed = 0.5F;

// A way with more of its length than this through a wall does not lead to a place on that wall.
static const float through_share = 0.3F;

static rp_climber *climber_of(const rp_game *game, const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_MOVEMENT);
}

static const rp_level *level_of(const rp_stage *stage) {
    return ((const rp_surroundings *)stage->surroundings)->level;
}

static rp_vec3 feet_of(const rp_climber *climber, float radius) {
    rp_vec3 up = rp_rotation_up(climber->attitude.rotation);
    up.y -= 1;
    return rp_within_world(rp_vec3_along(climber->base, up, -radius));
}

static rp_quat settled_rotation(const rp_grip *grip, const rp_body *body) {
    float yaw = rp_angle_radians(body->steering.yaw);
    return rp_rotation_of(grip->normal, rp_grip_fold(grip, (rp_vec3){rp_sin(yaw), 0, rp_cos(yaw)}));
}

void rp_climb_start(const rp_game *game, rp_state *state) {
    rp_climber *climber = climber_of(game, state);
    rp_body *body = rp_body_of(state);
    climber->grip = RP_UPRIGHT_GRIP;
    climber->base = body->motion.position;
    body->motion.is_grounded = false;
    rp_attitude_set(&climber->attitude, settled_rotation(&climber->grip, body));
}

// Whatever else has moved its feet knows nothing of the ball, and has stood it upright there.
static void notice_teleport(const rp_game *game, rp_state *state) {
    rp_vec3 feet = feet_of(climber_of(game, state), rp_pawn_of(game, state)->walker.radius);
    rp_vec3 position = rp_body_of(state)->motion.position;
    if (feet.x != position.x || feet.y != position.y || feet.z != position.z) {
        rp_climb_start(game, state);
    }
}

bool rp_climber_is_sound(const rp_climber *climber) {
    const rp_grip *grip = &climber->grip;
    return rp_attitude_is_sound(&climber->attitude) &&
           fabsf(rp_vec3_length(grip->normal) - 1) < 0.01F &&
           grip->wall_x * grip->wall_x + grip->wall_z * grip->wall_z < 1.01F &&
           rp_vec3_length(climber->base) < 4 * RP_MAX_COORDINATE_METRES &&
           isfinite(climber->rise) && isfinite(climber->loose_seconds);
}

void rp_climb_let_go(const rp_game *game, rp_state *state) {
    rp_climber *climber = climber_of(game, state);
    climber->grip = RP_UPRIGHT_GRIP;
    climber->loose_seconds = rp_pawn_of(game, state)->movement->climb.regrip_seconds;
    rp_body_of(state)->motion.is_grounded = false;
}

// Without a grip it is an ordinary walker.
static bool can_grip(const rp_game *game, const rp_state *state) {
    rp_ids tags = rp_pawn_of(game, state)->movement->climb.drop_tags;
    for (uint32_t index = 0; index < tags.count; index++) {
        if (rp_state_has_tag(state, &game->rules, tags.items[index])) {
            return false;
        }
    }
    return !rp_body_of(state)->is_dead && climber_of(game, state)->loose_seconds <= 0;
}

static bool loses_grip(const rp_game *game, const rp_state *state) {
    const rp_climber *climber = climber_of(game, state);
    const rp_body *body = rp_body_of(state);
    rp_vec3 normal = climber->grip.normal;
    rp_vec3 velocity = body->motion.velocity;
    bool is_thrown = (velocity.y > 0 && velocity.y != climber->rise) ||
                     fabsf(rp_vec3_dot(velocity, normal)) > shaking_speed;
    bool dives = rp_is_ceiling(normal) && body->steering.forward > 0 &&
                 rp_angle_radians(body->steering.pitch + 1) <
                     rp_pawn_of(game, state)->movement->climb.drop_pitch;
    return is_thrown || dives || (normal.y != 1 && !can_grip(game, state));
}

void rp_climb_begin(const rp_stage *stage, rp_state *state, rp_vec3 wanted, float seconds) {
    const rp_game *game = rp_stage_game(stage);
    rp_climber *climber = climber_of(game, state);
    rp_motion *motion = &rp_body_of(state)->motion;
    if (level_of(stage) == NULL) {
        return;
    }
    notice_teleport(game, state);
    climber->loose_seconds = rp_max(climber->loose_seconds - seconds, 0);
    if (motion->is_grounded && loses_grip(game, state)) {
        rp_climb_let_go(game, state);
    }
    if (motion->is_grounded) {
        rp_grip_steer(&climber->grip, wanted);
        motion->velocity = rp_grip_unfold(&climber->grip, motion->velocity);
    }
}

static rp_walker ball_of(const rp_walker *walker) {
    rp_walker ball = *walker;
    ball.height = 2 * ball.radius;
    ball.step_height = rp_min(ball.step_height, ball.radius);
    return ball;
}

void rp_climb_advance(const rp_stage *stage, rp_state *state, const rp_walker *walker,
                      float seconds) {
    const rp_game *game = rp_stage_game(stage);
    rp_climber *climber = climber_of(game, state);
    rp_motion *motion = &rp_body_of(state)->motion;
    rp_walker ball = ball_of(walker);
    motion->position = climber->base;
    if (!can_grip(game, state)) {
        rp_motion_advance(motion, &ball, level_of(stage), seconds);
    } else if (motion->is_grounded) {
        rp_crawl(motion, &climber->grip, &ball, level_of(stage), seconds);
    } else {
        rp_crawl_fall(motion, &climber->grip, &ball, level_of(stage), seconds);
    }
    climber->base = rp_within_world(motion->position);
}

// Turns by at most that angle. The chord between two rotations is about half the angle.
static rp_quat turn_towards(rp_quat from, rp_quat to, float angle) {
    float cosine = fabsf(rp_quat_dot(from, to));
    float square = 8 * (1 - cosine);
    return square <= angle * angle + 1e-5F ? to
                                           : rp_rotation_blend(from, to, angle / sqrtf(square));
}

void rp_climb_end(const rp_stage *stage, rp_state *state, float seconds) {
    const rp_pawn *pawn = rp_pawn_of(rp_stage_game(stage), state);
    rp_climber *climber = climber_of(rp_stage_game(stage), state);
    rp_body *body = rp_body_of(state);
    if (body->motion.is_grounded) {
        body->motion.velocity = rp_grip_fold(&climber->grip, body->motion.velocity);
    } else {
        climber->grip = RP_UPRIGHT_GRIP;
    }
    climber->rise = body->motion.velocity.y;
    rp_attitude_set(&climber->attitude,
                    turn_towards(climber->attitude.rotation, settled_rotation(&climber->grip, body),
                                 pawn->movement->climb.turn_rate * seconds));
    if (level_of(stage) != NULL) {
        body->motion.position = feet_of(climber, pawn->walker.radius);
    }
}

void rp_climb_shove(const rp_stage *stage, rp_state *state, rp_vec3 displacement) {
    const rp_game *game = rp_stage_game(stage);
    notice_teleport(game, state);
    rp_climber *climber = climber_of(game, state);
    rp_grip *grip = &climber->grip;
    rp_motion *motion = &rp_body_of(state)->motion;
    rp_walker ball = ball_of(&rp_pawn_of(game, state)->walker);
    rp_motion shoved = {.position = climber->base, .is_grounded = motion->is_grounded};
    if (motion->is_grounded && !loses_grip(game, state) && can_grip(game, state)) {
        rp_vec3 pace = rp_grip_unfold(grip, motion->velocity);
        shoved.velocity = rp_grip_unfold(grip, rp_across(displacement, grip->normal));
        rp_crawl(&shoved, grip, &ball, level_of(stage), 1);
        motion->velocity = rp_grip_fold(grip, pace);
        climber->rise = motion->velocity.y;
    } else {
        shoved.is_grounded = motion->is_grounded && grip->normal.y == 1;
        rp_motion_shove(&shoved, &ball, level_of(stage), displacement);
    }
    climber->base = rp_within_world(shoved.position);
    motion->position = feet_of(climber, ball.radius);
    motion->is_grounded = shoved.is_grounded;
}

bool rp_climb_is_circling(const rp_game *game, const rp_state *state) {
    const rp_grip *grip = &climber_of(game, state)->grip;
    return rp_is_ceiling(grip->normal) && !grip->is_from_ceiling && grip->came_down;
}

rp_vec3 rp_climb_intent_for(const rp_game *game, const rp_state *state, rp_vec3 way) {
    const rp_grip *grip = &climber_of(game, state)->grip;
    float length = rp_vec3_length(way);
    bool is_on_wall = fabsf(grip->normal.y) <= RP_FLOOR_NORMAL_Y;
    if (is_on_wall && way.y != 0 &&
        fabsf(rp_vec3_dot(way, grip->normal)) < through_share * length) {
        way = rp_grip_unfold(grip, rp_across(way, grip->normal));
    }
    return rp_vec3_scale(rp_vec3_normalize((rp_vec3){way.x, 0, way.z}), length);
}

#include "character/impulses.h"

#include "character/animator.h"
#include "character/attitude.h"

const rp_shape rp_dash_shape = {"dash", RP_WORDS("speed", "seconds", "direction", "while_active")};
const rp_shape rp_launch_shape = {"launch", RP_WORDS("up", "forward", "to")};

typedef enum { TOWARDS_MOVE, TOWARDS_FRONT, TOWARDS_BACK, TOWARDS_LEFT, TOWARDS_RIGHT } heading;

typedef struct {
    rp_expression speed;
    rp_expression seconds;
    heading direction;
    bool is_while_active;
} dash_details;

typedef struct {
    rp_expression up;
    rp_expression forward;
    bool is_for_target;
} launch_details;

static float speed_of(const rp_step *step, const rp_expression *speed, rp_actor_id recipient) {
    return rp_clamp(rp_step_value(step, speed, recipient), -RP_MAX_SPEED, RP_MAX_SPEED);
}

static const void *compile_dash(rp_compiler *compiler, const rp_value *step) {
    rp_report *report = compiler->report;
    dash_details *dash = RP_ARENA_NEW(compiler->arena, dash_details, 1);
    const rp_value *object = rp_value_member(step, "dash");
    if (rp_expect_shape(report, object, &rp_dash_shape)) {
        dash->speed = rp_compile_expression(compiler, rp_expect_member(report, object, "speed"), 0);
        dash->seconds =
            rp_compile_expression(compiler, rp_expect_member(report, object, "seconds"), 0);
        dash->direction =
            (heading)rp_expect_choice(report, rp_value_member(object, "direction"),
                                      RP_WORDS("move", "forward", "backward", "left", "right"), 0);
        dash->is_while_active =
            rp_expect_flag(report, rp_value_member(object, "while_active"), false);
    }
    return dash;
}

static rp_vec3 direction_of(const rp_step *step, heading direction) {
    static const int32_t quarter_turns[] = {
        [TOWARDS_BACK] = 2, [TOWARDS_LEFT] = 1, [TOWARDS_RIGHT] = 3};
    const rp_game *game = rp_stage_game(step->stage);
    const rp_state *state = step->actor->state;
    rp_vec3 course = rp_body_course(game, state);
    if (direction == TOWARDS_MOVE && fabsf(course.x) + fabsf(course.z) > 1e-4F) {
        return rp_vec3_normalize((rp_vec3){course.x, 0, course.z});
    }
    int32_t yaw =
        rp_angle_of(rp_body_heading(game, state)) + quarter_turns[direction] * RP_QUARTER_TURN;
    return rp_vec3_facing(rp_angle_radians(yaw), 0);
}

static void run_dash(rp_step *step, const void *details) {
    const dash_details *dash = details;
    float speed = speed_of(step, &dash->speed, step->actor->id);
    float seconds = rp_step_value(step, &dash->seconds, step->actor->id);
    uint32_t now = rp_actor_time(step->stage, step->actor);
    uint32_t ticks = rp_min_u32(rp_ticks_of(seconds, step->stage->tick_rate), RP_NEVER - now);
    if (ticks == 0) {
        return;
    }
    rp_body *body = rp_body_of(step->actor->state);
    rp_vec3 velocity = rp_vec3_scale(direction_of(step, dash->direction), speed);
    body->dash_ends = now + ticks;
    body->dash_run = dash->is_while_active ? step->serial : 0;
    body->dash_x = velocity.x;
    body->dash_z = velocity.z;
}

static const void *compile_launch(rp_compiler *compiler, const rp_value *step) {
    launch_details *launch = RP_ARENA_NEW(compiler->arena, launch_details, 1);
    const rp_value *object = rp_value_member(step, "launch");
    if (rp_expect_shape(compiler->report, object, &rp_launch_shape)) {
        launch->up = rp_compile_expression(compiler, rp_value_member(object, "up"), 0);
        launch->forward = rp_compile_expression(compiler, rp_value_member(object, "forward"), 0);
        launch->is_for_target = rp_compile_recipient(compiler, rp_value_member(object, "to"));
    }
    return launch;
}

// The speed that root motion leaves is cut down to the body's own, which a launch's must not be.
static void free_from_clip(rp_stage *stage, rp_actor *actor) {
    if (rp_performer_of(stage, actor).rig != NULL) {
        rp_animator_of(actor->state)->carried_by = RP_ROOT_IN_PLACE;
    }
}

void rp_body_launch(rp_stage *stage, rp_actor *actor, rp_vec3 velocity) {
    free_from_clip(stage, actor);
    rp_body_throw(rp_stage_game(stage), actor->state, velocity);
}

// Forward is the owner's, so a target is thrown away from whoever faces it. A climber that launches
// itself does so from the surface that it is on, so it works that out in its own space.
static void run_launch(rp_step *step, const void *details) {
    const launch_details *launch = details;
    rp_actor *target = rp_step_recipient(step, launch->is_for_target);
    if (target == NULL) {
        return;
    }
    const rp_game *game = rp_stage_game(step->stage);
    float up = speed_of(step, &launch->up, target->id);
    float forward = speed_of(step, &launch->forward, target->id);
    bool leaps = target == step->actor &&
                 rp_pawn_movement(rp_pawn_of(game, target->state)) == RP_MOVES_CLIMBING;
    rp_quat frame = leaps ? rp_attitude_of(game, target->state)->rotation : RP_NO_ROTATION;
    rp_vec3 velocity =
        rp_quat_rotate(rp_quat_inverse(frame), rp_body_of(target->state)->motion.velocity);
    if (launch->forward.is_given) {
        rp_vec3 front = leaps ? (rp_vec3){0, 0, 1} : direction_of(step, TOWARDS_FRONT);
        velocity.x = front.x * forward;
        velocity.z = front.z * forward;
        free_from_clip(step->stage, target);
    }
    if (launch->up.is_given) {
        velocity.y = up;
    }
    rp_body_throw(game, target->state, rp_quat_rotate(frame, velocity));
}

const rp_step_kind rp_dash_step = {{"dash step", RP_WORDS("dash")}, compile_dash, run_dash};
const rp_step_kind rp_launch_step = {
    {"launch step", RP_WORDS("launch")}, compile_launch, run_launch};

#include "character/impulses.h"

#include "character/animator.h"

static const rp_shape dash_shape = {"dash",
                                    RP_WORDS("speed", "seconds", "direction", "while_active")};
static const rp_shape launch_shape = {"launch", RP_WORDS("up", "forward", "to")};

const rp_shape *const rp_impulse_shapes[] = {&dash_shape, &launch_shape, NULL};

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
    if (rp_expect_shape(report, object, &dash_shape)) {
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

static rp_vec3 direction_of(const rp_body *body, heading direction) {
    static const int32_t quarter_turns[] = {
        [TOWARDS_BACK] = 2, [TOWARDS_LEFT] = 1, [TOWARDS_RIGHT] = 3};
    if (direction == TOWARDS_MOVE && (body->steering.forward != 0 || body->steering.right != 0)) {
        return rp_vec3_normalize(rp_body_intent(body));
    }
    int32_t yaw = body->steering.yaw + quarter_turns[direction] * RP_QUARTER_TURN;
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
    rp_vec3 velocity = rp_vec3_scale(direction_of(body, dash->direction), speed);
    body->dash_ends = now + ticks;
    body->dash_run = dash->is_while_active ? step->serial : 0;
    body->dash_x = velocity.x;
    body->dash_z = velocity.z;
}

static const void *compile_launch(rp_compiler *compiler, const rp_value *step) {
    launch_details *launch = RP_ARENA_NEW(compiler->arena, launch_details, 1);
    const rp_value *object = rp_value_member(step, "launch");
    if (rp_expect_shape(compiler->report, object, &launch_shape)) {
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

// Forward is the owner's, so a target is thrown away from whoever faces it.
static void run_launch(rp_step *step, const void *details) {
    const launch_details *launch = details;
    rp_actor *target = rp_step_recipient(step, launch->is_for_target);
    if (target == NULL) {
        return;
    }
    float up = speed_of(step, &launch->up, target->id);
    float forward = speed_of(step, &launch->forward, target->id);
    rp_motion *motion = &rp_body_of(target->state)->motion;
    if (launch->forward.is_given) {
        rp_vec3 front = direction_of(rp_body_of(step->actor->state), TOWARDS_FRONT);
        motion->velocity.x = front.x * forward;
        motion->velocity.z = front.z * forward;
        free_from_clip(step->stage, target);
    }
    if (launch->up.is_given) {
        motion->velocity.y = up;
    }
}

const rp_step_kind rp_dash_step = {{"dash step", RP_WORDS("dash")}, compile_dash, run_dash};
const rp_step_kind rp_launch_step = {
    {"launch step", RP_WORDS("launch")}, compile_launch, run_launch};

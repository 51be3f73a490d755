#include "combat/strike.h"

#include "combat/damage.h"

#include <stdlib.h>

static const rp_shape strike_shape = {"strike",
                                      RP_WORDS("sweep", "projectile", "hitscan", "effects",
                                               "caller", "event", "cue", "hits_allies", "damage")};
static const rp_shape sweep_shape = {"sweep", RP_WORDS("reach", "radius", "arc", "max_targets")};
static const rp_shape projectile_shape = {
    "projectile", RP_WORDS("speed", "radius", "gravity", "seconds", "look")};

static const rp_shape hitscan_shape = {"hitscan", RP_WORDS("range", "radius")};

static const rp_shape *const shapes[] = {&strike_shape, &hitscan_shape, &sweep_shape,
                                         &projectile_shape, NULL};

static void define_sweep(rp_compiler *compiler, rp_strike *strike, const rp_value *sweep) {
    rp_report *report = compiler->report;
    if (!rp_expect_shape(report, sweep, &sweep_shape)) {
        return;
    }
    strike->kind = RP_STRIKE_SWEEP;
    strike->reach = rp_expect_number(report, rp_expect_member(report, sweep, "reach"), 0, 1000, 1);
    strike->radius = rp_expect_number(report, rp_value_member(sweep, "radius"), 0, 100, 0.25F);
    float arc = rp_expect_number(report, rp_value_member(sweep, "arc"), 0, 360, 0);
    strike->half_arc = arc / 2 * RP_RADIANS_PER_DEGREE;
    strike->max_targets = rp_expect_whole(report, rp_value_member(sweep, "max_targets"), 1,
                                          RP_MAX_SWEEP_TARGETS, RP_MAX_SWEEP_TARGETS);
}

static void define_projectile(rp_compiler *compiler, rp_strike *strike, const rp_value *shot) {
    rp_report *report = compiler->report;
    if (!rp_expect_shape(report, shot, &projectile_shape)) {
        return;
    }
    strike->kind = RP_STRIKE_PROJECTILE;
    strike->speed = rp_expect_number(report, rp_expect_member(report, shot, "speed"), 0, 2000, 1);
    strike->radius = rp_expect_number(report, rp_value_member(shot, "radius"), 0, 100, 0.1F);
    strike->gravity = rp_expect_number(report, rp_value_member(shot, "gravity"), -200, 200, 0);
    strike->seconds = rp_expect_number(report, rp_value_member(shot, "seconds"), 0.01F, 60, 3);
    strike->look = rp_compile_tag(compiler, rp_value_member(shot, "look"), RP_MENTION_TAG_CUE);
}

static void define_hitscan(rp_compiler *compiler, rp_strike *strike, const rp_value *ray) {
    rp_report *report = compiler->report;
    if (!rp_expect_shape(report, ray, &hitscan_shape)) {
        return;
    }
    strike->kind = RP_STRIKE_HITSCAN;
    strike->reach = rp_expect_number(report, rp_expect_member(report, ray, "range"), 0, 2000, 1);
    strike->radius = rp_expect_number(report, rp_value_member(ray, "radius"), 0, 100, 0);
}

static void define_form(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    const rp_value *sweep = rp_value_member(object, "sweep");
    const rp_value *projectile = rp_value_member(object, "projectile");
    const rp_value *hitscan = rp_value_member(object, "hitscan");
    if ((sweep != NULL) + (projectile != NULL) + (hitscan != NULL) != 1) {
        rp_report_error(compiler->report, object->place,
                        "a strike needs either \"sweep\" or \"projectile\"");
    }
    define_sweep(compiler, strike, sweep);
    define_hitscan(compiler, strike, hitscan);
    define_projectile(compiler, strike, projectile);
}

const rp_strike *rp_strike_compile(rp_compiler *compiler, const rp_value *object) {
    rp_strikes *strikes = rp_builder_of(compiler)->game->strikes;
    rp_strike *strike = RP_ARENA_NEW(compiler->arena, rp_strike, 1);
    *strike =
        (rp_strike){.number = strikes->list.count, .ability = compiler->ability, .look = RP_NONE};
    *RP_LIST_PUSH(strikes->list) = strike;
    if (!rp_expect_shape(compiler->report, object, &strike_shape)) {
        return strike;
    }
    define_form(compiler, strike, object);
    strike->hits_allies =
        rp_expect_flag(compiler->report, rp_value_member(object, "hits_allies"), false);
    strike->damage = rp_damage_compile(compiler, rp_value_member(object, "damage"));
    strike->effects = rp_compile_effect_names(compiler, rp_value_member(object, "effects"));
    strike->callers = rp_compile_caller(compiler, rp_value_member(object, "caller"));
    strike->event =
        rp_compile_tag(compiler, rp_value_member(object, "event"), RP_MENTION_EVENT_SENT);
    strike->cue = rp_compile_tag(compiler, rp_value_member(object, "cue"), RP_MENTION_TAG_CUE);
    return strike;
}

rp_aim rp_aim_of(const rp_game *game, const rp_state *state) {
    rp_steering steering = rp_body_of(state)->steering;
    return (rp_aim){rp_body_aim_origin(game, state), steering.yaw, steering.pitch, 0};
}

void rp_strike_make(rp_step *step, const rp_strike *strike, rp_aim aim) {
    rp_step_delegate(step, RP_SYSTEM_STRIKES, &(rp_strike_deed){strike, aim});
}

static const void *compile_strike(rp_compiler *compiler, const rp_value *step) {
    return rp_strike_compile(compiler, rp_value_member(step, "strike"));
}

static void run_strike(rp_step *step, const void *details) {
    rp_strike_make(step, details, rp_aim_of(rp_stage_game(step->stage), step->actor->state));
}

static void declare(rp_compiler *compiler) {
    rp_builder_of(compiler)->game->strikes = RP_ARENA_NEW(compiler->arena, rp_strikes, 1);
}

static void release(rp_game *game) {
    free((void *)game->strikes->list.items);
}

static const rp_step_kind strike_step = {
    {"strike step", RP_WORDS("strike")}, compile_strike, run_strike};
static const rp_step_kind *const steps[] = {&strike_step, NULL};

const rp_system rp_strike_system = {
    .steps = steps, .shapes = shapes, .declare = declare, .release = release};

rp_vec3 rp_sweep_direction(const rp_strike *strike, rp_vec3 origin, float yaw, float pitch,
                           rp_vec3 target) {
    rp_vec3 forward = rp_vec3_facing(yaw, 0);
    rp_vec3 bearing = rp_vec3_normalize((rp_vec3){target.x - origin.x, 0, target.z - origin.z});
    if (rp_vec3_dot(forward, bearing) < rp_cos(strike->half_arc)) {
        bool is_on_left = rp_vec3_cross(forward, bearing).y > 0;
        return rp_vec3_facing(is_on_left ? yaw + strike->half_arc : yaw - strike->half_arc, pitch);
    }
    return rp_vec3_along((rp_vec3){0, rp_sin(pitch), 0}, bearing, rp_cos(pitch));
}

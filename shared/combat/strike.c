#include "combat/strike.h"

#include "base/hash.h"

static const rp_shape strike_shape = {
    "strike", RP_WORDS("sweep", "projectile", "effects", "caller", "event", "cue", "hits_allies")};
static const rp_shape sweep_shape = {"sweep", RP_WORDS("reach", "radius", "arc", "max_targets")};
static const rp_shape projectile_shape = {
    "projectile", RP_WORDS("speed", "radius", "gravity", "seconds", "look")};

const rp_shape *const rp_strike_shapes[] = {&strike_shape, &sweep_shape, &projectile_shape, NULL};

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

static void define_form(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    const rp_value *sweep = rp_value_member(object, "sweep");
    const rp_value *projectile = rp_value_member(object, "projectile");
    if ((sweep == NULL) == (projectile == NULL)) {
        rp_report_error(compiler->report, object->place,
                        "a strike needs either \"sweep\" or \"projectile\"");
    }
    define_sweep(compiler, strike, sweep);
    define_projectile(compiler, strike, projectile);
}

static const void *compile_strike(rp_compiler *compiler, const rp_value *step) {
    rp_strikes *strikes = compiler->context;
    rp_strike *strike = RP_ARENA_NEW(compiler->arena, rp_strike, 1);
    *strike = (rp_strike){.number = strikes->count, .ability = compiler->ability, .look = RP_NONE};
    *RP_LIST_PUSH(*strikes) = strike;
    const rp_value *object = rp_value_member(step, "strike");
    if (!rp_expect_shape(compiler->report, object, &strike_shape)) {
        return strike;
    }
    define_form(compiler, strike, object);
    strike->hits_allies =
        rp_expect_flag(compiler->report, rp_value_member(object, "hits_allies"), false);
    strike->effects = rp_compile_effect_names(compiler, rp_value_member(object, "effects"));
    strike->callers = rp_compile_caller(compiler, rp_value_member(object, "caller"));
    strike->event =
        rp_compile_tag(compiler, rp_value_member(object, "event"), RP_MENTION_EVENT_SENT);
    strike->cue = rp_compile_tag(compiler, rp_value_member(object, "cue"), RP_MENTION_TAG_CUE);
    return strike;
}

static void run_strike(rp_step *step, const void *details) {
    const rp_battlefield *battlefield = step->stage->surroundings;
    battlefield->strike(step, details);
}

const rp_step_kind rp_strike_step = {
    {"strike step", RP_WORDS("strike")}, compile_strike, run_strike};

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

rp_blow rp_blow_of(const rp_step *step, const rp_strike *strike) {
    rp_blow blow = {.strike = strike,
                    .striker = step->actor->id,
                    .run = step->serial,
                    .cause = step->cause,
                    .level = step->level};
    // The values are for nobody yet, so chance in them leaves the striker's generator alone.
    rp_step_callers(step, &strike->callers, 0, blow.callers);
    return blow;
}

rp_notice rp_blow_cue(const rp_blow *blow, rp_actor_id victim) {
    return (rp_notice){.kind = RP_NOTICE_CUE_EXECUTED,
                       .actor = victim,
                       .source = blow->striker,
                       .subject = blow->strike->cue,
                       .cause = rp_hash_pair(blow->cause, victim),
                       .level = blow->level};
}

static void tell_striker(rp_stage *stage, const rp_blow *blow, rp_actor_id victim) {
    rp_actor *striker = rp_stage_find(stage, blow->striker);
    // A new target is a correction for the striker, so only an ability that reads it gets one.
    if (striker != NULL && blow->strike->ability->uses_target) {
        rp_ability_retarget(striker, blow->run, victim);
    }
    if (blow->strike->event != RP_NONE) {
        rp_event_send(stage, blow->striker,
                      &(rp_game_event){.tag = blow->strike->event,
                                       .only_ability = RP_NONE,
                                       .sender = victim,
                                       .cause = rp_hash_pair(blow->cause, victim)});
    }
}

void rp_blow_land(rp_stage *stage, const rp_blow *blow, rp_actor *victim) {
    const rp_strike *strike = blow->strike;
    for (uint32_t index = 0; index < strike->effects.count; index++) {
        rp_effect_apply(stage, victim,
                        &(rp_application){.effect = strike->effects.items[index],
                                          .source = blow->striker,
                                          .source_at_launch = blow->striker_at_launch,
                                          .level = blow->level,
                                          .callers = blow->callers,
                                          .caller_count = strike->callers.count,
                                          .cause = rp_hash_pair(blow->cause, index)});
    }
    tell_striker(stage, blow, victim->id);
}

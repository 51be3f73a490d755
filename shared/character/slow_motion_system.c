// The step that makes a bubble, and how much of that the match's rule allows each body.
#include "character/bubbles.h"
#include "character/system.h"

enum { DEFAULT_RADIUS_METRES = 10 };

// Bubbles that follow one another without a rest are one spell. All is 0 before the first.
typedef struct {
    uint32_t begins;
    uint32_t ends;
    uint32_t run; // the running ability that it ends with, or 0
} spell;

typedef struct {
    rp_expression scale;
    rp_expression own_scale;
    rp_expression seconds;
    rp_expression radius;
    bool has_own_scale;
    bool is_while_active;
} slowing;

static const void *compile_slow_motion(rp_compiler *compiler, const rp_value *step) {
    rp_report *report = compiler->report;
    const rp_value *own_scale = rp_value_member(step, "own_scale");
    slowing *details = RP_ARENA_NEW(compiler->arena, slowing, 1);
    details->scale = rp_compile_expression(compiler, rp_value_member(step, "slow_motion"), 1);
    details->own_scale = rp_compile_expression(compiler, own_scale, 1);
    details->seconds =
        rp_compile_expression(compiler, rp_expect_member(report, step, "seconds"), 0);
    details->radius =
        rp_compile_expression(compiler, rp_value_member(step, "radius"), DEFAULT_RADIUS_METRES);
    details->has_own_scale = own_scale != NULL;
    details->is_while_active = rp_expect_flag(report, rp_value_member(step, "while_active"), false);
    rp_builder_of(compiler)->game->has_slow_motion = true;
    return details;
}

static rp_bubbles *bubbles_of(const rp_stage *stage) {
    return ((const rp_surroundings *)stage->surroundings)->bubbles;
}

static spell *spell_of(const rp_stage *stage, const rp_actor *actor) {
    return rp_part_of(rp_stage_game(stage), actor->state, RP_SYSTEM_SLOW_MOTION);
}

static float value_of(const rp_step *step, const rp_expression *value) {
    return rp_step_value(step, value, step->actor->id);
}

static uint32_t scale_of(const rp_step *step, const rp_expression *value) {
    float scale = rp_clamp(value_of(step, value), 0, 1);
    return rp_max_u32((uint32_t)rp_round(scale * RP_NORMAL_SCALE), RP_LEAST_BUBBLE_SCALE);
}

// As the step asks for it, but for its end.
static rp_bubble bubble_of(const rp_step *step, const slowing *details) {
    rp_bubble bubble = {.owner = step->actor->id,
                        .begins = step->stage->tick + 1,
                        .scale = scale_of(step, &details->scale)};
    bubble.own_scale = details->has_own_scale ? scale_of(step, &details->own_scale) : bubble.scale;
    if (bubbles_of(step->stage)->rule->reach == RP_SLOWS_BUBBLE) {
        float metres = rp_clamp(value_of(step, &details->radius), 0, RP_MAX_BUBBLE_METRES);
        bubble.radius = rp_max_u32((uint32_t)rp_spot_coordinate(metres), 1);
        bubble.centre = rp_spot_of(rp_body_of(step->actor->state)->motion.position);
    }
    return bubble;
}

static void end_spell(const rp_stage *stage, const rp_actor *actor) {
    spell *last = spell_of(stage, actor);
    last->ends = rp_min_u32(last->ends, stage->tick + 1);
    last->run = 0;
    rp_bubbles_end(bubbles_of(stage), actor->id, stage->tick);
}

// The spell of a bubble that is to last so many ticks, as far as the rule lets it.
static spell next_spell(const rp_stage *stage, const spell *last, uint32_t ticks) {
    const rp_slow_motion_rule *rule = bubbles_of(stage)->rule;
    uint32_t begins = stage->tick + 1;
    uint32_t rest = rp_ticks_of(rule->rest_seconds, stage->tick_rate);
    uint32_t longest = rp_ticks_of(rule->longest_seconds, stage->tick_rate);
    bool is_rested = last->ends == 0 || begins > last->ends + rest;
    spell next = {.begins = is_rested ? begins : last->begins};
    next.ends = rp_min_u32(begins + rp_min_u32(ticks, longest), next.begins + longest);
    return next;
}

static void run_slow_motion(rp_step *step, const void *compiled) {
    const slowing *details = compiled;
    rp_stage *stage = step->stage;
    if (bubbles_of(stage) == NULL || bubbles_of(stage)->rule->reach == RP_SLOWS_NOTHING) {
        return;
    }
    rp_bubble bubble = bubble_of(step, details);
    uint32_t ticks = rp_ticks_of(value_of(step, &details->seconds), stage->tick_rate);
    end_spell(stage, step->actor);
    spell next = next_spell(stage, spell_of(stage, step->actor), ticks);
    next.run = details->is_while_active ? step->serial : 0;
    bubble.ends = next.ends;
    bool has_outlived_run = next.run != 0 && !rp_state_is_running(step->actor->state, next.run);
    if (bubble.ends <= bubble.begins || has_outlived_run ||
        rp_body_of(step->actor->state)->is_dead) {
        return;
    }
    if (rp_bubbles_put(bubbles_of(stage), &bubble, stage->tick)) {
        *spell_of(stage, step->actor) = next;
    } else {
        rp_step_delegate(step, RP_SYSTEM_SLOW_MOTION, NULL);
    }
}

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    (void)pawn;
    (void)value;
    return rp_builder_of(compiler)->game->has_slow_motion ? RP_WORDS_OF(spell) : 0;
}

static void ability_ended(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled) {
    (void)was_cancelled;
    const spell *last = bubbles_of(stage) != NULL ? spell_of(stage, actor) : NULL;
    if (last != NULL && last->run == run) {
        end_spell(stage, actor);
    }
}

static const rp_step_kind slow_motion_step = {
    {"slow_motion step", RP_WORDS("slow_motion", "seconds", "radius", "own_scale", "while_active")},
    compile_slow_motion,
    run_slow_motion};

static const rp_step_kind *const steps[] = {&slow_motion_step, NULL};

const rp_system rp_slow_motion_system = {
    .steps = steps, .compile_pawn = compile_pawn, .ability_ended = ability_ended};

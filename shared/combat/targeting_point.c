// A point on the ground. It follows from the body's own aim and the level, so a client has nothing
// to claim.
#include "ability/runtime.h"
#include "combat/targeting_steps.h"

static void wait_for_choice(rp_step *step, const void *details) {
    (void)details;
    step->must_wait = rp_step_sights(step)->choosing_run == step->serial;
}

static bool choose(const rp_step *step, const rp_target_rule *rule) {
    rp_viewpoint view = rp_viewpoint_of(step->stage->surroundings, step->actor->state);
    rp_vec3 point;
    bool is_found = rp_ground_point(rule, &view, &point);
    rp_sights *sights = rp_step_sights(step);
    sights->has_found = is_found;
    sights->has_point = is_found;
    sights->point = is_found ? point : (rp_vec3){0};
    step->actor->has_news = true;
    return is_found;
}

static void cancel(rp_step *step) {
    step->stops_here = true;
    rp_ability_interrupt(step->stage, step->actor, step->serial, true);
}

// The rule of the choice that is under way, or NULL.
static const rp_target_rule *recall(rp_step *step, rp_stage *stage, rp_actor *actor) {
    const rp_game *game = rp_stage_game(stage);
    rp_sights *sights = rp_sights_of(game, actor->state);
    if (sights->choosing_run == 0) {
        return NULL;
    }
    if (!rp_step_recall(step, stage, actor, sights->choosing_run, wait_for_choice)) {
        sights->choosing_run = 0;
        return NULL;
    }
    return game->targeting->rules.items[sights->choosing_rule];
}

// The ability goes on in the same tick, so that its strike has the aim that was confirmed.
static void go_on(rp_step *step) {
    rp_step_sights(step)->choosing_run = 0;
    rp_run_due_threads(step->stage, step->actor, step->serial,
                       rp_actor_time(step->stage, step->actor));
}

static bool take_press(rp_stage *stage, rp_actor *actor, uint16_t button) {
    rp_step step;
    const rp_target_rule *rule = stage->surroundings != NULL ? recall(&step, stage, actor) : NULL;
    if (rule == NULL || (button != rule->confirm && button != rule->cancel)) {
        return false;
    }
    if (button == rule->cancel) {
        cancel(&step);
    } else if (choose(&step, rule) || !rule->cancels_if_none) {
        go_on(&step);
    }
    return true;
}

void rp_choice_review(rp_stage *stage, rp_actor *actor) {
    rp_step step;
    const rp_target_rule *rule = recall(&step, stage, actor);
    if (rule == NULL || !rule->confirms_on_release ||
        rp_is_held(actor->state, step.ability->button)) {
        return;
    }
    if (choose(&step, rule) || !rule->cancels_if_none) {
        go_on(&step);
    } else {
        cancel(&step);
    }
}

static bool waits(const rp_target_rule *rule) {
    return rule->confirm != RP_NONE || rule->confirms_on_release;
}

static const void *compile_target_point(rp_compiler *compiler, const rp_value *step) {
    const rp_target_rule *rule =
        rp_target_rule_compile(compiler, rp_value_member(step, "target_point"), RP_TARGET_POINT);
    if (waits(rule)) {
        compiler->step_then_waits = wait_for_choice;
        compiler->rules->takes_press = take_press;
    }
    return rule;
}

static void run_target_point(rp_step *step, const void *details) {
    const rp_target_rule *rule = details;
    if (!waits(rule)) {
        if (!choose(step, rule) && rule->cancels_if_none) {
            cancel(step);
        }
        return;
    }
    rp_sights *sights = rp_step_sights(step);
    uint32_t earlier_run = sights->choosing_run;
    sights->choosing_run = step->serial;
    sights->choosing_rule = rule->number;
    if (earlier_run != 0 && earlier_run != step->serial) {
        rp_ability_interrupt(step->stage, step->actor, earlier_run, true);
    }
}

const rp_step_kind rp_target_point_step = {
    {"target_point step", RP_WORDS("target_point")}, compile_target_point, run_target_point};

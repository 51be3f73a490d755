// Applying an effect, in the order that the format lays down.
#include "ability/runtime.h"
#include "base/scalar.h"

typedef struct {
    rp_stage *stage;
    rp_actor *target;
    const rp_effect *effect;
    rp_active_effect *draft; // the instance as this application would make it
    rp_execution execution;
    bool executes;
} applying;

static void draft(applying *work, const rp_application *application) {
    rp_active_effect *active = work->draft;
    uint32_t cause = rp_hash_pair(application->cause + RP_SALT_EFFECT, work->target->id);
    *active = (rp_active_effect){
        .effect = application->effect,
        .words = (uint16_t)rp_effect_words(work->effect, application->caller_count),
        .stacks = 1,
        .caller_count = (uint8_t)application->caller_count,
        .expires = RP_NEVER,
        .next_execution = RP_NEVER,
        .source = application->source,
        .level = application->level,
        .cause = cause,
        .onset_cause = cause,
    };
    rp_caller_value *callers = rp_effect_callers(work->effect, active);
    for (uint32_t index = 0; index < application->caller_count; index++) {
        callers[index] = application->callers[index];
    }
}

static bool is_immune(const applying *work) {
    const rp_rules *rules = work->stage->rules;
    RP_EACH_EFFECT (active, work->target->state) {
        const rp_query *immune_to = rules->effects[active->effect].immune_to;
        if (immune_to != NULL && active->is_on &&
            rp_filter_picks(rules, immune_to, work->effect->asset_tags)) {
            return true;
        }
    }
    return false;
}

static bool target_satisfies(const applying *work, const rp_query *query) {
    return rp_satisfies(work->target->state, work->stage->rules, query, (rp_ids){0});
}

static rp_active_effect *find_stack(const applying *work) {
    const rp_stacking *stacking = &work->effect->stacking;
    if (!stacking->is_on) {
        return NULL;
    }
    RP_EACH_EFFECT (active, work->target->state) {
        if (active->effect == work->draft->effect &&
            (!stacking->is_by_source || active->source == work->draft->source)) {
            return active;
        }
    }
    return NULL;
}

// A further application is the same effect as its stack, whose tags are thus its own.
static bool would_be_removed(const applying *work) {
    const rp_active_effect *stack = find_stack(work);
    rp_ids own = stack != NULL && stack->is_on ? work->effect->granted_tags : (rp_ids){0};
    return rp_satisfies(work->target->state, work->stage->rules, work->effect->remove_when, own);
}

static const char *time_it(applying *work, rp_scope *scope) {
    rp_active_effect *active = work->draft;
    uint32_t now = rp_actor_time(work->stage, work->target);
    if (work->effect->lifetime == RP_EFFECT_TIMED) {
        float seconds = rp_evaluate(scope, &work->effect->duration);
        if (seconds <= 0) {
            return "refused: its duration is not above 0";
        }
        active->duration = rp_ticks_of(seconds, work->stage->tick_rate);
        active->expires = rp_time_after(now, active->duration);
    }
    if (work->effect->is_periodic) {
        float seconds = rp_evaluate(scope, &work->effect->period);
        if (seconds <= 0) {
            return "refused: its period is not above 0";
        }
        active->period_seconds = rp_max(seconds, RP_SHORTEST_PERIOD_SECONDS);
        active->period_start = now;
        rp_schedule_execution(work->stage, active);
    }
    return NULL;
}

// Everything up to the values. Returns why the effect is refused, or NULL.
static const char *compute(applying *work, rp_scope *scope) {
    const rp_effect *effect = work->effect;
    float *values = work->draft->values;
    if (is_immune(work)) {
        return "refused: the target is immune";
    }
    if (effect->apply_if != NULL && !target_satisfies(work, effect->apply_if)) {
        return "refused by apply_if";
    }
    for (uint32_t index = 0; index < effect->let_count; index++) {
        values[effect->modifier_count + index] = rp_evaluate(scope, &effect->lets[index]);
    }
    if (rp_evaluate(scope, &effect->apply_if_value) == 0) {
        return "refused by apply_if";
    }
    if (effect->remove_when != NULL && would_be_removed(work)) {
        return "refused by remove_when";
    }
    const char *refusal = time_it(work, scope);
    if (refusal != NULL) {
        return refusal;
    }
    if (effect->chance.is_given) {
        float chance = rp_evaluate(scope, &effect->chance);
        if (rp_random_fraction(scope->generator) >= chance) {
            return "refused by chance";
        }
    }
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        values[index] = rp_evaluate(scope, &effect->modifiers[index].value);
    }
    rp_begin_execution(&work->execution, scope, work->draft, work->draft->cause);
    return NULL;
}

static const char *evaluate(applying *work, const rp_application *application) {
    rp_scope scope = rp_effect_scope(work->stage, work->target, work->draft);
    if (application->source_at_launch != NULL) {
        scope.source.state = application->source_at_launch;
    }
    const char *refusal = compute(work, &scope);
    work->execution.source_at_launch = application->source_at_launch;
    if (scope.lacks_caller) {
        rp_fault(work->stage, work->target,
                 "the effect \"%s\" was refused: it needs the caller value \"%s\"",
                 work->effect->name,
                 work->stage->rules->caller_names.list.items[scope.missing_caller].text);
        return "refused: a caller value is missing";
    }
    return refusal;
}

static const char *check_relays(const applying *work) {
    if (rp_attribute_set_is_empty(&work->effect->relayed)) {
        return NULL;
    }
    const rp_attribute *attribute =
        rp_relay_cycle(work->stage, work->effect, work->draft->source, work->target->id);
    if (attribute == NULL) {
        return NULL;
    }
    rp_fault(work->stage, work->target,
             "the effect \"%s\" was refused: live values would form a cycle through source.%s",
             work->effect->name, attribute->name);
    return "refused: live values would form a cycle";
}

static void apply_follow_ups(const applying *work, rp_ids effects, uint32_t salt) {
    if (effects.count > 0) {
        rp_application next = rp_follow_up(work->stage->rules, work->draft);
        next.source_at_launch = work->execution.source_at_launch;
        rp_apply_each(work->stage, work->target, effects, next,
                      rp_hash_pair(work->draft->cause, salt));
    }
}

static const char *overflow(const applying *work) {
    const rp_stacking *stacking = &work->effect->stacking;
    const rp_active_effect *stack = find_stack(work);
    if (stack == NULL || stack->stacks < stacking->limit) {
        return NULL;
    }
    uint32_t serial = stack->serial;
    apply_follow_ups(work, stacking->overflow, RP_SALT_OVERFLOW);
    if (!stacking->denies_overflow) {
        return NULL;
    }
    if (stacking->clears_on_overflow) {
        rp_remove_stacks(work->stage, work->target, serial, RP_NEVER);
    }
    return "refused: its stack is full";
}

// With `will_remove`, the effects that this one is about to remove do not count.
static const char *check_room(const applying *work, bool will_remove) {
    const rp_rules *rules = work->stage->rules;
    if (work->effect->lifetime == RP_EFFECT_INSTANT || find_stack(work) != NULL) {
        return NULL;
    }
    const rp_query *removes = will_remove ? work->effect->removes_effects : NULL;
    uint32_t count = 0;
    RP_EACH_EFFECT (active, work->target->state) {
        count +=
            !rp_filter_picks(rules, removes, rules->effects[active->effect].asset_and_granted_tags);
    }
    if (count < RP_MAX_ACTIVE_EFFECTS &&
        rp_has_room_to_grant(work->target->state, work->effect->granted_abilities)) {
        return NULL;
    }
    rp_fault(work->stage, work->target,
             "the effect \"%s\" was refused: an actor may have %d effects and %d abilities",
             work->effect->name, RP_MAX_ACTIVE_EFFECTS, RP_MAX_GRANTED);
    return "refused: the target has no room";
}

// A further application brings its own source, level and values for the whole stack.
static void add_to_stack(applying *work, rp_active_effect *stack) {
    const rp_stacking *stacking = &work->effect->stacking;
    rp_active_effect *next = work->draft;
    next->serial = stack->serial;
    next->stacks = (uint16_t)rp_min_u32(stack->stacks + 1U, stacking->limit);
    next->is_on = stack->is_on;
    next->onset = stack->onset;
    next->onset_cause = stack->onset_cause;
    if (!stacking->refreshes_duration) {
        next->expires = stack->expires;
    }
    if (!stacking->resets_period) {
        next->next_execution = stack->next_execution;
        next->executions = stack->executions;
        next->period_start = stack->period_start;
        next->period_seconds = stack->period_seconds;
    }
    if (stack->words != next->words) {
        rp_state_erase(work->target->state, RP_SECTION_EFFECTS, stack, stack->words);
        stack = rp_state_insert(work->stage->pool, &work->target->state, RP_SECTION_EFFECTS, stack,
                                next->words);
    }
    memcpy(stack, next, next->words * sizeof(uint32_t));
    work->executes = next->is_on && stacking->resets_period;
}

static void add_instance(applying *work) {
    rp_active_effect *active = work->draft;
    active->serial = rp_new_serial(work->target);
    memcpy(rp_append(work->stage, work->target, RP_SECTION_EFFECTS, active->words), active,
           active->words * sizeof(uint32_t));
    rp_reserve_grants(work->stage, work->target, work->effect->granted_abilities, active->cause);
    work->executes = rp_wants_to_be_on(work->target->state, work->stage->rules, active);
    if (work->executes) {
        rp_switch_on(work->stage, work->target, active->serial);
    }
}

// Returns whether the effect came on.
static bool make_lasting(applying *work) {
    rp_active_effect *stack = find_stack(work);
    if (stack != NULL) {
        add_to_stack(work, stack);
    } else {
        add_instance(work);
    }
    bool has_come_on = stack == NULL && work->executes;
    work->executes &= work->effect->is_periodic && work->effect->executes_on_apply;
    rp_mark_shaped(work->target, work->effect);
    rp_actor *source = rp_stage_find(work->stage, work->draft->source);
    if (work->effect->follows_source && source != NULL && source != work->target) {
        source->is_followed = true;
        work->target->follows_others = true;
    }
    return has_come_on;
}

static const char *remove_others(const applying *work) {
    if (work->effect->removes_effects == NULL) {
        return NULL;
    }
    const rp_active_effect *stack = find_stack(work);
    rp_remove_picked(work->stage, work->target, work->effect->removes_effects, RP_NEVER,
                     stack != NULL ? stack->serial : 0);
    return check_room(work, false);
}

// Returns whether the effect came on, which an instant one does for that instant.
static bool come_on(applying *work) {
    if (work->effect->lifetime != RP_EFFECT_INSTANT) {
        return make_lasting(work);
    }
    work->executes = rp_wants_to_be_on(work->target->state, work->stage->rules, work->draft);
    return work->executes;
}

static void conclude(const applying *work, bool has_come_on) {
    const rp_effect *effect = work->effect;
    if (has_come_on) {
        rp_cancel_picked(work->stage, work->target, effect->cancels_abilities, 0);
    }
    if (work->executes) {
        rp_conclude_execution(work->stage, work->target, &work->execution);
    } else if (effect->lifetime != RP_EFFECT_INSTANT && !effect->is_periodic) {
        rp_send_effect_events(work->stage, work->target, &work->execution);
    }
}

static const char *take_effect(applying *work) {
    rp_stage *stage = work->stage;
    rp_hold_limits(work->target);
    const char *refusal = remove_others(work);
    if (refusal != NULL) {
        rp_release_limits(stage, work->target);
        return refusal;
    }
    rp_trace(stage, RP_NOTICE_EFFECT, work->target, work->draft->effect, "applied");
    bool has_come_on = come_on(work);
    if (work->executes) {
        rp_change_bases(stage, work->target, &work->execution);
    }
    rp_ids rest = work->effect->on_apply;
    uint32_t early =
        work->effect->removes_effects != NULL ? rp_count_successors(stage->rules, rest) : 0;
    if (early == 0) {
        rp_release_limits(stage, work->target);
        conclude(work, has_come_on);
    } else {
        rp_refresh_attributes(stage, work->target);
        conclude(work, has_come_on);
        apply_follow_ups(work, (rp_ids){rest.items, early}, RP_SALT_ON_APPLY + 1);
        rp_release_limits(stage, work->target);
        rest = (rp_ids){rest.items + early, rest.count - early};
    }
    apply_follow_ups(work, rest, RP_SALT_ON_APPLY);
    return NULL;
}

rp_outcome rp_effect_apply(rp_stage *stage, rp_actor *target, const rp_application *application) {
    rp_effect_copy copy;
    applying work;
    work.draft = &copy.active;
    work.stage = stage;
    work.target = target;
    work.effect = &stage->rules->effects[application->effect];
    if (rp_actor_is_beyond_reach(stage, target, application->source) ||
        !rp_chain_extend(stage, target, "effect", work.effect->name)) {
        return (rp_outcome){0};
    }
    draft(&work, application);
    const char *refusal = evaluate(&work, application);
    refusal = refusal != NULL ? refusal : check_relays(&work);
    refusal = refusal != NULL ? refusal : overflow(&work);
    refusal = refusal != NULL ? refusal : check_room(&work, true);
    refusal = refusal != NULL ? refusal : take_effect(&work);
    if (refusal != NULL) {
        rp_trace(stage, RP_NOTICE_EFFECT, target, application->effect, refusal);
    }
    rp_chain_leave(stage);
    return (rp_outcome){.was_applied = refusal == NULL, .serial = copy.active.serial};
}

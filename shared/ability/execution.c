// What an instant effect does, and a periodic one each time: it changes base values for good.
#include "ability/runtime.h"
#include "base/scalar.h"

// Periods are at least a millisecond, so this many keep up at any tick rate and time scale.
enum { MAX_EXECUTIONS_IN_TICK = 1000 * RP_MAX_TIME_SCALE / RP_MIN_TICK_RATE + 1 };

void rp_begin_execution(rp_execution *execution, rp_scope *scope, const rp_active_effect *copy,
                        uint32_t cause) {
    const rp_effect *effect = &scope->stage->rules->effects[copy->effect];
    execution->copy = copy;
    execution->source_at_launch = NULL;
    execution->cause = cause;
    execution->meta_count = 0;
    for (uint32_t index = 0; index < effect->event_count; index++) {
        execution->event_magnitudes[index] = rp_evaluate(scope, &effect->events[index].magnitude);
    }
}

static float executed(rp_modifier_op op, float base, float value) {
    switch (op) {
    case RP_OP_MULTIPLY:
    case RP_OP_COMPOUND:
        return rp_finite(base * value);
    case RP_OP_DIVIDE:
        return value != 0 ? rp_finite(base / value) : base;
    case RP_OP_OVERRIDE:
        return value;
    default:
        return rp_finite(base + value);
    }
}

static float *meta_total(rp_execution *execution, uint16_t attribute) {
    uint32_t index = 0;
    while (index < execution->meta_count && execution->metas[index].attribute != attribute) {
        index++;
    }
    if (index == execution->meta_count) {
        execution->metas[execution->meta_count++] = (rp_base_value){.attribute = attribute};
    }
    return &execution->metas[index].base;
}

void rp_change_base(rp_stage *stage, rp_actor *actor, const rp_modifier *modifier, float value,
                    rp_actor_id source) {
    float before = rp_state_attribute(actor->state, stage->rules, modifier->attribute)->base;
    float after = executed(modifier->op, before, value);
    if (after != before) {
        rp_set_base(stage, actor, modifier->attribute, after);
    }
    if (after < before && source != actor->id) {
        rp_notify(stage, &(rp_notice){.kind = RP_NOTICE_LOWERED,
                                      .actor = actor->id,
                                      .source = source,
                                      .subject = modifier->attribute});
    }
}

void rp_change_bases(rp_stage *stage, rp_actor *actor, rp_execution *execution) {
    const rp_active_effect *copy = execution->copy;
    const rp_effect *effect = &stage->rules->effects[copy->effect];
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        const rp_modifier *modifier = &effect->modifiers[index];
        float value = rp_stacked_value(effect, modifier->op, copy->values[index], copy->stacks);
        if (stage->rules->attributes[modifier->attribute].is_meta) {
            float *total = meta_total(execution, modifier->attribute);
            *total = executed(modifier->op, *total, value);
        } else {
            rp_change_base(stage, actor, modifier, value, copy->source);
        }
    }
}

static void announce_cues(rp_stage *stage, const rp_actor *actor, const rp_execution *execution) {
    const rp_active_effect *copy = execution->copy;
    const rp_effect *effect = &stage->rules->effects[copy->effect];
    for (uint32_t index = 0; index < effect->cues.count; index++) {
        rp_notice cue = {.kind = RP_NOTICE_CUE_EXECUTED,
                         .actor = actor->id,
                         .source = copy->source,
                         .subject = effect->cues.items[index],
                         .cause = rp_hash_pair(execution->cause, RP_SALT_CUE + index),
                         .level = copy->level};
        if (effect->modifier_count > 0) {
            cue.magnitude =
                rp_stacked_value(effect, effect->modifiers[0].op, copy->values[0], copy->stacks);
        }
        rp_notify(stage, &cue);
    }
}

void rp_pass_on_meta(rp_stage *stage, rp_actor *actor, const rp_application *origin,
                     rp_base_value meta) {
    const rp_rules *rules = stage->rules;
    float amount = rp_limited(actor->state, rules, meta.attribute, meta.base);
    if (meta.base == 0 || amount == 0) {
        return;
    }
    rp_caller_value caller = {.name = RP_CALLER_AMOUNT, .value = amount};
    rp_application application = {
        .source = origin->source,
        .source_at_launch = origin->source_at_launch,
        .level = origin->level,
        .callers = &caller,
        .caller_count = 1,
        .cause = rp_hash_pair(origin->cause, RP_SALT_ON_CHANGE + meta.attribute)};
    rp_apply_each(stage, actor, rules->attributes[meta.attribute].on_change, application,
                  application.cause);
    if (rules->attributes[meta.attribute].is_taken_up) {
        rules->take_up(stage, actor, meta.attribute, &application);
    }
}

void rp_send_effect_events(rp_stage *stage, rp_actor *actor, const rp_execution *execution) {
    const rp_effect *effect = &stage->rules->effects[execution->copy->effect];
    rp_actor_id source = execution->copy->source;
    for (uint32_t index = 0; index < effect->event_count; index++) {
        bool goes_to_source = effect->events[index].goes_to_source;
        rp_game_event event = {.tag = effect->events[index].tag,
                               .only_ability = RP_NONE,
                               .sender = goes_to_source ? actor->id : source,
                               .magnitude = execution->event_magnitudes[index],
                               .cause = rp_hash_pair(execution->cause, RP_SALT_EVENT + index)};
        rp_event_send(stage, goes_to_source ? source : actor->id, &event);
    }
}

void rp_conclude_execution(rp_stage *stage, rp_actor *actor, const rp_execution *execution) {
    announce_cues(stage, actor, execution);
    for (uint32_t index = 0; index < execution->meta_count; index++) {
        rp_application origin = {.source = execution->copy->source,
                                 .source_at_launch = execution->source_at_launch,
                                 .level = execution->copy->level,
                                 .cause = execution->cause};
        rp_pass_on_meta(stage, actor, &origin, execution->metas[index]);
    }
    rp_send_effect_events(stage, actor, execution);
}

void rp_schedule_execution(const rp_stage *stage, rp_active_effect *active) {
    double seconds = ((double)active->executions + 1) * active->period_seconds;
    active->next_execution =
        rp_time_after(active->period_start, rp_ticks_of(seconds, stage->tick_rate));
}

static void follow_inputs(rp_scope *scope, const rp_effect *effect, rp_active_effect *active) {
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        const rp_modifier *modifier = &effect->modifiers[index];
        if (modifier->is_live && (scope->source.state != NULL || !modifier->value.reads_source)) {
            active->values[index] = rp_evaluate(scope, &modifier->value);
        }
    }
}

static void execute(rp_stage *stage, rp_actor *actor, rp_active_effect *active) {
    rp_scope scope = rp_effect_scope(stage, actor, active);
    follow_inputs(&scope, &stage->rules->effects[active->effect], active);
    rp_effect_copy copy;
    rp_copy_effect(&copy, active);
    rp_execution execution;
    rp_begin_execution(&execution, &scope, &copy.active,
                       rp_hash_pair(active->cause + RP_SALT_EXECUTION, active->executions));
    rp_trace(stage, RP_NOTICE_EFFECT, actor, active->effect, "executed");
    rp_chain_enter(stage);
    stage->is_repeating = true;
    rp_change_bases(stage, actor, &execution);
    rp_settle(stage, actor);
    rp_conclude_execution(stage, actor, &execution);
    stage->is_repeating = false;
    rp_chain_leave(stage);
}

static rp_active_effect *first_due(const rp_state *state, uint32_t from_serial, uint32_t now) {
    RP_EACH_EFFECT (active, state) {
        if (active->next_execution <= now && active->next_execution <= active->expires &&
            active->serial >= from_serial) {
            return active;
        }
    }
    return NULL;
}

void rp_run_due_executions(rp_stage *stage, rp_actor *actor, uint32_t now) {
    uint32_t serial = 0;
    uint32_t repeats = 0;
    for (rp_active_effect *active; (active = first_due(actor->state, serial, now)) != NULL;) {
        repeats = active->serial == serial ? repeats + 1 : 0;
        serial = active->serial + (repeats == MAX_EXECUTIONS_IN_TICK);
        active->executions++;
        rp_schedule_execution(stage, active);
        if (active->is_on) {
            execute(stage, actor, active);
        }
    }
}

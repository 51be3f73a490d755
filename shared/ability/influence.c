#include "ability/influence.h"

#include "ability/passes.h"
#include "ability/runtime.h"

rp_expression rp_compile_effect_value(rp_compiler *compiler, const rp_value *value,
                                      float fallback) {
    rp_ability *ability = compiler->ability;
    rp_setting setting = compiler->setting;
    rp_names locals = compiler->locals;
    compiler->ability = NULL;
    compiler->setting = RP_IN_EFFECT;
    compiler->locals = (rp_names){0};
    rp_expression expression = rp_compile_expression(compiler, value, fallback);
    compiler->ability = ability;
    compiler->setting = setting;
    compiler->locals = locals;
    return expression;
}

uint16_t rp_compile_caller_name(rp_compiler *compiler, const char *name) {
    return rp_declare_caller(compiler, name, (rp_place){"", 1, 1});
}

static rp_scope scope_of(rp_stage *stage, const rp_actor *target, const rp_application *influence) {
    const rp_actor *source = rp_stage_find(stage, influence->source);
    const rp_state *present = source != NULL ? source->state : NULL;
    uint32_t *generator = target != NULL && source == target
                              ? &rp_header_of(target->state)->generator
                              : &stage->generator;
    return (rp_scope){
        .stage = stage,
        .source = {influence->source,
                   influence->source_at_launch != NULL ? influence->source_at_launch : present},
        .target = target != NULL ? (rp_party){target->id, target->state} : (rp_party){0},
        .level = influence->level,
        .callers = influence->callers,
        .caller_count = influence->caller_count,
        .generator = generator,
    };
}

float rp_influence_value(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                         const rp_expression *value) {
    if (value->operation_count == 0) {
        return value->constant;
    }
    rp_scope scope = scope_of(stage, target, influence);
    return rp_evaluate(&scope, value);
}

float rp_influence_strict_value(rp_stage *stage, const rp_actor *target,
                                const rp_application *influence, const rp_expression *value,
                                const char *noun) {
    if (value->operation_count == 0) {
        return value->constant;
    }
    rp_scope scope = scope_of(stage, target, influence);
    float result = rp_evaluate(&scope, value);
    if (scope.lacks_caller) {
        rp_fault(stage, target, "%s needs the caller value \"%s\"", noun,
                 stage->rules->caller_names.list.items[scope.missing_caller].text);
    }
    return result;
}

bool rp_influence_source_has(rp_stage *stage, const rp_actor *target,
                             const rp_application *influence, uint16_t tag) {
    rp_operation test = {.code = RP_PUSH_HAS_TAG, .is_of_source = true, .id = tag};
    return rp_influence_value(stage, target, influence,
                              &(rp_expression){.operations = &test, .operation_count = 1}) != 0;
}

void rp_influence_add(rp_stage *stage, rp_actor *target, const rp_application *influence,
                      uint16_t attribute, float amount) {
    rp_chain_enter(stage);
    if (stage->rules->attributes[attribute].is_meta) {
        rp_pass_on_meta(stage, target, influence, (rp_base_value){attribute, amount});
    } else {
        rp_change_base(stage, target, &(rp_modifier){.attribute = attribute, .op = RP_OP_ADD},
                       amount, influence->source);
        rp_settle(stage, target);
    }
    rp_chain_leave(stage);
}

void rp_influence_apply(rp_stage *stage, rp_actor *target, const rp_application *influence,
                        rp_ids effects) {
    rp_apply_each(stage, target, effects, *influence, influence->cause);
}

void rp_influence_send(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                       uint16_t event, float magnitude) {
    if (event != RP_NONE) {
        rp_event_send(
            stage, target->id,
            &(rp_game_event){.tag = event,
                             .only_ability = RP_NONE,
                             .sender = influence->source,
                             .magnitude = magnitude,
                             .cause = rp_hash_pair(influence->cause, RP_SALT_EVENT + event)});
    }
}

void rp_influence_cue(rp_stage *stage, const rp_actor *target, const rp_application *influence,
                      uint16_t cue, float magnitude) {
    if (cue != RP_NONE) {
        rp_notify(stage, &(rp_notice){.kind = RP_NOTICE_CUE_EXECUTED,
                                      .actor = target->id,
                                      .source = influence->source,
                                      .subject = cue,
                                      .cause = rp_hash_pair(influence->cause, RP_SALT_CUE + cue),
                                      .magnitude = magnitude,
                                      .level = influence->level});
    }
}

void rp_influence_cancel(rp_stage *stage, rp_actor *target, const rp_query *filter) {
    rp_chain_enter(stage);
    rp_cancel_picked(stage, target, filter, 0);
    rp_chain_leave(stage);
}

void rp_influence_begin(rp_stage *stage) {
    rp_chain_enter(stage);
}

void rp_influence_end(rp_stage *stage) {
    rp_chain_leave(stage);
}

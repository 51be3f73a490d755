#include "ability/runtime.h"
#include "base/scalar.h"

static rp_party party_of(const rp_stage *stage, rp_actor_id id) {
    const rp_actor *actor = rp_stage_find(stage, id);
    return (rp_party){.id = id, .state = actor != NULL ? actor->state : NULL};
}

rp_scope rp_effect_scope(rp_stage *stage, const rp_actor *target, const rp_active_effect *active) {
    const rp_effect *effect = &stage->rules->effects[active->effect];
    bool is_own = active->source == target->id;
    return (rp_scope){
        .stage = stage,
        .source = party_of(stage, active->source),
        .target = {target->id, target->state},
        .level = active->level,
        .locals = active->values + effect->modifier_count,
        .callers = rp_effect_callers(effect, active),
        .caller_count = active->caller_count,
        .generator = is_own ? &rp_header_of(target->state)->generator : &stage->generator,
    };
}

rp_scope rp_ability_scope(rp_stage *stage, const rp_actor *owner, const rp_ability *ability,
                          float level, rp_occasion occasion) {
    rp_party source = {owner->id, owner->state};
    return (rp_scope){
        .stage = stage,
        .source = source,
        .target = occasion.target != 0 ? party_of(stage, occasion.target) : source,
        .level = level,
        .occasion = occasion,
        .generator =
            ability->is_server_only ? &stage->generator : &rp_header_of(owner->state)->generator,
    };
}

rp_scope rp_frame_scope(rp_stage *stage, const rp_actor *owner, const rp_frame *frame) {
    const rp_ability *ability = &stage->rules->abilities[frame->ability];
    rp_scope scope = rp_ability_scope(stage, owner, ability, frame->level, frame->occasion);
    scope.frame = frame;
    scope.locals = rp_frame_locals(ability, frame);
    return scope;
}

// An actor that is gone, or of which a client is not told, reads as a new one would.
static float read_absent(const rp_stage *stage, rp_actor_id actor, const rp_operation *operation) {
    bool is_attribute = operation->code == RP_PUSH_CURRENT || operation->code == RP_PUSH_BASE;
    rp_peek what = operation->code == RP_PUSH_HAS_TAG ? RP_PEEK_TAG : RP_PEEK_STACKS;
    float value = is_attribute ? stage->rules->attributes[operation->id].initial.current : 0;
    if (stage->peek != NULL) {
        stage->peek(stage->context, actor, is_attribute ? RP_PEEK_CURRENT : what, operation->id,
                    &value);
    }
    return value;
}

static float read_actor(rp_scope *scope, const rp_operation *operation) {
    const rp_rules *rules = scope->stage->rules;
    rp_party party = operation->is_of_source ? scope->source : scope->target;
    scope->is_restless |= party.id != scope->source.id;
    if (party.state == NULL) {
        return read_absent(scope->stage, party.id, operation);
    }
    switch (operation->code) {
    case RP_PUSH_CURRENT:
        return rp_state_attribute(party.state, rules, operation->id)->current;
    case RP_PUSH_BASE:
        return rp_state_attribute(party.state, rules, operation->id)->base;
    case RP_PUSH_HAS_TAG:
        return rp_owns_tag(party.state, rules, operation->id,
                           party.id == scope->source.id ? scope->discounted : (rp_ids){0});
    default:
        return (float)rp_state_stacks(party.state, operation->id);
    }
}

static float read_caller(rp_scope *scope, uint16_t name) {
    for (uint32_t index = 0; index < scope->caller_count; index++) {
        if (scope->callers[index].name == name) {
            return scope->callers[index].value;
        }
    }
    if (!scope->lacks_caller) {
        scope->lacks_caller = true;
        scope->missing_caller = name;
    }
    return 0;
}

static float read_frame(rp_scope *scope, rp_operation_code code) {
    const rp_frame *frame = scope->frame;
    if (frame == NULL) {
        return 0;
    }
    if (code == RP_PUSH_INTERRUPTED) {
        return frame->was_interrupted;
    }
    if (code != RP_PUSH_ELAPSED) {
        return (float)(code == RP_PUSH_TIMED_OUT ? frame->has_timed_out : frame->was_cancelled);
    }
    scope->is_restless = true;
    uint32_t now = rp_clock_time(&rp_header_of(scope->source.state)->clock, scope->stage->tick);
    return (float)(now - frame->started) / (float)scope->stage->tick_rate;
}

static float term(rp_scope *scope, const rp_operation *operation) {
    switch (operation->code) {
    case RP_PUSH_NUMBER:
        return operation->number;
    case RP_PUSH_LEVEL:
        return scope->level;
    case RP_PUSH_LOCAL:
        return scope->locals[operation->id];
    case RP_PUSH_CALLER:
        return read_caller(scope, operation->id);
    case RP_PUSH_EVENT_MAGNITUDE:
        return scope->occasion.event_magnitude;
    case RP_PUSH_EVENT_IS:
        return rp_tag_matches(scope->stage->rules, (uint16_t)scope->occasion.event_tag,
                              operation->id);
    case RP_PUSH_ELAPSED:
    case RP_PUSH_TIMED_OUT:
    case RP_PUSH_CANCELLED:
    case RP_PUSH_INTERRUPTED:
        return read_frame(scope, operation->code);
    case RP_PUSH_TERM:
        scope->is_restless = true;
        return scope->stage->rules->terms[operation->id].read(scope->stage, scope->source.state);
    case RP_PUSH_RANDOM:
        scope->is_restless = true;
        return rp_random_fraction(scope->generator);
    default:
        return read_actor(scope, operation);
    }
}

static float point_on(const rp_curve *curve, float x) {
    uint32_t before = 0;
    uint32_t after = curve->point_count - 1;
    if (!(x > curve->points[before][0])) {
        return curve->points[before][1];
    }
    if (x >= curve->points[after][0]) {
        return curve->points[after][1];
    }
    while (after - before > 1) {
        uint32_t middle = (before + after) / 2;
        *(curve->points[middle][0] <= x ? &before : &after) = middle;
    }
    const float *left = curve->points[before];
    const float *right = curve->points[after];
    double fraction = ((double)x - left[0]) / ((double)right[0] - left[0]);
    return (float)(left[1] + ((double)right[1] - left[1]) * fraction);
}

static float unary(const rp_rules *rules, const rp_operation *operation, float value) {
    switch (operation->code) {
    case RP_UNARY_NEGATE:
        return -value;
    case RP_UNARY_NOT:
        return (float)(value == 0);
    case RP_UNARY_TRUTH:
        return (float)(value != 0);
    case RP_UNARY_ABS:
        return fabsf(value);
    case RP_UNARY_FLOOR:
        return floorf(value);
    default:
        return point_on(&rules->curves[operation->id], value);
    }
}

static float binary(rp_operation_code code, float left, float right) {
    switch (code) {
    case RP_BINARY_ADD:
        return left + right;
    case RP_BINARY_SUBTRACT:
        return left - right;
    case RP_BINARY_MULTIPLY:
        return left * right;
    case RP_BINARY_DIVIDE:
        return right != 0 ? left / right : 0;
    case RP_BINARY_LESS:
        return (float)(left < right);
    case RP_BINARY_LESS_OR_EQUAL:
        return (float)(left <= right);
    case RP_BINARY_GREATER:
        return (float)(left > right);
    case RP_BINARY_GREATER_OR_EQUAL:
        return (float)(left >= right);
    case RP_BINARY_EQUAL:
        return (float)(left == right);
    case RP_BINARY_UNEQUAL:
        return (float)(left != right);
    case RP_BINARY_MIN:
        return rp_min(left, right);
    case RP_BINARY_MAX:
        return rp_max(left, right);
    default:
        return rp_pow(left, right);
    }
}

// The newest value stays in `top`, and the compiler has made sure that the stack is deep enough.
// NOLINTBEGIN(clang-analyzer-core.*): the analyzer cannot know that every pop follows a push.
float rp_evaluate_operations(rp_scope *scope, const rp_expression *expression) {
    float stack[RP_MAX_EXPRESSION_DEPTH];
    uint32_t height = 0;
    float top = 0;
    for (uint32_t next = 0; next < expression->operation_count;) {
        const rp_operation *operation = &expression->operations[next++];
        if (operation->code <= RP_PUSH_RANDOM) {
            stack[height++] = top;
            top = term(scope, operation);
        } else if (operation->code <= RP_UNARY_CURVE) {
            top = unary(scope->stage->rules, operation, top);
        } else if (operation->code <= RP_BINARY_POW) {
            top = rp_finite(binary(operation->code, stack[--height], top));
        } else if (operation->code == RP_TERNARY_CLAMP) {
            height -= 2;
            top = rp_clamp(stack[height], stack[height + 1], top);
        } else if (operation->code == RP_SKIP) {
            next = operation->id;
        } else {
            next = top == 0 ? operation->id : next;
            top = stack[--height];
        }
    }
    return rp_finite(top);
}
// NOLINTEND(clang-analyzer-core.*)

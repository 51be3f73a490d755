// Base and current values. An attribute gets a record when it first differs from its initial value.
#include "ability/runtime.h"
#include "base/compiler.h"
#include "base/scalar.h"

// Baseline x86-64 has no instruction for this, and the compiler's routine is a call.
static uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0f0f0f0fU) * 0x01010101U >> 24;
}

static bool is_stored(const rp_state *state, uint16_t attribute) {
    return (rp_header_of(state)->stored[attribute / 32] >> (attribute % 32) & 1) != 0;
}

static rp_attribute_value *place_of(const rp_state *state, uint16_t attribute) {
    const uint32_t *stored = rp_header_of(state)->stored;
    uint32_t index = count_bits(stored[attribute / 32] & ((1U << (attribute % 32)) - 1));
    for (uint32_t word = 0; word < attribute / 32U; word++) {
        index += count_bits(stored[word]);
    }
    return (rp_attribute_value *)rp_section_start(state, RP_SECTION_ATTRIBUTES) + index;
}

const rp_attribute_value *rp_state_attribute(const rp_state *state, const rp_rules *rules,
                                             uint16_t attribute) {
    return is_stored(state, attribute) ? place_of(state, attribute)
                                       : &rules->attributes[attribute].initial;
}

static rp_attribute_value *writable(rp_stage *stage, rp_actor *actor, uint16_t attribute) {
    rp_attribute_value *value = place_of(actor->state, attribute);
    if (!is_stored(actor->state, attribute)) {
        value = rp_state_insert(stage->pool, &actor->state, RP_SECTION_ATTRIBUTES, value,
                                RP_WORDS_OF(rp_attribute_value));
        *value = stage->rules->attributes[attribute].initial;
        rp_header_of(actor->state)->stored[attribute / 32] |= 1U << (attribute % 32);
    }
    actor->inputs_changed = true;
    rp_touch(actor);
    return value;
}

void rp_set_base(rp_stage *stage, rp_actor *actor, uint16_t attribute, float base) {
    writable(stage, actor, attribute)->base = rp_finite(base);
    rp_attribute_set_add(&actor->stale, stage->rules->attributes[attribute].rank);
}

void rp_set_value(rp_stage *stage, rp_actor *actor, uint16_t attribute, rp_attribute_value value) {
    *writable(stage, actor, attribute) = value;
}

float rp_stacked_value(const rp_effect *effect, rp_modifier_op op, float value, uint32_t stacks) {
    if (stacks == 1 || !effect->stacking.scales) {
        return value;
    }
    switch (op) {
    case RP_OP_MULTIPLY:
    case RP_OP_DIVIDE:
        return rp_finite(1 + (value - 1) * (float)stacks);
    case RP_OP_COMPOUND:
        return rp_pow(value, (float)stacks);
    case RP_OP_OVERRIDE:
        return value;
    default:
        return rp_finite(value * (float)stacks);
    }
}

typedef struct {
    float add;
    float multiply; // this and the next two are sums of what each modifier has above 1
    float strongest_negative;
    float divide;
    float compound;
    float add_final;
    float override;
    bool is_overridden;
} aggregate;

static void gather(aggregate *sum, const rp_attribute *attribute, rp_modifier_op op, float value) {
    switch (op) {
    case RP_OP_ADD:
        sum->add += value;
        break;
    case RP_OP_MULTIPLY:
        if (value < 1 && attribute->takes_strongest_negative) {
            sum->strongest_negative = rp_min(sum->strongest_negative, value - 1);
        } else {
            sum->multiply += value - 1;
        }
        break;
    case RP_OP_DIVIDE:
        sum->divide += value - 1;
        break;
    case RP_OP_COMPOUND:
        sum->compound *= value;
        break;
    case RP_OP_ADD_FINAL:
        sum->add_final += value;
        break;
    case RP_OP_OVERRIDE:
        sum->override = value;
        sum->is_overridden = true;
        break;
    }
}

static void follow_inputs(rp_stage *stage, const rp_actor *actor, rp_active_effect *active,
                          const rp_modifier *modifier, float *value) {
    rp_scope scope = rp_effect_scope(stage, actor, active);
    if (scope.source.state != NULL || !modifier->value.reads_source) {
        *value = rp_evaluate(&scope, &modifier->value);
    }
}

static aggregate aggregate_of(rp_stage *stage, const rp_actor *actor, uint16_t id) {
    const rp_attribute *attribute = &stage->rules->attributes[id];
    aggregate sum = {.compound = 1};
    RP_EACH_EFFECT (active, actor->state) {
        const rp_effect *effect = &stage->rules->effects[active->effect];
        if (!active->is_on || !rp_attribute_set_has(&effect->shaped, attribute->rank)) {
            continue;
        }
        for (uint32_t index = 0; index < effect->modifier_count; index++) {
            const rp_modifier *modifier = &effect->modifiers[index];
            if (modifier->attribute != id) {
                continue;
            }
            if (modifier->is_live) {
                follow_inputs(stage, actor, active, modifier, &active->values[index]);
            }
            gather(&sum, attribute, modifier->op,
                   rp_stacked_value(effect, modifier->op, active->values[index], active->stacks));
        }
    }
    return sum;
}

static float shaped(const aggregate *sum, float base) {
    if (sum->is_overridden) {
        return sum->override;
    }
    float divisor = 1 + sum->divide;
    float product = (base + sum->add) * (1 + sum->multiply + sum->strongest_negative);
    return product / (divisor != 0 ? divisor : 1) * sum->compound + sum->add_final;
}

static float limit_value(const rp_state *state, const rp_rules *rules, rp_limit limit) {
    return limit.attribute == RP_NONE ? limit.number
                                      : rp_state_attribute(state, rules, limit.attribute)->current;
}

float rp_limited(const rp_state *state, const rp_rules *rules, uint16_t attribute, float value) {
    return rp_finite(rp_clamp(rp_finite(value),
                              limit_value(state, rules, rules->attributes[attribute].minimum),
                              limit_value(state, rules, rules->attributes[attribute].maximum)));
}

// While limits are held, only those that are numbers touch the base: the others may yet come back.
static void limit_base(const rp_stage *stage, const rp_actor *actor, uint16_t id,
                       rp_attribute_value *value) {
    const rp_attribute *attribute = &stage->rules->attributes[id];
    if (actor->limit_holds > 0) {
        value->base = rp_clamp(value->base, attribute->minimum.number, attribute->maximum.number);
        return;
    }
    float ceiling = limit_value(actor->state, stage->rules, attribute->maximum);
    if (attribute->keeps_ratio && ceiling != value->ceiling && value->ceiling != 0) {
        double scaled = (double)value->base * ceiling / value->ceiling;
        value->base = fabs(scaled) < FLT_MAX ? (float)scaled : ceiling;
    }
    value->ceiling = ceiling;
    value->base = rp_limited(actor->state, stage->rules, id, value->base);
}

// Returns whether a limit moved the base.
static bool recompute(rp_stage *stage, rp_actor *actor, uint16_t id) {
    const rp_attribute *attribute = &stage->rules->attributes[id];
    rp_attribute_value before = *rp_state_attribute(actor->state, stage->rules, id);
    rp_attribute_value after = before;
    limit_base(stage, actor, id, &after);
    if (after.base != before.base) {
        writable(stage, actor, id)->base = after.base;
    }
    aggregate sum = aggregate_of(stage, actor, id);
    after.current = rp_limited(actor->state, stage->rules, id, shaped(&sum, after.base));
    if (after.current != before.current || after.ceiling != before.ceiling) {
        *writable(stage, actor, id) = after;
        rp_attribute_set_join(&actor->stale, &attribute->limited);
    }
    return after.base != before.base;
}

// In order of rank, so an attribute that becomes stale on the way is still ahead.
static bool recompute_stale(rp_stage *stage, rp_actor *actor) {
    const rp_rules *rules = stage->rules;
    bool has_moved_base = false;
    for (uint32_t word = 0; word < RP_COUNT_OF(actor->stale.words); word++) {
        for (uint64_t done = 0, left; (left = actor->stale.words[word] & ~done) != 0;) {
            uint32_t bit = rp_lowest_bit(left);
            done |= UINT64_C(1) << bit;
            uint16_t id = rules->attributes_by_rank[word * 64 + bit];
            has_moved_base |= !rules->attributes[id].is_meta && recompute(stage, actor, id);
        }
    }
    return has_moved_base;
}

static bool mark_live(const rp_rules *rules, rp_actor *actor) {
    rp_attribute_set live = {0};
    RP_EACH_EFFECT (active, actor->state) {
        if (active->is_on) {
            rp_attribute_set_join(&live, &rules->effects[active->effect].shaped_live);
        }
    }
    rp_attribute_set_join(&actor->stale, &live);
    return !rp_attribute_set_is_empty(&live);
}

void rp_refresh_attributes(rp_stage *stage, rp_actor *actor) {
    bool has_live = stage->rules->has_live_modifiers && mark_live(stage->rules, actor);
    // A live value may have read a base before its limit moved it. There is no cycle, so this ends.
    uint32_t passes = 0;
    while (recompute_stale(stage, actor) && has_live && passes < RP_MAX_ATTRIBUTES) {
        passes++;
    }
    if (actor->limit_holds == 0) {
        actor->stale = (rp_attribute_set){0};
    }
}

void rp_actor_set_bases(rp_stage *stage, rp_actor *actor, const rp_base_value *values,
                        uint32_t count) {
    rp_chain_enter(stage);
    for (uint32_t index = 0; index < count; index++) {
        if (!stage->rules->attributes[values[index].attribute].is_meta) {
            rp_set_base(stage, actor, values[index].attribute, values[index].base);
            writable(stage, actor, values[index].attribute)->ceiling = 0;
        }
    }
    rp_settle(stage, actor);
    rp_chain_leave(stage);
}

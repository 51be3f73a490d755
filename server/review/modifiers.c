// Finds lasting modifiers on attributes that cannot carry one.
#include "review/warnings.h"

static bool has_negative_point(const rp_curve *curve) {
    for (uint32_t index = 0; index < curve->point_count; index++) {
        if (curve->points[index][1] < 0) {
            return true;
        }
    }
    return false;
}

// Attributes and callers' values are taken to be positive, so it takes a minus in the files.
static bool may_be_negative(const rp_rules *rules, const rp_expression *value) {
    for (uint32_t index = 0; index < value->operation_count; index++) {
        const rp_operation *operation = &value->operations[index];
        if (operation->code == RP_UNARY_NEGATE || operation->code == RP_BINARY_SUBTRACT ||
            (operation->code == RP_PUSH_NUMBER && operation->number < 0) ||
            (operation->code == RP_UNARY_CURVE &&
             has_negative_point(&rules->curves[operation->id]))) {
            return true;
        }
    }
    return value->operation_count == 0 && value->constant < 0;
}

static bool lowers(const rp_rules *rules, const rp_modifier *modifier) {
    bool is_constant = modifier->value.operation_count == 0;
    switch (modifier->op) {
    case RP_OP_ADD:
    case RP_OP_ADD_FINAL:
        return may_be_negative(rules, &modifier->value);
    case RP_OP_MULTIPLY:
    case RP_OP_COMPOUND:
        return is_constant && modifier->value.constant < 1;
    case RP_OP_DIVIDE:
        return is_constant && modifier->value.constant > 1;
    default:
        return false;
    }
}

static bool executes(const rp_effect *effect) {
    return effect->lifetime == RP_EFFECT_INSTANT || effect->is_periodic;
}

// For each attribute, the name of an effect or an ability that lowers its base.
static void find_spenders(const rp_rules *rules, const char **spenders) {
    for (uint32_t id = rules->effect_count; id-- > 0;) {
        const rp_effect *effect = &rules->effects[id];
        for (uint32_t index = 0; index < effect->modifier_count && executes(effect); index++) {
            if (lowers(rules, &effect->modifiers[index])) {
                spenders[effect->modifiers[index].attribute] = effect->name;
            }
        }
    }
    for (uint32_t id = rules->ability_count; id-- > 0;) {
        const rp_ability *ability = &rules->abilities[id];
        for (uint32_t index = 0; index < ability->cost_count; index++) {
            spenders[ability->costs[index].attribute] = ability->name;
        }
    }
}

void rp_review_modifiers(const rp_rules *rules, rp_report *report) {
    const char *spenders[RP_MAX_ATTRIBUTES] = {0};
    find_spenders(rules, spenders);
    for (uint32_t id = 0; id < rules->effect_count; id++) {
        const rp_effect *effect = &rules->effects[id];
        for (uint32_t index = 0; index < effect->modifier_count && !executes(effect); index++) {
            const rp_modifier *modifier = &effect->modifiers[index];
            const rp_attribute *attribute = &rules->attributes[modifier->attribute];
            if (attribute->is_meta) {
                rp_report_warning(report, modifier->place,
                                  "a lasting modifier on the meta attribute \"%s\" is ignored: "
                                  "make the effect instant, or give it a \"period\"",
                                  attribute->name);
            } else if (spenders[modifier->attribute] != NULL) {
                rp_report_warning(report, modifier->place,
                                  "a lasting modifier on \"%s\", whose base \"%s\" lowers: buff "
                                  "its maximum instead",
                                  attribute->name, spenders[modifier->attribute]);
            }
        }
    }
}

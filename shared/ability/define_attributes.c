// Compiles attributes, and finds the order in which their values can be computed.
#include "ability/passes.h"

#include <stdlib.h>

const rp_shape rp_attribute_shape = {"attribute",
                                     RP_WORDS("base", "min", "max", "on_max_change", "negatives",
                                              "meta", "on_change", "visibility")};

static rp_limit limit_of(rp_compiler *compiler, const rp_value *value, float fallback) {
    if (rp_value_is(value, RP_VALUE_TEXT)) {
        return (rp_limit){rp_compile_attribute_name(compiler, value), fallback};
    }
    return (rp_limit){RP_NONE,
                      rp_expect_number(compiler->report, value, -FLT_MAX, FLT_MAX, fallback)};
}

static void define_attribute(rp_compiler *compiler, rp_attribute *attribute,
                             const rp_value *given) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, given, &rp_attribute_shape);
    const rp_value *on_change = rp_value_member(given, "on_change");
    *attribute = (rp_attribute){.name = given->key, .place = given->key_place};
    attribute->initial.base =
        rp_expect_number(report, rp_value_member(given, "base"), -FLT_MAX, FLT_MAX, 0);
    attribute->minimum = limit_of(compiler, rp_value_member(given, "min"), -FLT_MAX);
    attribute->maximum = limit_of(compiler, rp_value_member(given, "max"), FLT_MAX);
    attribute->keeps_ratio = rp_expect_choice(report, rp_value_member(given, "on_max_change"),
                                              RP_WORDS("clamp", "keep_ratio"), 0) == 1;
    attribute->takes_strongest_negative =
        rp_expect_choice(report, rp_value_member(given, "negatives"), RP_WORDS("sum", "strongest"),
                         0) == 1;
    attribute->is_meta = rp_expect_flag(report, rp_value_member(given, "meta"), false);
    attribute->on_change = rp_compile_effect_names(compiler, on_change);
    attribute->visibility =
        rp_compile_visibility(compiler, rp_value_member(given, "visibility"), RP_SEEN_BY_OWNER);
    if (on_change != NULL && !attribute->is_meta) {
        rp_report_error(
            report, on_change->key_place,
            "\"on_change\" needs \"meta\": true; to react to %s, use a \"when\" trigger",
            attribute->name);
    }
}

static int compare_keys(const void *first, const void *second) {
    return rp_name_compare((*(const rp_value *const *)first)->key,
                           (*(const rp_value *const *)second)->key);
}

void rp_define_attributes(rp_compiler *compiler) {
    rp_rules *rules = compiler->rules;
    const rp_value *all = rp_content_attributes(compiler->content);
    const rp_value *sorted[RP_MAX_ATTRIBUTES];
    uint32_t count = 0;
    RP_EACH_VALUE (given, all) {
        if (count == RP_MAX_ATTRIBUTES) {
            rp_report_error(compiler->report, given->key_place,
                            "too many attributes: a game may have at most %d", RP_MAX_ATTRIBUTES);
            break;
        }
        sorted[count++] = given;
    }
    qsort(sorted, count, sizeof(const rp_value *), compare_keys);
    for (uint32_t id = 0; id < count; id++) {
        rp_names_add(&rules->attribute_names, sorted[id]->key);
    }
    rules->attribute_count = count;
    rules->attributes = RP_ARENA_NEW(compiler->arena, rp_attribute, count);
    for (uint32_t id = 0; id < count; id++) {
        define_attribute(compiler, &rules->attributes[id], sorted[id]);
    }
}

typedef enum { UNSEEN, ON_PATH, RANKED } progress;

typedef struct {
    rp_compiler *compiler;
    // Where one attribute comes to read another, or NULL.
    const rp_place *reads[RP_MAX_ATTRIBUTES][RP_MAX_ATTRIBUTES];
    progress progress[RP_MAX_ATTRIBUTES];
    uint16_t path[RP_MAX_ATTRIBUTES];
    uint32_t path_length;
    uint16_t ranked_count;
} graph;

static void link_limits(graph *links, uint16_t reader, const rp_attribute *limited,
                        const rp_place *place) {
    if (limited->minimum.attribute != RP_NONE) {
        links->reads[reader][limited->minimum.attribute] = place;
    }
    if (limited->maximum.attribute != RP_NONE) {
        links->reads[reader][limited->maximum.attribute] = place;
    }
}

// Whether this is a cycle depends on who the source is; see relays.c.
static bool is_relay(const rp_modifier *modifier, const rp_operation *operation) {
    return operation->code == RP_PUSH_CURRENT && operation->is_of_source &&
           operation->id == modifier->attribute;
}

static bool has_relay(const rp_modifier *modifier) {
    for (uint32_t index = 0; index < modifier->value.operation_count; index++) {
        if (is_relay(modifier, &modifier->value.operations[index])) {
            return true;
        }
    }
    return false;
}

// A base value depends on nothing but its limits. The source's other attributes count too: it may
// be the target.
static void link_live_modifier(graph *links, const rp_modifier *modifier) {
    const rp_attribute *attributes = links->compiler->rules->attributes;
    for (uint32_t index = 0; index < modifier->value.operation_count; index++) {
        const rp_operation *operation = &modifier->value.operations[index];
        if (operation->code == RP_PUSH_CURRENT && !is_relay(modifier, operation)) {
            links->reads[modifier->attribute][operation->id] = &modifier->place;
        } else if (operation->code == RP_PUSH_BASE) {
            link_limits(links, modifier->attribute, &attributes[operation->id], &modifier->place);
        }
    }
}

static void report_cycle(const graph *links, uint16_t again, rp_place place) {
    const rp_attribute *attributes = links->compiler->rules->attributes;
    const char *cycle = attributes[again].name;
    for (uint32_t step = links->path_length; step-- > 0;) {
        cycle = rp_arena_format(links->compiler->arena, "%s -> %s",
                                attributes[links->path[step]].name, cycle);
        if (links->path[step] == again) {
            break;
        }
    }
    rp_report_error(links->compiler->report, place, "live values or limits form a cycle: %s",
                    cycle);
}

static void rank(graph *links, uint16_t attribute) {
    rp_rules *rules = links->compiler->rules;
    links->progress[attribute] = ON_PATH;
    links->path[links->path_length++] = attribute;
    for (uint32_t read = 0; read < rules->attribute_count; read++) {
        const rp_place *place = links->reads[attribute][read];
        if (place != NULL && links->progress[read] == ON_PATH) {
            report_cycle(links, (uint16_t)read, *place);
        } else if (place != NULL && links->progress[read] == UNSEEN) {
            rank(links, (uint16_t)read);
        }
    }
    links->path_length--;
    links->progress[attribute] = RANKED;
    rules->attributes[attribute].rank = links->ranked_count;
    rules->attributes_by_rank[links->ranked_count++] = attribute;
}

static float initial_limit(rp_rules *rules, rp_limit limit, uint16_t limited_rank) {
    if (limit.attribute == RP_NONE) {
        return limit.number;
    }
    rp_attribute_set_add(&rules->attributes[limit.attribute].limited, limited_rank);
    return rules->attributes[limit.attribute].initial.current;
}

static void settle_initial_values(rp_rules *rules) {
    for (uint32_t order = 0; order < rules->attribute_count; order++) {
        rp_attribute *attribute = &rules->attributes[rules->attributes_by_rank[order]];
        float minimum = initial_limit(rules, attribute->minimum, attribute->rank);
        float maximum = initial_limit(rules, attribute->maximum, attribute->rank);
        float value = rp_finite(rp_clamp(attribute->initial.base, minimum, maximum));
        attribute->initial = attribute->is_meta ? (rp_attribute_value){0}
                                                : (rp_attribute_value){value, value, maximum};
    }
}

static bool shapes_current_value(const rp_rules *rules, const rp_effect *effect,
                                 const rp_modifier *modifier) {
    return effect->lifetime != RP_EFFECT_INSTANT && !effect->is_periodic &&
           !rules->attributes[modifier->attribute].is_meta;
}

static void note_shaped_attributes(rp_rules *rules, rp_effect *effect) {
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        const rp_modifier *modifier = &effect->modifiers[index];
        if (!shapes_current_value(rules, effect, modifier)) {
            continue;
        }
        uint16_t order = rules->attributes[modifier->attribute].rank;
        rp_attribute_set_add(&effect->shaped, order);
        if (modifier->is_live) {
            rp_attribute_set_add(&effect->shaped_live, order);
            rules->has_live_modifiers = true;
            effect->follows_source |= modifier->value.reads_source;
        }
        if (modifier->is_live && has_relay(modifier)) {
            rp_attribute_set_add(&effect->relayed, order);
        }
    }
}

static void link_effect(graph *links, const rp_effect *effect) {
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        const rp_modifier *modifier = &effect->modifiers[index];
        if (modifier->is_live && shapes_current_value(links->compiler->rules, effect, modifier)) {
            link_live_modifier(links, modifier);
        }
    }
}

void rp_rank_attributes(rp_compiler *compiler) {
    rp_rules *rules = compiler->rules;
    graph *links = rp_allocate(1, sizeof *links);
    links->compiler = compiler;
    for (uint32_t id = 0; id < rules->attribute_count; id++) {
        link_limits(links, (uint16_t)id, &rules->attributes[id], &rules->attributes[id].place);
    }
    for (uint32_t id = 0; id < rules->effect_count; id++) {
        link_effect(links, &rules->effects[id]);
    }
    for (uint32_t id = 0; id < rules->attribute_count; id++) {
        if (links->progress[id] == UNSEEN) {
            rank(links, (uint16_t)id);
        }
    }
    rp_free(links);
    settle_initial_values(rules);
    for (uint32_t id = 0; id < rules->effect_count; id++) {
        note_shaped_attributes(rules, &rules->effects[id]);
    }
}

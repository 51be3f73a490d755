// What assets say about one another: names, lists of names, queries and filters.
#include "ability/passes.h"

const rp_shape rp_query_shape = {"query", RP_WORDS("all", "any", "none")};

typedef uint16_t name_compiler(rp_compiler *compiler, const rp_value *name, rp_mention_kind use);

static uint16_t mention(rp_compiler *compiler, uint16_t id, rp_mention_kind use, rp_place place) {
    rp_rules *rules = compiler->rules;
    if (id != RP_NONE) {
        uint16_t ability =
            compiler->ability != NULL ? (uint16_t)(compiler->ability - rules->abilities) : RP_NONE;
        *RP_LIST_PUSH(rules->mentions) =
            (rp_mention){.kind = use, .id = id, .ability = ability, .place = place};
    }
    return id;
}

static uint16_t resolve(rp_compiler *compiler, const rp_value *name, const rp_names *names,
                        const char *noun) {
    if (!rp_expect_kind(compiler->report, name, RP_VALUE_TEXT)) {
        return RP_NONE;
    }
    return (uint16_t)rp_names_resolve(names, name->text, noun, name->place, compiler->report);
}

static uint16_t resolve_asset(rp_compiler *compiler, const rp_value *name, const rp_names *names,
                              const rp_names *abstract_names, const char *noun) {
    if (rp_value_is(name, RP_VALUE_TEXT) &&
        rp_names_find(abstract_names, name->text) != RP_NO_NAME) {
        rp_report_error(compiler->report, name->place,
                        "the %s \"%s\" is abstract: it can only be extended", noun, name->text);
        return RP_NONE;
    }
    return resolve(compiler, name, names, noun);
}

uint16_t rp_compile_tag(rp_compiler *compiler, const rp_value *name, rp_mention_kind use) {
    if (resolve(compiler, name, &compiler->rules->tag_names, "tag") == RP_NONE) {
        return RP_NONE;
    }
    return mention(compiler, rp_rules_find_tag(compiler->rules, name->text), use, name->place);
}

uint16_t rp_compile_effect_name(rp_compiler *compiler, const rp_value *name, rp_mention_kind use) {
    uint16_t effect = resolve_asset(compiler, name, &compiler->rules->effect_names,
                                    &compiler->abstract_effects, "effect");
    return effect == RP_NONE ? RP_NONE : mention(compiler, effect, use, name->place);
}

uint16_t rp_compile_ability_name(rp_compiler *compiler, const rp_value *name, rp_mention_kind use) {
    uint16_t ability = resolve_asset(compiler, name, &compiler->rules->ability_names,
                                     &compiler->abstract_abilities, "ability");
    return ability == RP_NONE ? RP_NONE : mention(compiler, ability, use, name->place);
}

uint16_t rp_compile_attribute_name(rp_compiler *compiler, const rp_value *name) {
    return resolve(compiler, name, &compiler->rules->attribute_names, "attribute");
}

rp_value rp_key_as_text(const rp_value *member) {
    return (rp_value){.kind = RP_VALUE_TEXT, .text = member->key, .place = member->key_place};
}

static rp_ids compile_names(rp_compiler *compiler, const rp_value *list, name_compiler *compile,
                            rp_mention_kind use) {
    list = rp_expect_list(compiler->report, list);
    if (list == NULL) {
        return (rp_ids){0};
    }
    uint16_t *ids = RP_ARENA_NEW(compiler->arena, uint16_t, list->count);
    uint32_t count = 0;
    RP_EACH_VALUE (name, list) {
        uint16_t id = compile(compiler, name, use);
        if (id != RP_NONE) {
            ids[count++] = id;
        }
    }
    return (rp_ids){.items = ids, .count = count};
}

rp_ids rp_compile_tags(rp_compiler *compiler, const rp_value *list, rp_mention_kind use) {
    return compile_names(compiler, list, rp_compile_tag, use);
}

rp_ids rp_compile_effect_names(rp_compiler *compiler, const rp_value *list) {
    return compile_names(compiler, list, rp_compile_effect_name, RP_MENTION_EFFECT_APPLIED);
}

rp_ids rp_compile_ability_names(rp_compiler *compiler, const rp_value *list) {
    return compile_names(compiler, list, rp_compile_ability_name, RP_MENTION_ABILITY_GRANTED);
}

static rp_query query_of(rp_compiler *compiler, const rp_value *value, rp_mention_kind use);

static rp_query part_of(rp_compiler *compiler, const rp_value *list, rp_query_kind kind,
                        rp_mention_kind use) {
    rp_query part = {.kind = kind};
    if (!rp_expect_kind(compiler->report, list, RP_VALUE_LIST)) {
        return part;
    }
    if (list->count == 0) {
        rp_report_error(compiler->report, list->place,
                        "a query or a part of one is empty: name a tag, or leave it out");
    }
    bool is_optional = kind == RP_QUERY_NONE || (kind == RP_QUERY_ANY && list->count > 1);
    if (use == RP_MENTION_TAG_REQUIRED && is_optional) {
        use = RP_MENTION_TAG_TESTED;
    }
    rp_query *entries = RP_ARENA_NEW(compiler->arena, rp_query, list->count);
    RP_EACH_VALUE (entry, list) {
        if (entry->kind == RP_VALUE_LIST || entry->kind == RP_VALUE_OBJECT) {
            entries[part.part_count++] = query_of(compiler, entry, use);
        } else {
            uint16_t tag = rp_compile_tag(compiler, entry, use);
            entries[part.part_count] = (rp_query){.kind = RP_QUERY_TAG, .tag = tag};
            part.part_count += tag != RP_NONE;
        }
    }
    part.parts = entries;
    return part;
}

static rp_query query_of(rp_compiler *compiler, const rp_value *value, rp_mention_kind use) {
    if (value->kind != RP_VALUE_OBJECT) {
        return part_of(compiler, value, RP_QUERY_ALL, use);
    }
    uint32_t errors_before = compiler->report->error_count;
    rp_expect_shape(compiler->report, value, &rp_query_shape);
    static const rp_query_kind kinds[] = {RP_QUERY_ALL, RP_QUERY_ANY, RP_QUERY_NONE};
    rp_query *parts = RP_ARENA_NEW(compiler->arena, rp_query, RP_COUNT_OF(kinds));
    rp_query query = {.kind = RP_QUERY_ALL, .parts = parts};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        const rp_value *list = rp_value_member(value, rp_query_shape.keys[index]);
        if (list != NULL) {
            parts[query.part_count++] = part_of(compiler, list, kinds[index], use);
        }
    }
    if (query.part_count == 0 && compiler->report->error_count == errors_before) {
        rp_report_error(compiler->report, value->place,
                        "a query is empty: give \"all\", \"any\" or \"none\", or leave it out");
    }
    return query.part_count == 1 ? parts[0] : query;
}

const rp_query *rp_compile_query(rp_compiler *compiler, const rp_value *query,
                                 rp_mention_kind use) {
    if (query == NULL) {
        return NULL;
    }
    rp_query compiled = query_of(compiler, query, use);
    return rp_arena_copy(compiler->arena, &compiled, sizeof compiled);
}

const rp_query *rp_compile_filter(rp_compiler *compiler, const rp_value *filter) {
    if (!rp_value_is(filter, RP_VALUE_LIST)) {
        return rp_compile_query(compiler, filter, RP_MENTION_TAG_FILTER);
    }
    // An empty list picks nothing, which is how a child drops its parent's filter.
    if (filter->count == 0) {
        return NULL;
    }
    rp_query compiled = part_of(compiler, filter, RP_QUERY_ANY, RP_MENTION_TAG_FILTER);
    return rp_arena_copy(compiler->arena, &compiled, sizeof compiled);
}

rp_visibility rp_compile_visibility(rp_compiler *compiler, const rp_value *word,
                                    rp_visibility fallback) {
    return rp_expect_choice(compiler->report, word, RP_WORDS("owner", "team", "all"), fallback);
}

bool rp_compile_recipient(rp_compiler *compiler, const rp_value *word) {
    bool is_target = rp_expect_choice(compiler->report, word, RP_WORDS("self", "target"), 0) == 1;
    compiler->ability->uses_target |= is_target;
    return is_target;
}

uint32_t rp_count_within(rp_compiler *compiler, const rp_value *container, uint32_t limit) {
    uint32_t count = 0;
    RP_EACH_VALUE (entry, container) {
        if (count == limit) {
            rp_report_error(compiler->report, entry->key != NULL ? entry->key_place : entry->place,
                            "too many entries: %u, where the limit is %u", container->count, limit);
            break;
        }
        count++;
    }
    return count;
}

rp_caller_terms rp_compile_caller(rp_compiler *compiler, const rp_value *object) {
    object = rp_expect_object(compiler->report, object);
    uint32_t count = rp_count_within(compiler, object, RP_MAX_CALLER_VALUES);
    uint16_t *names = RP_ARENA_NEW(compiler->arena, uint16_t, count);
    rp_expression *values = RP_ARENA_NEW(compiler->arena, rp_expression, count);
    const rp_value *member = rp_value_first(object);
    for (uint32_t index = 0; index < count; index++, member = member->next) {
        names[index] = rp_declare_caller(compiler, member->key, member->key_place);
        values[index] = rp_compile_expression(compiler, member, 0);
    }
    return (rp_caller_terms){.names = names, .values = values, .count = count};
}

uint16_t rp_declare_caller(rp_compiler *compiler, const char *name, rp_place place) {
    uint32_t number = rp_names_add(&compiler->rules->caller_names, name);
    if (number == RP_MAX_CALLER_NAMES) {
        rp_report_error(compiler->report, place,
                        "too many names of caller values: a game may have at most %d",
                        RP_MAX_CALLER_NAMES);
    }
    return (uint16_t)number;
}

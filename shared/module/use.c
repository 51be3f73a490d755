#include "module/use.h"

#include "module/call.h"

#include <float.h>

static rp_expression constant(float number) {
    return (rp_expression){.constant = number, .is_given = true};
}

static float read_number(rp_report *report, const rp_module_key *key, const rp_value *value) {
    const float largest_whole = 0x1p24F;
    bool is_bounded = key->minimum != 0 || key->maximum != 0;
    float minimum = is_bounded ? key->minimum : -FLT_MAX;
    float maximum = is_bounded ? key->maximum : FLT_MAX;
    if (key->kind == RP_KEY_NUMBER) {
        return rp_expect_number(report, value, minimum, maximum, 0);
    }
    return (float)rp_expect_whole(report, value, (uint32_t)rp_clamp(minimum, 0, largest_whole),
                                  (uint32_t)rp_clamp(maximum, 0, largest_whole), 0);
}

static uint32_t read_id(rp_compiler *compiler, rp_key_kind kind, const rp_value *name) {
    static const rp_mention_kind mentions[] = {[RP_KEY_TAG] = RP_MENTION_TAG_TESTED,
                                               [RP_KEY_EVENT] = RP_MENTION_EVENT_SENT,
                                               [RP_KEY_CUE] = RP_MENTION_TAG_CUE};
    const rp_names *pawns = &rp_builder_of(compiler)->game->pawn_names;
    switch (kind) {
    case RP_KEY_EFFECT:
        return rp_module_id(kind,
                            rp_compile_effect_name(compiler, name, RP_MENTION_EFFECT_APPLIED));
    case RP_KEY_ATTRIBUTE:
        return rp_module_id(kind, rp_compile_attribute_name(compiler, name));
    case RP_KEY_PAWN:
        return rp_module_id(kind, (uint16_t)rp_expect_name(compiler->report, name, pawns, "pawn"));
    default:
        return rp_module_id(RP_KEY_TAG, rp_compile_tag(compiler, name, mentions[kind]));
    }
}

static rp_argument read_argument(rp_compiler *compiler, const rp_module_key *key,
                                 const rp_value *value) {
    rp_report *report = compiler->report;
    switch (key->kind) {
    case RP_KEY_NUMBER:
    case RP_KEY_WHOLE:
        return (rp_argument){.number = constant(read_number(report, key, value))};
    case RP_KEY_FLAG:
        return (rp_argument){.number = constant(rp_expect_flag(report, value, false) ? 1 : 0)};
    case RP_KEY_VALUE:
        return (rp_argument){.number = rp_compile_expression(compiler, value, 0)};
    case RP_KEY_TEXT:
        return (rp_argument){.text = rp_expect_text(report, value, "")};
    case RP_KEY_VECTOR:
        return (rp_argument){.vector = rp_expect_vector(report, value, (rp_vec3){0})};
    default:
        return (rp_argument){.id = read_id(compiler, (rp_key_kind)key->kind, value)};
    }
}

static rp_key_arguments read_key(rp_compiler *compiler, const rp_module_key *key,
                                 const rp_value *with) {
    const rp_value *value = (key->flags & RP_KEY_REQUIRED) != 0
                                ? rp_expect_member(compiler->report, with, key->name)
                                : rp_value_member(with, key->name);
    if (value == NULL) {
        return (rp_key_arguments){.place = with->place};
    }
    rp_argument *items = RP_ARENA_NEW(compiler->arena, rp_argument, rp_value_count(value) + 1);
    uint32_t count = 0;
    if ((key->flags & RP_KEY_LIST) == 0) {
        items[count++] = read_argument(compiler, key, value);
    } else {
        RP_EACH_VALUE (entry, rp_expect_list(compiler->report, value)) {
            items[count++] = read_argument(compiler, key, entry);
        }
    }
    return (rp_key_arguments){items, count, value->place};
}

static void read_keys(rp_compiler *compiler, rp_module_use *use, const char *title,
                      const rp_value *with) {
    const char *names[RP_MAX_MODULE_KEYS + 1] = {0};
    const rp_module_key *keys = use->part.keys;
    for (; keys != NULL && keys[use->key_count].name != NULL; use->key_count++) {
        names[use->key_count] = keys[use->key_count].name;
    }
    uint32_t earlier_errors = compiler->report->error_count;
    if (use->key_count == 0 && rp_value_count(with) > 0) {
        rp_report_error(compiler->report, with->place, "\"%s\" takes no keys", title);
    } else if (rp_expect_shape(compiler->report, with, &(rp_shape){title, names})) {
        rp_key_arguments *read = RP_ARENA_NEW(compiler->arena, rp_key_arguments, use->key_count);
        for (uint32_t index = 0; index < use->key_count; index++) {
            read[index] = read_key(compiler, &keys[index], with);
        }
        use->keys = read;
    }
    if (use->part.check != NULL && compiler->report->error_count == earlier_errors) {
        use->part.check(&rp_module_engine, &(rp_call){.use = use, .report = compiler->report});
    }
}

// Without the module nobody knows what these texts are, so `riposte check` takes each that names a
// tag or an effect as used.
static void mention_names(rp_compiler *compiler, const rp_value *value) {
    const rp_rules *rules = compiler->rules;
    if (rp_value_is(value, RP_VALUE_TEXT)) {
        if (rp_names_find(&rules->tag_names, value->text) != RP_NO_NAME) {
            read_id(compiler, RP_KEY_EVENT, value);
        }
        if (rp_names_find(&rules->effect_names, value->text) != RP_NO_NAME) {
            read_id(compiler, RP_KEY_EFFECT, value);
        }
    }
    RP_EACH_VALUE (entry, value) {
        mention_names(compiler, entry);
    }
}

static void report_unknown_part(rp_compiler *compiler, const rp_module *module, rp_part_kind kind,
                                const rp_value *name) {
    rp_names names = {0};
    for (uint32_t index = 0; rp_module_part_at(module, kind, index).table != NULL; index++) {
        rp_names_add(&names, rp_arena_format(compiler->arena, "%s.%s", module->name,
                                             rp_module_part_at(module, kind, index).name));
    }
    const char *nearest = rp_names_nearest(&names, name->text);
    if (nearest != NULL) {
        rp_report_error(compiler->report, name->place, "unknown %s \"%s\"; did you mean \"%s\"?",
                        rp_part_nouns[kind], name->text, nearest);
    } else {
        rp_report_error(compiler->report, name->place, "the module \"%s\" has no %ss", module->name,
                        rp_part_nouns[kind]);
    }
    rp_names_release(&names);
}

// NULL after an error.
static const rp_module_link *find_link(rp_compiler *compiler, const rp_value *name) {
    if (!rp_expect_kind(compiler->report, name, RP_VALUE_TEXT)) {
        return NULL;
    }
    const char *dot = strchr(name->text, '.');
    if (dot == NULL || !rp_is_module_name(dot + 1)) {
        rp_report_error(compiler->report, name->place,
                        "\"%s\" is not a part of a module: write \"MODULE.NAME\"", name->text);
        return NULL;
    }
    const char *module = rp_arena_copy(compiler->arena, name->text, (size_t)(dot - name->text));
    const rp_module_link *link = rp_module_link_find(rp_builder_of(compiler)->game, module);
    if (link == NULL) {
        rp_report_error(compiler->report, name->place,
                        "the module \"%s\" is not among the \"modules\" of " RP_GAME_FILE, module);
    }
    return link;
}

const rp_module_use *rp_module_use_compile(rp_compiler *compiler, rp_part_kind kind,
                                           const rp_value *object) {
    const rp_value *name = rp_value_member(object, "module");
    const rp_value *with = rp_expect_object(compiler->report, rp_value_member(object, "with"));
    rp_module_use *use = RP_ARENA_NEW(compiler->arena, rp_module_use, 1);
    use->link = find_link(compiler, name);
    if (use->link == NULL || use->link->module == NULL) {
        mention_names(compiler, with);
        return use;
    }
    use->part = rp_module_part_named(use->link->module, kind, strchr(name->text, '.') + 1);
    if (use->part.table == NULL) {
        report_unknown_part(compiler, use->link->module, kind, name);
        return use;
    }
    const rp_value nothing = {.kind = RP_VALUE_OBJECT, .key = "with", .place = name->place};
    read_keys(compiler, use, name->text, with != NULL ? with : &nothing);
    return use;
}

#include "ability/passes.h"

enum { MAX_BUFFER_SECONDS = 2 };

const rp_shape rp_ability_shape = {
    "ability",
    RP_WORDS("ability_tags", "cancel_abilities_with_tag", "block_abilities_with_tag",
             "activation_owned_tags", "activation_required_tags", "activation_blocked_tags",
             "activate_if", "cost", "cooldown", "input", "priority", "buffer", "triggers", "retry",
             "retrigger", "requestable", "net", "steps", "on_end", "stays", "visibility", "mood",
             "looks_at_target")};
const rp_shape rp_cooldown_shape = {"cooldown", RP_WORDS("seconds", "tags", "charges")};

// In the order of rp_trigger_kind.
const rp_shape rp_trigger_shape = {
    "trigger", RP_WORDS("event", "tag_added", "tag_removed", "tag_present", "when")};

static void define_tag_rules(rp_compiler *compiler, rp_ability *ability, const rp_value *asset) {
    ability->tags =
        rp_compile_tags(compiler, rp_value_member(asset, "ability_tags"), RP_MENTION_TAG_LABEL);
    ability->owned_tags = rp_compile_tags(compiler, rp_value_member(asset, "activation_owned_tags"),
                                          RP_MENTION_TAG_GIVEN);
    ability->required_tags = rp_compile_tags(
        compiler, rp_value_member(asset, "activation_required_tags"), RP_MENTION_TAG_REQUIRED);
    ability->blocked_tags = rp_compile_tags(
        compiler, rp_value_member(asset, "activation_blocked_tags"), RP_MENTION_TAG_TESTED);
    ability->cancels_abilities =
        rp_compile_filter(compiler, rp_value_member(asset, "cancel_abilities_with_tag"));
    ability->blocks_abilities =
        rp_compile_filter(compiler, rp_value_member(asset, "block_abilities_with_tag"));
}

static void define_costs(rp_compiler *compiler, rp_ability *ability, const rp_value *given) {
    given = rp_expect_object(compiler->report, given);
    rp_count_within(compiler, given, RP_MAX_COSTS);
    rp_cost *costs = RP_ARENA_NEW(compiler->arena, rp_cost, rp_value_count(given));
    RP_EACH_VALUE (member, given) {
        rp_value name = rp_key_as_text(member);
        uint16_t attribute = rp_compile_attribute_name(compiler, &name);
        rp_expression amount = rp_compile_expression(compiler, member, 0);
        if (attribute == RP_NONE) {
            continue;
        }
        if (compiler->rules->attributes[attribute].is_meta) {
            rp_report_error(compiler->report, name.place,
                            "the meta attribute \"%s\" always reads 0, so it cannot be a cost",
                            name.text);
        }
        // A child that spells the attribute in another letter case still replaces its parent's.
        uint32_t index = 0;
        while (index < ability->cost_count && costs[index].attribute != attribute) {
            index++;
        }
        costs[index] = (rp_cost){.attribute = attribute, .amount = amount};
        ability->cost_count += index == ability->cost_count;
    }
    ability->costs = costs;
}

static void define_cooldown(rp_compiler *compiler, rp_ability *ability, const rp_value *given) {
    rp_report *report = compiler->report;
    const rp_value *seconds = given;
    if (rp_value_is(given, RP_VALUE_OBJECT)) {
        rp_expect_shape(report, given, &rp_cooldown_shape);
        seconds = rp_expect_member(report, given, "seconds");
    }
    ability->cooldown = rp_compile_expression(compiler, seconds, 0);
    ability->cooldown_tags =
        rp_compile_tags(compiler, rp_value_member(given, "tags"), RP_MENTION_TAG_GIVEN);
    ability->charges =
        rp_expect_whole(report, rp_value_member(given, "charges"), 1, RP_MAX_CHARGES, 1);
    if (seconds != NULL && ability->cooldown.constant < 0) {
        rp_report_error(report, seconds->place, "a cooldown cannot be less than 0 seconds");
    }
}

static void define_input(rp_compiler *compiler, rp_ability *ability, const rp_value *given) {
    ability->button = RP_NONE;
    const char *name = rp_expect_text(compiler->report, given, "");
    if (name[0] == '\0') {
        return;
    }
    ability->button = (uint16_t)rp_names_add(&compiler->rules->button_names, name);
    if (ability->button >= RP_MAX_BUTTONS) {
        rp_report_error(compiler->report, given->place,
                        "too many buttons: a game may have at most %d", RP_MAX_BUTTONS);
    }
}

static void define_buffer(rp_compiler *compiler, rp_ability *ability, const rp_value *given) {
    ability->buffer_seconds = rp_expect_number(compiler->report, given, 0, MAX_BUFFER_SECONDS, 0);
    if (ability->buffer_seconds > 0 && ability->button == RP_NONE) {
        rp_report_error(compiler->report, given->place,
                        "\"buffer\" keeps a press, so the ability needs an \"input\"");
    }
}

static rp_trigger trigger_of(rp_compiler *compiler, const rp_value *given) {
    rp_report *report = compiler->report;
    rp_trigger trigger = {.kind = RP_TRIGGER_GRANTED, .tag = RP_NONE};
    if (given->kind == RP_VALUE_TEXT) {
        rp_expect_choice(report, given, RP_WORDS("granted"), 0);
        return trigger;
    }
    uint32_t errors_before = report->error_count;
    rp_expect_shape(report, given, &rp_trigger_shape);
    uint32_t found_count = 0;
    for (rp_trigger_kind kind = 0; rp_trigger_shape.keys[kind] != NULL; kind++) {
        const rp_value *value = rp_value_member(given, rp_trigger_shape.keys[kind]);
        if (value == NULL) {
            continue;
        }
        found_count++;
        trigger.kind = kind;
        if (kind == RP_TRIGGER_WHEN) {
            trigger.condition = rp_compile_expression(compiler, value, 0);
        } else {
            bool is_event = kind == RP_TRIGGER_EVENT;
            trigger.tag = rp_compile_tag(
                compiler, value, is_event ? RP_MENTION_EVENT_HEARD : RP_MENTION_TAG_REQUIRED);
        }
    }
    if (found_count != 1 && report->error_count == errors_before) {
        rp_report_error(report, given->place,
                        "a trigger has exactly one of \"event\", \"tag_added\", \"tag_removed\", "
                        "\"tag_present\" and \"when\"");
    }
    return trigger;
}

static void define_triggers(rp_compiler *compiler, rp_ability *ability, const rp_value *list) {
    list = rp_expect_list(compiler->report, list);
    rp_count_within(compiler, list, RP_MAX_TRIGGERS);
    rp_trigger *triggers = RP_ARENA_NEW(compiler->arena, rp_trigger, rp_value_count(list));
    RP_EACH_VALUE (given, list) {
        rp_trigger trigger = trigger_of(compiler, given);
        triggers[ability->trigger_count++] = trigger;
        ability->hears_events |= trigger.kind == RP_TRIGGER_EVENT;
        ability->watches_tags |= trigger.kind != RP_TRIGGER_EVENT && trigger.tag != RP_NONE;
        ability->is_polled |= trigger.kind == RP_TRIGGER_WHEN;
    }
    ability->triggers = triggers;
    ability->is_polled |= ability->retries;
    compiler->rules->has_tag_triggers |= ability->watches_tags;
    compiler->rules->has_polled_abilities |= ability->is_polled;
}

void rp_define_ability(rp_compiler *compiler, rp_ability *ability, const rp_value *asset) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, asset, &rp_ability_shape);
    compiler->ability = ability;
    compiler->setting = RP_IN_ACTIVATION;
    ability->resolved = asset;
    ability->priority =
        rp_expect_number(report, rp_value_member(asset, "priority"), -FLT_MAX, FLT_MAX, 0);
    rp_expect_flag(report, rp_value_member(asset, "stays"), false); // only tools read it
    ability->retries = rp_expect_flag(report, rp_value_member(asset, "retry"), false);
    ability->retriggers = rp_expect_flag(report, rp_value_member(asset, "retrigger"), false);
    ability->is_server_only = rp_expect_choice(report, rp_value_member(asset, "net"),
                                               RP_WORDS("predicted", "server"), 0) == 1;
    ability->visibility =
        rp_compile_visibility(compiler, rp_value_member(asset, "visibility"), RP_SEEN_BY_ALL);
    ability->activate_if =
        rp_compile_expression(compiler, rp_value_member(asset, "activate_if"), 1);
    define_tag_rules(compiler, ability, asset);
    define_costs(compiler, ability, rp_value_member(asset, "cost"));
    define_cooldown(compiler, ability, rp_value_member(asset, "cooldown"));
    define_input(compiler, ability, rp_value_member(asset, "input"));
    define_buffer(compiler, ability, rp_value_member(asset, "buffer"));
    define_triggers(compiler, ability, rp_value_member(asset, "triggers"));
    ability->is_requestable =
        rp_expect_flag(report, rp_value_member(asset, "requestable"),
                       ability->trigger_count == 0 || ability->button != RP_NONE);
    rp_define_steps(compiler, rp_value_member(asset, "steps"), rp_value_member(asset, "on_end"));
    rp_names_release(&compiler->locals);
    compiler->ability = NULL;
}

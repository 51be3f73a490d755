#include "ability/passes.h"

const rp_shape rp_effect_shape = {
    "effect",
    RP_WORDS("duration", "period", "execute_on_apply", "let", "modifiers", "events", "asset_tags",
             "granted_tags", "granted_abilities", "cancel_abilities_with_tag",
             "block_abilities_with_tag", "apply_if", "active_while", "remove_when",
             "remove_effects_with_tags", "immune_to", "chance", "on_apply", "on_expire",
             "on_remove", "stacking", "stays", "cues", "visibility", "mood")};
const rp_shape rp_modifier_shape = {"modifier", RP_WORDS("attribute", "op", "value", "live")};
const rp_shape rp_effect_event_shape = {"event", RP_WORDS("tag", "to", "magnitude")};
const rp_shape rp_stacking_shape = {"stacking", RP_WORDS("by", "limit", "scale", "refresh_duration",
                                                         "reset_period", "on_expiry", "overflow",
                                                         "deny_overflow", "clear_on_overflow")};

static void define_lets(rp_compiler *compiler, rp_effect *effect, const rp_value *given) {
    given = rp_expect_object(compiler->report, given);
    rp_expression *lets = RP_ARENA_NEW(compiler->arena, rp_expression, rp_value_count(given) + 1);
    RP_EACH_VALUE (member, given) {
        rp_expression value = rp_compile_expression(compiler, member, 0);
        uint32_t slot = rp_declare_local(compiler, member);
        if (slot < effect->let_count && lets[slot].is_given && compiler->report->error_count == 0) {
            rp_report_error(compiler->report, member->key_place,
                            "\"%s\" is in \"let\" twice: names match whatever their letter case",
                            member->key);
        }
        lets[slot] = value;
        effect->let_count = compiler->locals.list.count;
    }
    effect->lets = lets;
}

static rp_expression positive_seconds(rp_compiler *compiler, const rp_value *given) {
    rp_expression seconds = rp_compile_expression(compiler, given, 0);
    if (seconds.is_given && seconds.operation_count == 0 && seconds.constant <= 0) {
        rp_report_error(compiler->report, given->place, "a %s must be more than 0 seconds",
                        given->key);
    }
    return seconds;
}

static void define_timing(rp_compiler *compiler, rp_effect *effect, const rp_value *asset) {
    const rp_value *duration = rp_value_member(asset, "duration");
    const rp_value *period = rp_value_member(asset, "period");
    if (rp_value_says(duration, "infinite")) {
        effect->lifetime = RP_EFFECT_INFINITE;
    } else if (duration != NULL) {
        effect->lifetime = RP_EFFECT_TIMED;
        effect->duration = positive_seconds(compiler, duration);
    }
    effect->period = positive_seconds(compiler, period);
    effect->is_periodic = period != NULL && duration != NULL;
    effect->executes_on_apply =
        rp_expect_flag(compiler->report, rp_value_member(asset, "execute_on_apply"), true);
    if (period != NULL && duration == NULL) {
        rp_report_error(compiler->report, period->key_place,
                        "a \"period\" needs a \"duration\": seconds, or \"infinite\"");
    }
}

static rp_modifier modifier_of(rp_compiler *compiler, const rp_effect *effect,
                               const rp_value *given) {
    rp_report *report = compiler->report;
    rp_modifier modifier = {.attribute = RP_NONE, .place = given->place};
    if (!rp_expect_shape(report, given, &rp_modifier_shape)) {
        return modifier;
    }
    modifier.attribute =
        rp_compile_attribute_name(compiler, rp_expect_member(report, given, "attribute"));
    modifier.op = rp_expect_choice(
        report, rp_value_member(given, "op"),
        RP_WORDS("add", "multiply", "divide", "compound", "add_final", "override"), RP_OP_ADD);
    modifier.is_live = rp_expect_flag(report, rp_value_member(given, "live"), false);
    bool executes = effect->lifetime == RP_EFFECT_INSTANT || effect->is_periodic;
    compiler->setting = modifier.is_live && !executes ? RP_IN_LIVE_MODIFIER : RP_IN_EFFECT;
    modifier.value = rp_compile_expression(compiler, rp_expect_member(report, given, "value"), 0);
    compiler->setting = RP_IN_EFFECT;
    return modifier;
}

static void define_modifiers(rp_compiler *compiler, rp_effect *effect, const rp_value *list) {
    list = rp_expect_list(compiler->report, list);
    rp_count_within(compiler, list, RP_MAX_MODIFIERS);
    rp_modifier *modifiers = RP_ARENA_NEW(compiler->arena, rp_modifier, rp_value_count(list));
    RP_EACH_VALUE (given, list) {
        modifiers[effect->modifier_count] = modifier_of(compiler, effect, given);
        effect->modifier_count += modifiers[effect->modifier_count].attribute != RP_NONE;
    }
    effect->modifiers = modifiers;
}

static void define_events(rp_compiler *compiler, rp_effect *effect, const rp_value *list) {
    rp_report *report = compiler->report;
    list = rp_expect_list(report, list);
    rp_count_within(compiler, list, RP_MAX_EVENTS_OF_EFFECT);
    rp_effect_event *events = RP_ARENA_NEW(compiler->arena, rp_effect_event, rp_value_count(list));
    RP_EACH_VALUE (given, list) {
        if (!rp_expect_shape(report, given, &rp_effect_event_shape)) {
            continue;
        }
        rp_effect_event *event = &events[effect->event_count++];
        event->tag =
            rp_compile_tag(compiler, rp_expect_member(report, given, "tag"), RP_MENTION_EVENT_SENT);
        event->goes_to_source = rp_expect_choice(report, rp_value_member(given, "to"),
                                                 RP_WORDS("target", "source"), 0) == 1;
        event->magnitude = rp_compile_expression(compiler, rp_value_member(given, "magnitude"), 0);
    }
    effect->events = events;
}

static rp_stacking stacking_of(rp_compiler *compiler, const rp_value *given) {
    rp_report *report = compiler->report;
    rp_stacking stacking = {.is_on = rp_expect_shape(report, given, &rp_stacking_shape)};
    stacking.is_by_source = rp_expect_choice(report, rp_value_member(given, "by"),
                                             RP_WORDS("target", "source"), 0) == 1;
    stacking.limit =
        rp_expect_whole(report, rp_value_member(given, "limit"), 1, RP_MAX_STACKS, RP_MAX_STACKS);
    stacking.scales = rp_expect_flag(report, rp_value_member(given, "scale"), true);
    stacking.refreshes_duration =
        rp_expect_flag(report, rp_value_member(given, "refresh_duration"), true);
    stacking.resets_period = rp_expect_flag(report, rp_value_member(given, "reset_period"), true);
    stacking.on_expiry = rp_expect_choice(report, rp_value_member(given, "on_expiry"),
                                          RP_WORDS("clear", "remove_one", "refresh"), 0);
    stacking.overflow = rp_compile_effect_names(compiler, rp_value_member(given, "overflow"));
    stacking.denies_overflow =
        rp_expect_flag(report, rp_value_member(given, "deny_overflow"), false);
    stacking.clears_on_overflow =
        rp_expect_flag(report, rp_value_member(given, "clear_on_overflow"), false);
    return stacking;
}

static void define_tags(rp_compiler *compiler, rp_effect *effect, const rp_value *asset) {
    effect->asset_tags =
        rp_compile_tags(compiler, rp_value_member(asset, "asset_tags"), RP_MENTION_TAG_LABEL);
    effect->granted_tags =
        rp_compile_tags(compiler, rp_value_member(asset, "granted_tags"), RP_MENTION_TAG_GIVEN);
    effect->asset_and_granted_tags =
        rp_ids_join(compiler->arena, effect->asset_tags, effect->granted_tags);
    effect->cues = rp_compile_tags(compiler, rp_value_member(asset, "cues"), RP_MENTION_TAG_CUE);
    rp_count_within(compiler, rp_value_member(asset, "cues"), RP_MAX_CUES_OF_EFFECT);
    effect->removes_effects =
        rp_compile_filter(compiler, rp_value_member(asset, "remove_effects_with_tags"));
    effect->immune_to = rp_compile_filter(compiler, rp_value_member(asset, "immune_to"));
    effect->cancels_abilities =
        rp_compile_filter(compiler, rp_value_member(asset, "cancel_abilities_with_tag"));
    effect->blocks_abilities =
        rp_compile_filter(compiler, rp_value_member(asset, "block_abilities_with_tag"));
}

static void define_conditions(rp_compiler *compiler, rp_effect *effect, const rp_value *asset) {
    const rp_value *apply_if = rp_value_member(asset, "apply_if");
    bool is_query = rp_value_is(apply_if, RP_VALUE_LIST) || rp_value_is(apply_if, RP_VALUE_OBJECT);
    effect->apply_if =
        rp_compile_query(compiler, is_query ? apply_if : NULL, RP_MENTION_TAG_REQUIRED);
    effect->apply_if_value = rp_compile_expression(compiler, is_query ? NULL : apply_if, 1);
    effect->active_while =
        rp_compile_query(compiler, rp_value_member(asset, "active_while"), RP_MENTION_TAG_REQUIRED);
    effect->remove_when =
        rp_compile_query(compiler, rp_value_member(asset, "remove_when"), RP_MENTION_TAG_TESTED);
    compiler->rules->has_conditional_effects |=
        effect->active_while != NULL || effect->remove_when != NULL;

    const rp_value *chance = rp_value_member(asset, "chance");
    effect->chance = rp_compile_expression(compiler, chance, 1);
    if (effect->chance.constant < 0 || effect->chance.constant > 1) {
        rp_report_error(compiler->report, chance->place, "a \"chance\" must be from 0 to 1");
    }
}

void rp_define_effect(rp_compiler *compiler, rp_effect *effect, const rp_value *asset) {
    rp_expect_shape(compiler->report, asset, &rp_effect_shape);
    effect->resolved = asset;
    rp_expect_flag(compiler->report, rp_value_member(asset, "stays"), false); // only tools read it
    compiler->setting = RP_IN_EFFECT;
    define_lets(compiler, effect, rp_value_member(asset, "let"));
    define_timing(compiler, effect, asset);
    define_modifiers(compiler, effect, rp_value_member(asset, "modifiers"));
    define_events(compiler, effect, rp_value_member(asset, "events"));
    define_tags(compiler, effect, asset);
    define_conditions(compiler, effect, asset);
    effect->stacking = stacking_of(compiler, rp_value_member(asset, "stacking"));
    effect->granted_abilities =
        rp_compile_ability_names(compiler, rp_value_member(asset, "granted_abilities"));
    effect->on_apply = rp_compile_effect_names(compiler, rp_value_member(asset, "on_apply"));
    effect->on_expire = rp_compile_effect_names(compiler, rp_value_member(asset, "on_expire"));
    effect->on_remove = rp_compile_effect_names(compiler, rp_value_member(asset, "on_remove"));
    effect->visibility =
        rp_compile_visibility(compiler, rp_value_member(asset, "visibility"), RP_SEEN_BY_OWNER);
    rp_names_release(&compiler->locals);
}

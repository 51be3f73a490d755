// Reads the objects of the targeting steps.
#include "combat/strike.h"
#include "combat/targeting_steps.h"

#define FILTER_KEYS "range", "team", "tags", "line_of_sight", "if_none"
#define AREA_KEYS "effects", "caller", "strike", "max_targets"

const rp_shape *const rp_target_shapes[] = {
    [RP_TARGET_RAY] = &(const rp_shape){"target ray", RP_WORDS(FILTER_KEYS, "radius")},
    [RP_TARGET_CONE] = &(const rp_shape){"target cone", RP_WORDS(FILTER_KEYS, AREA_KEYS, "angle")},
    [RP_TARGET_SPHERE] =
        &(const rp_shape){"target sphere", RP_WORDS(FILTER_KEYS, AREA_KEYS, "around")},
    [RP_TARGET_LOCK_ON] =
        &(const rp_shape){"lock", RP_WORDS(FILTER_KEYS, "angle", "break_range", "unseen_seconds",
                                           "tag", "lost_event", "while_active", "shown")},
    [RP_TARGET_POINT] =
        &(const rp_shape){"target point", RP_WORDS("range", "drop", "radius", "confirm", "cancel",
                                                   "on_release", "if_none")},
    NULL};

rp_targeting *rp_targeting_require(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    if (game->targeting == NULL) {
        game->targeting = RP_ARENA_NEW(compiler->arena, rp_targeting, 1);
    }
    return game->targeting;
}

static float metres_of(rp_report *report, const rp_value *value, float least, float fallback) {
    return rp_expect_number(report, value, least, RP_MAX_TARGETING_METRES, fallback);
}

static void define_filter(rp_compiler *compiler, rp_target_rule *rule, const rp_value *object) {
    rp_report *report = compiler->report;
    float angle = rp_expect_number(report, rp_value_member(object, "angle"), 0, 360, 60);
    rule->half_angle = angle / 2 * RP_RADIANS_PER_DEGREE;
    rule->side = (rp_side)rp_expect_choice(report, rp_value_member(object, "team"),
                                           RP_WORDS("enemies", "allies", "any"), RP_SIDE_ENEMIES);
    rule->tags = rp_compile_query(compiler, rp_value_member(object, "tags"), RP_MENTION_TAG_TESTED);
    rule->needs_sight = rp_expect_flag(report, rp_value_member(object, "line_of_sight"), true);
}

static void define_area(rp_compiler *compiler, rp_target_rule *rule, const rp_value *object) {
    rp_report *report = compiler->report;
    const rp_value *strike = rp_value_member(object, "strike");
    rule->is_around_point = rp_expect_choice(report, rp_value_member(object, "around"),
                                             RP_WORDS("self", "point"), 0) == 1;
    rule->effects = rp_compile_effect_names(compiler, rp_value_member(object, "effects"));
    rule->callers = rp_compile_caller(compiler, rp_value_member(object, "caller"));
    rule->strike = strike != NULL ? rp_strike_compile(compiler, strike) : NULL;
    if (rule->effects.count > 0 || strike != NULL) {
        rule->max_targets = rp_expect_whole(report, rp_value_member(object, "max_targets"), 1,
                                            RP_MAX_AREA_TARGETS, RP_MAX_AREA_TARGETS);
    } else if (rp_value_member(object, "max_targets") != NULL) {
        rp_report_error(report, rp_value_member(object, "max_targets")->key_place,
                        "\"max_targets\" needs \"effects\" or \"strike\"");
    }
}

static void define_lock(rp_compiler *compiler, rp_target_rule *rule, const rp_value *object) {
    rp_report *report = compiler->report;
    const rp_value *while_active = rp_value_member(object, "while_active");
    rule->break_range =
        metres_of(report, rp_value_member(object, "break_range"), rule->range, rule->range);
    rule->unseen_seconds =
        rp_expect_number(report, rp_value_member(object, "unseen_seconds"), 0, 3600, 0.5F);
    rule->tag = rp_compile_tag(compiler, rp_value_member(object, "tag"), RP_MENTION_TAG_GIVEN);
    rule->lost_event =
        rp_compile_tag(compiler, rp_value_member(object, "lost_event"), RP_MENTION_EVENT_SENT);
    rule->is_shown = rp_expect_flag(report, rp_value_member(object, "shown"), false);
    rule->is_while_active = rp_expect_flag(report, while_active, false);
    if (rule->is_while_active && compiler->setting == RP_IN_ON_END) {
        rp_report_error(report, while_active->key_place,
                        "\"while_active\" cannot be used in \"on_end\": the ability has ended");
    }
}

static uint16_t declare_button(rp_compiler *compiler, const rp_value *given) {
    const char *name = rp_expect_text(compiler->report, given, "");
    if (name[0] == '\0') {
        return RP_NONE;
    }
    uint32_t button = rp_names_add(&compiler->rules->button_names, name);
    if (button >= RP_MAX_BUTTONS) {
        rp_report_error(compiler->report, given->place,
                        "too many buttons: a game may have at most %d", RP_MAX_BUTTONS);
    }
    return (uint16_t)button;
}

static void define_point(rp_compiler *compiler, rp_target_rule *rule, const rp_value *object) {
    rp_report *report = compiler->report;
    const rp_value *cancel = rp_value_member(object, "cancel");
    rule->drop = metres_of(report, rp_value_member(object, "drop"), 0, 20);
    rule->confirm = declare_button(compiler, rp_value_member(object, "confirm"));
    rule->cancel = declare_button(compiler, cancel);
    rule->confirms_on_release =
        rp_expect_flag(report, rp_value_member(object, "on_release"), false);
    bool waits = rule->confirm != RP_NONE || rule->confirms_on_release;
    if (rule->cancel != RP_NONE && !waits) {
        rp_report_error(report, cancel->key_place,
                        "\"cancel\" needs \"confirm\" or \"on_release\"");
    } else if (rule->cancel != RP_NONE && rule->cancel == rule->confirm) {
        rp_report_error(report, cancel->place, "\"cancel\" and \"confirm\" are the same button");
    }
    if (waits && compiler->ability->is_server_only) {
        rp_report_error(report, object->place,
                        "an ability that waits for a point cannot have \"net\": \"server\"");
    }
}

const rp_target_rule *rp_target_rule_compile(rp_compiler *compiler, const rp_value *object,
                                             rp_target_form form) {
    rp_report *report = compiler->report;
    rp_targeting *targeting = rp_targeting_require(compiler);
    rp_target_rule *rule = RP_ARENA_NEW(compiler->arena, rp_target_rule, 1);
    *rule = (rp_target_rule){.form = form,
                             .number = targeting->rules.count,
                             .ability = compiler->ability,
                             .tag = RP_NONE,
                             .lost_event = RP_NONE,
                             .confirm = RP_NONE,
                             .cancel = RP_NONE};
    *RP_LIST_PUSH(targeting->rules) = rule;
    if (!rp_expect_shape(report, object, rp_target_shapes[form])) {
        return rule;
    }
    rule->range = metres_of(report, rp_expect_member(report, object, "range"), 0, 1);
    rule->radius = metres_of(report, rp_value_member(object, "radius"), 0, 0);
    define_filter(compiler, rule, object);
    if (form == RP_TARGET_POINT) {
        define_point(compiler, rule, object);
    } else if (form == RP_TARGET_LOCK_ON) {
        define_lock(compiler, rule, object);
    } else if (form != RP_TARGET_RAY) {
        define_area(compiler, rule, object);
    }
    rule->cancels_if_none =
        rp_expect_choice(report, rp_value_member(object, "if_none"), RP_WORDS("cancel", "continue"),
                         rule->max_targets > 0) == 0;
    return rule;
}

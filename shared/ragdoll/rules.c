#include "ragdoll/rules.h"

#include "ability/members.h"
#include "character/movement_model.h"

const rp_shape rp_ragdoll_rules_shape = {
    "pawn's ragdoll",
    RP_WORDS("notify", "on_death", "simulated", "push", "rest_speed", "max_seconds", "lie_seconds",
             "stays_down", "tag", "getting_up_tag", "cancel_abilities_with_tag", "events")};
const rp_shape rp_power_shape = {"powered ragdoll", RP_WORDS("clip", "seconds")};
const rp_shape rp_ragdoll_events_shape = {"ragdoll events", RP_WORDS("fell", "rested", "stood")};

static const float longest_seconds = 30;

static float number_of(rp_compiler *compiler, const rp_value *object, const char *key,
                       float minimum, float maximum, float fallback) {
    return rp_expect_number(compiler->report, rp_value_member(object, key), minimum, maximum,
                            fallback);
}

bool rp_power_compile(rp_compiler *compiler, const rp_rig *rig, const rp_value *value,
                      rp_power *power) {
    *power = (rp_power){.clip = RP_NONE};
    if (!rp_value_is(value, RP_VALUE_OBJECT)) {
        return rp_expect_flag(compiler->report, value, false);
    }
    rp_expect_shape(compiler->report, value, &rp_power_shape);
    power->clip =
        rp_ragdoll_read_clip(compiler, rig, rp_expect_member(compiler->report, value, "clip"));
    if (power->clip != RP_NONE) {
        float length = rp_builder_of(compiler)->game->clips[power->clip].seconds;
        power->seconds = number_of(compiler, value, "seconds", 0.05F, longest_seconds,
                                   rp_min(length, longest_seconds));
    }
    return true;
}

static bool can_fall(rp_report *report, const rp_pawn *pawn, const rp_value *value) {
    if (pawn->rig == NULL || (pawn->rig->model != NULL && pawn->rig->ragdoll_source == NULL)) {
        rp_report_error(report, value->key_place,
                        "\"ragdoll\" needs a \"rig\" that has a \"ragdoll\"");
        return false;
    }
    if (rp_pawn_has_attitude(pawn)) {
        rp_report_error(report, value->key_place,
                        "a climber, a tank or a mech cannot be a ragdoll");
        return false;
    }
    return pawn->rig->ragdoll != NULL;
}

static void read_events(rp_compiler *compiler, rp_ragdoll_rules *rules, const rp_value *events) {
    rp_expect_shape(compiler->report, events, &rp_ragdoll_events_shape);
    rules->events.fell = rp_member_tag(compiler, events, "fell", RP_MENTION_EVENT_SENT);
    rules->events.rested = rp_member_tag(compiler, events, "rested", RP_MENTION_EVENT_SENT);
    rules->events.stood = rp_member_tag(compiler, events, "stood", RP_MENTION_EVENT_SENT);
}

const rp_ragdoll_rules *rp_ragdoll_rules_compile(rp_compiler *compiler, const rp_pawn *pawn,
                                                 const rp_value *value) {
    rp_report *report = compiler->report;
    bool is_off = rp_value_is(value, RP_VALUE_FLAG) && !value->flag;
    if (is_off || !rp_expect_shape(report, value, &rp_ragdoll_rules_shape) ||
        !can_fall(report, pawn, value)) {
        return NULL;
    }
    rp_ragdoll_rules *rules = RP_ARENA_NEW(compiler->arena, rp_ragdoll_rules, 1);
    rules->model = pawn->rig->ragdoll;
    rules->notify = rp_member_tag(compiler, value, "notify", RP_MENTION_EVENT_HEARD);
    rules->falls_on_death =
        rp_power_compile(compiler, pawn->rig, rp_value_member(value, "on_death"), &rules->death);
    rules->is_simulated = rp_expect_flag(report, rp_value_member(value, "simulated"), true);
    rules->push = number_of(compiler, value, "push", 0, 100, 0.5F);
    rules->rest_speed = number_of(compiler, value, "rest_speed", 0.05F, 10, 0.8F);
    rules->max_seconds = number_of(compiler, value, "max_seconds", 0.1F, longest_seconds, 5);
    rules->lie_seconds = number_of(compiler, value, "lie_seconds", 0, longest_seconds, 0.4F);
    rules->stays_down_tag = rp_member_tag(compiler, value, "stays_down", RP_MENTION_TAG_TESTED);
    rules->tag = rp_member_tag(compiler, value, "tag", RP_MENTION_TAG_GIVEN);
    rules->getting_up_tag = rp_member_tag(compiler, value, "getting_up_tag", RP_MENTION_TAG_GIVEN);
    const rp_value *cancels = rp_value_member(value, "cancel_abilities_with_tag");
    rules->cancels_abilities = cancels != NULL ? rp_compile_filter(compiler, cancels) : NULL;
    read_events(compiler, rules, rp_value_member(value, "events"));
    return rules;
}

// Compiles the keys that every form of strike has.
#include "combat/damage.h"
#include "combat/strike_loading.h"

static void forbid(rp_report *report, const rp_value *object, const char *key, const char *reason) {
    const rp_value *member = rp_value_member(object, key);
    if (member != NULL) {
        rp_report_error(report, member->key_place, "\"%s\" has no meaning here: %s", key, reason);
    }
}

static bool is_round(const rp_strike *strike) {
    return strike->kind == RP_STRIKE_AREA || strike->kind == RP_STRIKE_ZONE;
}

static void check_keys(rp_report *report, const rp_strike *strike, const rp_value *object,
                       bool is_follow_up) {
    bool is_held = strike->kind == RP_STRIKE_BLADE || strike->kind == RP_STRIKE_BEAM;
    if (is_follow_up && !is_round(strike)) {
        rp_report_error(report, object->place, "\"then\" must be an \"area\" or a \"zone\"");
        return;
    }
    if (is_held || is_follow_up) {
        const char *reason = is_held ? "a blade or a beam moves with its owner"
                                     : "a follow-up starts where the strike before it ended";
        forbid(report, object, "from", reason);
        forbid(report, object, "offset", reason);
    }
    if (is_held || strike->kind == RP_STRIKE_SWEEP) {
        forbid(report, object, "then", "a sweep, a blade or a beam ends at no one place");
    }
    if (!is_round(strike)) {
        forbid(report, object, "hits_owner", "only an area or a zone can hit its owner");
    } else {
        forbid(report, object, "by_zone", "an area or a zone reaches no hit box");
    }
}

static void define_start(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    rp_report *report = compiler->report;
    strike->start = (rp_strike_start)rp_expect_choice(
        report, rp_value_member(object, "from"), RP_WORDS("aim", "feet", "target", "point"), 0);
    strike->offset = rp_expect_vector(report, rp_value_member(object, "offset"), (rp_vec3){0});
    strike->target_range =
        rp_expect_number(report, rp_value_member(object, "target_range"), 0, 2000, 100);
    if (compiler->ability != NULL) {
        compiler->ability->uses_target |=
            strike->start == RP_FROM_TARGET || strike->homing.turn_rate > 0;
    }
}

static void replace_tag(rp_compiler *compiler, uint16_t *tag, const rp_value *given,
                        rp_mention_kind use) {
    if (given != NULL) {
        *tag = rp_compile_tag(compiler, given, use);
    }
}

// What the object leaves out stays as it is.
static void define_outcome(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    const rp_value *damage = rp_value_member(object, "damage");
    const rp_value *effects = rp_value_member(object, "effects");
    if (damage != NULL) {
        strike->damage = rp_damage_compile(compiler, damage);
    }
    if (effects != NULL) {
        strike->effects = rp_compile_effect_names(compiler, effects);
    }
    replace_tag(compiler, &strike->event, rp_value_member(object, "event"), RP_MENTION_EVENT_SENT);
    replace_tag(compiler, &strike->victim_event, rp_value_member(object, "victim_event"),
                RP_MENTION_EVENT_SENT);
    replace_tag(compiler, &strike->cue, rp_value_member(object, "cue"), RP_MENTION_TAG_CUE);
}

static void define_zone_outcomes(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    const rp_value *zones = rp_expect_object(compiler->report, rp_value_member(object, "by_zone"));
    rp_strike *variants = RP_ARENA_NEW(compiler->arena, rp_strike, rp_value_count(zones));
    strike->by_zone = variants;
    RP_EACH_VALUE (outcome, zones) {
        rp_value name = rp_key_as_text(outcome);
        rp_strike *variant = &variants[strike->by_zone_count++];
        *variant = *strike;
        variant->by_zone_count = 0;
        variant->hit_zone = rp_compile_tag(compiler, &name, RP_MENTION_TAG_LABEL);
        if (rp_expect_shape(compiler->report, outcome, &rp_zone_outcome_shape)) {
            define_outcome(compiler, variant, outcome);
        }
    }
}

static void define_hits(rp_compiler *compiler, rp_strike *strike, const rp_value *object) {
    rp_report *report = compiler->report;
    strike->hits_allies = rp_expect_flag(report, rp_value_member(object, "hits_allies"), false);
    strike->hits_owner = rp_expect_flag(report, rp_value_member(object, "hits_owner"), false);
    strike->callers = rp_compile_caller(compiler, rp_value_member(object, "caller"));
    define_outcome(compiler, strike, object);
    define_zone_outcomes(compiler, strike, object);
}

static rp_strike *compile_one(rp_compiler *compiler, const rp_value *object, bool is_follow_up) {
    rp_strikes *strikes = rp_builder_of(compiler)->game->strikes;
    rp_strike *strike = RP_ARENA_NEW(compiler->arena, rp_strike, 1);
    *strike = (rp_strike){.number = strikes->list.count,
                          .ability = compiler->ability,
                          .hits_bodies = true,
                          .falloff.share = 1,
                          .look = RP_NONE,
                          .event = RP_NONE,
                          .victim_event = RP_NONE,
                          .cue = RP_NONE};
    *RP_LIST_PUSH(strikes->list) = strike;
    if (!rp_expect_shape(compiler->report, object, &rp_strike_shape)) {
        return strike;
    }
    if (rp_strike_define_form(compiler, strike, object)) {
        check_keys(compiler->report, strike, object, is_follow_up);
    }
    define_start(compiler, strike, object);
    define_hits(compiler, strike, object);
    strikes->has_kind[strike->kind] = true;
    return strike;
}

const rp_strike *rp_strike_compile(rp_compiler *compiler, const rp_value *object) {
    rp_strike *first = compile_one(compiler, object, false);
    rp_strike *last = first;
    for (uint32_t count = 0; (object = rp_value_member(object, "then")) != NULL; count++) {
        if (count == RP_MAX_FOLLOW_UPS) {
            rp_report_error(compiler->report, object->key_place,
                            "a strike can have at most %d follow-ups", RP_MAX_FOLLOW_UPS);
            break;
        }
        rp_strike *next = compile_one(compiler, object, true);
        last->then = next;
        last = next;
    }
    return first;
}

// Compiles the "reactions" of a game, and a pawn's changes to them.
#include "combat/damage_reading.h"

const rp_shape rp_reactions_shape = {
    "reactions", RP_WORDS("flinch", "stagger", "knock_back", "launch", "knock_down", "land", "wall",
                          "bump", "bumped", "guard", "guard_break", "parry", "parried", "dodge")};
const rp_shape rp_reaction_shape = {
    "reaction", RP_WORDS("from", "unless", "seconds", "tag", "moves", "speed", "slide_seconds",
                         "cancel_abilities_with_tag", "clip", "effects", "event", "cue")};
const rp_shape rp_reaction_clips_shape = {"reaction clips",
                                          RP_WORDS("front", "back", "left", "right")};

static const float longest_seconds = 60;

static rp_reaction_rule default_rule(rp_react_kind kind) {
    static const struct {
        float from;
        float seconds;
    } defaults[RP_REACT_KINDS] = {
        [RP_REACT_STAGGER] = {3, 0.5F},  [RP_REACT_KNOCK_BACK] = {6, 0.5F},
        [RP_REACT_LAUNCH] = {6, 3},      [RP_REACT_KNOCK_DOWN] = {12, 1.5F},
        [RP_REACT_LAND] = {0, 0.5F},     [RP_REACT_WALL] = {2, 0.75F},
        [RP_REACT_BUMP] = {6, 0.25F},    [RP_REACT_BUMPED] = {6, 0.25F},
        [RP_REACT_GUARD_BREAK] = {0, 1}, [RP_REACT_PARRIED] = {0, 1},
    };
    return (rp_reaction_rule){.least_strength = defaults[kind].from,
                              .seconds = defaults[kind].seconds,
                              .slide_seconds = 0.5F,
                              .tag = RP_NONE,
                              .unless = RP_NONE,
                              .clips = {RP_NONE, RP_NONE, RP_NONE, RP_NONE},
                              .response = {.event = RP_NONE, .cue = RP_NONE}};
}

static void compile_clips(rp_compiler *compiler, rp_reaction_rule *rule, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *front = value;
    if (value->kind == RP_VALUE_OBJECT) {
        rp_expect_shape(report, value, &rp_reaction_clips_shape);
        front = rp_expect_member(report, value, "front");
    }
    for (rp_hit_side side = 0; side < RP_FROM_SIDES; side++) {
        const rp_value *name = rp_value_member(value, rp_reaction_clips_shape.keys[side]);
        rule->clips[side] =
            (uint16_t)rp_expect_name(report, name != NULL ? name : front,
                                     &rp_builder_of(compiler)->game->clip_names, "clip");
    }
}

static void compile_names(rp_compiler *compiler, rp_reaction_rule *rule, const rp_value *value) {
    const rp_value *cancels = rp_value_member(value, "cancel_abilities_with_tag");
    const rp_value *clip = rp_value_member(value, "clip");
    if (rp_value_member(value, "tag") != NULL) {
        rule->tag = rp_member_tag(compiler, value, "tag", RP_MENTION_TAG_GIVEN);
    }
    if (rp_value_member(value, "unless") != NULL) {
        rule->unless = rp_member_tag(compiler, value, "unless", RP_MENTION_TAG_TESTED);
    }
    if (cancels != NULL) {
        rule->cancels_abilities = rp_compile_filter(compiler, cancels);
    }
    if (clip != NULL) {
        compile_clips(compiler, rule, clip);
    }
    rule->response = rp_damage_read_response(compiler, value, &rule->response);
}

static void compile_rule(rp_compiler *compiler, rp_reaction_rule *rule, const rp_value *value) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, value, &rp_reaction_shape);
    rule->least_strength = rp_member_number(compiler, value, "from", 1e6F, rule->least_strength);
    rule->seconds = rp_member_number(compiler, value, "seconds", longest_seconds, rule->seconds);
    rule->slide_seconds = rp_expect_number(report, rp_value_member(value, "slide_seconds"), 0.01F,
                                           longest_seconds, rule->slide_seconds);
    rule->lets_move = rp_expect_flag(report, rp_value_member(value, "moves"), rule->lets_move);
    if (rp_value_member(value, "speed") != NULL) {
        rule->speed = rp_damage_read_value(compiler, value, "speed", 0);
    }
    compile_names(compiler, rule, value);
    if (rule->seconds == 0 && (rule->tag != RP_NONE || rule->speed.is_given)) {
        rp_report_error(report, value->key_place,
                        "\"%s\" has a \"%s\", so it needs \"seconds\" above 0", value->key,
                        rule->tag != RP_NONE ? "tag" : "speed");
    }
}

void rp_reactions_compile(rp_compiler *compiler, const rp_value *object,
                          const rp_reaction_rule **table) {
    rp_expect_shape(compiler->report, object, &rp_reactions_shape);
    for (rp_react_kind kind = RP_REACT_FLINCH; kind < RP_REACT_KINDS; kind++) {
        const rp_value *value = rp_value_member(object, rp_reactions_shape.keys[kind - 1]);
        if (rp_value_is(value, RP_VALUE_FLAG) && !value->flag) {
            table[kind] = NULL;
        } else if (value != NULL) {
            rp_reaction_rule *rule = RP_ARENA_NEW(compiler->arena, rp_reaction_rule, 1);
            *rule = table[kind] != NULL ? *table[kind] : default_rule(kind);
            compile_rule(compiler, rule, value);
            table[kind] = rule;
        }
    }
}

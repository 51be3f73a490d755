// Compiles a pawn's "defence".
#include "combat/damage_reading.h"
#include "combat/damage_state.h"

const rp_shape rp_defence_shape = {"defence", RP_WORDS("zones", "resistances", "ailments",
                                                       "reactions", "on_hit", "downed", "score")};
const rp_shape rp_on_hit_shape = {"response to a hit", RP_WORDS("effects", "event", "cue")};
const rp_shape rp_downed_shape = {"downed", RP_WORDS("seconds", "health", "effects", "paused_by",
                                                     "revived_health", "on_revive", "limit")};

static const rp_downed_rule *compile_downed(rp_compiler *compiler, const rp_pawn *pawn,
                                            const rp_value *value) {
    rp_report *report = compiler->report;
    if (!rp_expect_shape(report, value, &rp_downed_shape)) {
        return NULL;
    }
    if (pawn->health == RP_NONE) {
        rp_report_error(report, value->key_place, "\"downed\" needs the pawn's \"health\"");
    }
    rp_downed_rule *rule = RP_ARENA_NEW(compiler->arena, rp_downed_rule, 1);
    const rp_value *seconds = rp_value_member(value, "seconds");
    rule->seconds = rp_value_says(seconds, "infinite")
                        ? FLT_MAX
                        : rp_expect_number(report, seconds, 0.1F, 600, 30);
    rule->limit = rp_expect_whole(report, rp_value_member(value, "limit"), 1, 1000, UINT32_MAX);
    rule->health = rp_damage_read_value(compiler, value, "health", 1);
    rule->revived_health = rp_damage_read_value(compiler, value, "revived_health", 1);
    rule->paused_by = rp_member_tag(compiler, value, "paused_by", RP_MENTION_TAG_TESTED);
    rule->effects = rp_compile_effect_names(compiler, rp_value_member(value, "effects"));
    rule->on_revive = rp_compile_effect_names(compiler, rp_value_member(value, "on_revive"));
    return rule;
}

static void compile_on_hit(rp_compiler *compiler, rp_defence *defence, const rp_value *value) {
    const rp_value *table = rp_expect_object(compiler->report, value);
    rp_hit_response *items = RP_ARENA_NEW(compiler->arena, rp_hit_response, rp_value_count(table));
    defence->on_hit = items;
    RP_EACH_VALUE (member, table) {
        rp_value name = rp_key_as_text(member);
        uint16_t tag = rp_compile_tag(compiler, &name, RP_MENTION_TAG_LABEL);
        if (rp_expect_shape(compiler->report, member, &rp_on_hit_shape)) {
            items[defence->on_hit_count++] =
                (rp_hit_response){tag, rp_damage_read_response(compiler, member, NULL)};
        }
    }
}

// The lighter of two bodies takes up to twice the speed at which they meet.
static void note_bump(rp_damage_rules *rules, const rp_reaction_rule *rule) {
    if (rule != NULL) {
        rules->slowest_bump = rp_min(rules->slowest_bump, rule->least_strength / 2);
    }
}

uint32_t rp_defence_compile(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    rp_damage_rules *rules = rp_damage_rules_of(compiler);
    value = rp_value_member(value, "defence");
    if (!rp_expect_shape(compiler->report, value, &rp_defence_shape) &&
        (!rules->is_configured || pawn->health == RP_NONE)) {
        return 0;
    }
    rp_defence *defence = RP_ARENA_NEW(compiler->arena, rp_defence, 1);
    pawn->defence = defence;
    defence->zones = rp_damage_read_table(compiler, value, "zones", RP_STAGE_ZONE);
    defence->resistances = rp_damage_read_table(compiler, value, "resistances", RP_STAGE_ELEMENT);
    defence->ailments = rp_damage_read_doses(compiler, value, "ailments");
    memcpy((void *)defence->reactions, (const void *)rules->reactions, sizeof rules->reactions);
    rp_reactions_compile(compiler, rp_value_member(value, "reactions"), defence->reactions);
    note_bump(rules, defence->reactions[RP_REACT_BUMP]);
    note_bump(rules, defence->reactions[RP_REACT_BUMPED]);
    compile_on_hit(compiler, defence, rp_value_member(value, "on_hit"));
    defence->downed = compile_downed(compiler, pawn, rp_value_member(value, "downed"));
    defence->score =
        rp_expect_whole(compiler->report, rp_value_member(value, "score"), 0, 1000000, 0);

    bool has_state = defence->downed != NULL || rules->gauge_count > 0;
    for (rp_react_kind kind = 0; kind < RP_REACT_KINDS; kind++) {
        has_state |= defence->reactions[kind] != NULL;
    }
    return has_state ? RP_WORDS_OF(rp_damage_state) + rules->gauge_count : 0;
}

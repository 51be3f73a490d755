#include "scenario/reader.h"

uint16_t rp_plan_name(const rp_plan_reader *reader, const rp_value *name, rp_named_kind kind) {
    const rp_game *game = reader->game;
    const struct {
        const rp_names *names;
        const char *noun;
    } kinds[] = {
        [RP_NAMES_ACTOR] = {&reader->actor_names, "actor"},
        [RP_NAMES_TAG] = {&game->rules.tag_names, "tag"},
        [RP_NAMES_ATTRIBUTE] = {&game->rules.attribute_names, "attribute"},
        [RP_NAMES_EFFECT] = {&game->rules.effect_names, "effect"},
        [RP_NAMES_ABILITY] = {&game->rules.ability_names, "ability"},
        [RP_NAMES_BUTTON] = {&game->rules.button_names, "button"},
        [RP_NAMES_PAWN] = {&game->pawn_names, "pawn"},
        [RP_NAMES_LEVEL] = {&game->level_names, "level"},
        [RP_NAMES_TEAM] = {&game->team_names, "team"},
        [RP_NAMES_LINE] = {&game->line_names, "line"},
    };
    const char *text = rp_expect_text(reader->report, name, NULL);
    if (text == NULL) {
        return RP_NONE;
    }
    uint32_t number =
        rp_names_resolve(kinds[kind].names, text, kinds[kind].noun, name->place, reader->report);
    return kind == RP_NAMES_TAG ? rp_rules_find_tag(&game->rules, text) : (uint16_t)number;
}

uint16_t rp_plan_key(const rp_plan_reader *reader, const rp_value *member, rp_named_kind kind) {
    rp_value name = rp_key_as_text(member);
    return rp_plan_name(reader, &name, kind);
}

rp_ids rp_plan_names(const rp_plan_reader *reader, const rp_value *list, rp_named_kind kind) {
    list = rp_expect_list(reader->report, list);
    uint16_t *ids = RP_ARENA_NEW(reader->arena, uint16_t, rp_value_count(list));
    uint32_t count = 0;
    RP_EACH_VALUE (name, list) {
        ids[count++] = rp_plan_name(reader, name, kind);
    }
    return (rp_ids){ids, count};
}

float rp_plan_number(const rp_plan_reader *reader, const rp_value *value, float fallback) {
    return rp_expect_number(reader->report, value, -FLT_MAX, FLT_MAX, fallback);
}

float rp_plan_angle(const rp_plan_reader *reader, const rp_value *value, float limit,
                    float fallback) {
    return rp_expect_number(reader->report, value, -limit, limit, fallback) * RP_RADIANS_PER_DEGREE;
}

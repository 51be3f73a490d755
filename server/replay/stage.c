#include "replay/stage.h"

#include "replay/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *key;
    size_t offset;
} name_lists[RP_NAMED_KINDS] = {
    [RP_NAMED_TAG] = {"tags", offsetof(rp_game, rules.tag_names)},
    [RP_NAMED_ATTRIBUTE] = {"attributes", offsetof(rp_game, rules.attribute_names)},
    [RP_NAMED_EFFECT] = {"effects", offsetof(rp_game, rules.effect_names)},
    [RP_NAMED_ABILITY] = {"abilities", offsetof(rp_game, rules.ability_names)},
    [RP_NAMED_PAWN] = {"pawns", offsetof(rp_game, pawn_names)},
    [RP_NAMED_CLIP] = {"clips", offsetof(rp_game, clip_names)},
    [RP_NAMED_WEAPON] = {"weapons", offsetof(rp_game, weapon_names)},
    [RP_NAMED_LINE] = {"lines", offsetof(rp_game, line_names)},
    [RP_NAMED_MESSAGE] = {"messages", offsetof(rp_game, message_names)},
};

static const rp_names *names_of(const rp_game *game, rp_named_kind kind) {
    return (const rp_names *)((const char *)game + name_lists[kind].offset);
}

// The old names of tags follow the tags.
static uint32_t count_of(const rp_game *game, rp_named_kind kind) {
    return kind == RP_NAMED_TAG ? game->rules.tag_count : names_of(game, kind)->list.count;
}

void rp_stage_describe(const rp_stage_terms *terms, const rp_game *game, rp_bytes *body) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, terms->game_hash);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "game", game->name != NULL ? game->name : "");
    cJSON_AddStringToObject(object, "game_hash", hash);
    cJSON_AddNumberToObject(object, "tick_rate", terms->tick_rate);
    cJSON_AddNumberToObject(object, "slots", terms->slot_count);
    if (terms->level != RP_NONE) {
        cJSON_AddStringToObject(object, "level", game->level_names.list.items[terms->level].text);
    }
    if (terms->mode != NULL && terms->mode[0] != '\0') {
        cJSON_AddStringToObject(object, "mode", terms->mode);
        cJSON_AddStringToObject(object, "difficulty", terms->difficulty);
    }
    for (rp_named_kind kind = RP_UNNAMED + 1; kind < RP_NAMED_KINDS; kind++) {
        cJSON *list = cJSON_AddArrayToObject(object, name_lists[kind].key);
        for (uint32_t index = 0; index < count_of(game, kind); index++) {
            const char *name = names_of(game, kind)->list.items[index].text;
            cJSON_AddItemToArray(list, cJSON_CreateStringReference(name));
        }
    }
    rp_body_from_json(object, body);
}

bool rp_legend_read(rp_legend *legend, const rp_bytes *body) {
    cJSON *object = rp_body_to_json(body);
    const char *hash = rp_member_text(object, "game_hash");
    *legend = (rp_legend){.description = object,
                          .terms = {.game_hash = hash != NULL ? strtoull(hash, NULL, 16) : 0,
                                    .tick_rate = rp_member_whole(object, "tick_rate"),
                                    .slot_count = rp_member_whole(object, "slots"),
                                    .level = RP_NONE,
                                    .mode = rp_member_text(object, "mode"),
                                    .difficulty = rp_member_text(object, "difficulty")},
                          .game_name = rp_member_text(object, "game"),
                          .level_name = rp_member_text(object, "level")};
    const rp_stage_terms *terms = &legend->terms;
    return hash != NULL && legend->game_name != NULL && terms->tick_rate >= RP_MIN_TICK_RATE &&
           terms->tick_rate <= RP_MAX_TICK_RATE && terms->slot_count > 0 &&
           terms->slot_count <= RP_MAX_ACTORS;
}

static uint32_t find(const rp_game *game, rp_named_kind kind, const char *name) {
    uint32_t number = name != NULL ? rp_names_find(names_of(game, kind), name) : RP_NO_NAME;
    return number < count_of(game, kind) ? number : RP_NO_NAME;
}

bool rp_legend_apply(rp_legend *legend, const rp_game *game) {
    for (rp_named_kind kind = RP_UNNAMED + 1; kind < RP_NAMED_KINDS; kind++) {
        const cJSON *list =
            cJSON_GetObjectItemCaseSensitive(legend->description, name_lists[kind].key);
        const cJSON *name = NULL;
        cJSON_ArrayForEach (name, list) {
            *RP_LIST_PUSH(legend->numbers[kind]) = find(game, kind, cJSON_GetStringValue(name));
        }
    }
    if (legend->level_name == NULL) {
        return true;
    }
    uint32_t level = rp_names_find(&game->level_names, legend->level_name);
    legend->terms.level = (uint16_t)level;
    return level != RP_NO_NAME;
}

void rp_legend_release(rp_legend *legend) {
    cJSON_Delete(legend->description);
    for (rp_named_kind kind = 0; kind < RP_NAMED_KINDS; kind++) {
        free(legend->numbers[kind].items);
    }
    *legend = (rp_legend){0};
}

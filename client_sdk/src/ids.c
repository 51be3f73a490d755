#include "src/ids.h"

#include "src/client.h"

_Static_assert((int)RP_REASON_NOT_GRANTED == (int)RP_ANSWER_NOT_GRANTED &&
                   (int)RP_REASON_MISSING_TAG == (int)RP_ANSWER_MISSING_TAG &&
                   (int)RP_REASON_DEAD == (int)RP_ANSWER_DEAD,
               "the public reasons are the answers");

// NULL for an unknown kind.
static const rp_names *names_of(const rp_game *game, rp_kind kind) {
    const rp_names *const tables[] = {
        [RP_KIND_TAG] = &game->rules.tag_names,
        [RP_KIND_ATTRIBUTE] = &game->rules.attribute_names,
        [RP_KIND_EFFECT] = &game->rules.effect_names,
        [RP_KIND_ABILITY] = &game->rules.ability_names,
        [RP_KIND_BUTTON] = &game->rules.button_names,
        [RP_KIND_PAWN] = &game->pawn_names,
        [RP_KIND_TEAM] = &game->team_names,
        [RP_KIND_MESSAGE] = &game->message_names,
        [RP_KIND_RIG] = &game->rig_names,
        [RP_KIND_CLIP] = &game->clip_names,
        [RP_KIND_WEAPON] = &game->weapon_names,
    };
    return (size_t)kind < RP_COUNT_OF(tables) ? tables[kind] : NULL;
}

// The old names of redirected tags have no ids of their own.
static uint32_t count_of(const rp_game *game, rp_kind kind) {
    const rp_names *names = names_of(game, kind);
    if (kind == RP_KIND_TAG) {
        return game->rules.tag_count;
    }
    return names != NULL ? names->list.count : 0;
}

const char *rp_kind_noun(rp_kind kind) {
    static const char *const nouns[] = {"",     "tag",  "attribute", "effect", "ability", "button",
                                        "pawn", "team", "message",   "rig",    "clip",    "weapon"};
    return (size_t)kind < RP_COUNT_OF(nouns) ? nouns[kind] : "";
}

bool rp_id_is(const rp_game *game, rp_id id, rp_kind kind) {
    return rp_id_kind(id) == kind && rp_id_number(id) < count_of(game, kind);
}

rp_obstacle rp_obstacle_of(const rp_game *game, rp_verdict verdict) {
    static const rp_kind kinds[RP_BLAME_COUNT] = {[RP_BLAME_TAG] = RP_KIND_TAG,
                                                  [RP_BLAME_ABILITY] = RP_KIND_ABILITY,
                                                  [RP_BLAME_EFFECT] = RP_KIND_EFFECT,
                                                  [RP_BLAME_ATTRIBUTE] = RP_KIND_ATTRIBUTE};
    rp_kind kind = kinds[verdict.blame];
    rp_id culprit = rp_id_of(kind, verdict.culprit);
    return (rp_obstacle){(rp_reason)verdict.answer, rp_id_is(game, culprit, kind) ? culprit : 0};
}

const char *rp_reason_text(rp_reason reason) {
    return reason == RP_REASON_NONE ? "none" : rp_answer_name((rp_answer)reason);
}

rp_id rp_client_find(const rp_client *client, rp_kind kind, const char *name) {
    const rp_play *play = rp_client_play(client, __func__);
    if (play == NULL) {
        return 0;
    }
    const rp_names *names = names_of(play->wire.game, kind);
    if (names == NULL || name == NULL) {
        rp_client_fail(client, RP_ERROR_ARGUMENT, __func__, "it needs a kind and a name");
        return 0;
    }
    uint32_t number = rp_names_find(names, name);
    if (number != RP_NO_NAME) {
        return rp_id_of(kind, kind == RP_KIND_TAG ? rp_rules_find_tag(rp_play_rules(play), name)
                                                  : number);
    }
    const char *nearest = rp_names_nearest(names, name);
    if (nearest != NULL) {
        rp_client_fail(client, RP_ERROR_UNKNOWN_ID, __func__,
                       "unknown %s \"%s\"; did you mean \"%s\"?", rp_kind_noun(kind), name,
                       nearest);
    } else {
        rp_client_fail(client, RP_ERROR_UNKNOWN_ID, __func__,
                       "unknown %s \"%s\"; the game has none", rp_kind_noun(kind), name);
    }
    return 0;
}

size_t rp_client_ids(const rp_client *client, rp_kind kind, rp_id *ids, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, __func__, ids, capacity);
    uint32_t count = play != NULL ? count_of(play->wire.game, kind) : 0;
    for (uint32_t number = 0; number < count && number < capacity; number++) {
        ids[number] = rp_id_of(kind, number);
    }
    return count;
}

const char *rp_client_name(const rp_client *client, rp_id id) {
    const rp_play *play = rp_client_play(client, __func__);
    if (play == NULL || !rp_id_is(play->wire.game, id, rp_id_kind(id))) {
        return "";
    }
    return names_of(play->wire.game, rp_id_kind(id))->list.items[rp_id_number(id)].text;
}

bool rp_client_tag_matches(const rp_client *client, rp_id tag, rp_id wanted) {
    return rp_client_check_id(client, __func__, tag, RP_KIND_TAG) == RP_OK &&
           rp_client_check_id(client, __func__, wanted, RP_KIND_TAG) == RP_OK &&
           rp_tag_matches(rp_play_rules(client->play), rp_id_number(tag), rp_id_number(wanted));
}

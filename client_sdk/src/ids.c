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
        [RP_KIND_LINE] = &game->line_names,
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

static const char *name_in(const rp_game *game, rp_kind kind, uint32_t number) {
    return names_of(game, kind)->list.items[number].text;
}

// RP_NONE if the game lacks it.
static uint16_t number_in(const rp_game *game, rp_kind kind, const char *name) {
    uint32_t number = kind == RP_KIND_TAG ? rp_rules_find_tag(&game->rules, name)
                                          : rp_names_find(names_of(game, kind), name);
    return number != RP_NO_NAME ? (uint16_t)number : RP_NONE;
}

const char *rp_kind_noun(rp_kind kind) {
    static const char *const nouns[] = {"",       "tag",    "attribute", "effect",  "ability",
                                        "button", "pawn",   "team",      "message", "rig",
                                        "clip",   "weapon", "line"};
    return (size_t)kind < RP_COUNT_OF(nouns) ? nouns[kind] : "";
}

static uint32_t count_new_names(const struct rp_shelf *shelf, const rp_game *game, rp_kind kind) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < count_of(game, kind); number++) {
        count += rp_names_find(&shelf->names, name_in(game, kind, number)) == RP_NO_NAME;
    }
    return count;
}

bool rp_catalogue_can_take(const rp_catalogue *catalogue, const rp_game *game) {
    bool can_take = true;
    for (rp_kind kind = RP_KIND_TAG; catalogue != NULL && kind < (rp_kind)RP_KIND_END; kind++) {
        const struct rp_shelf *shelf = &catalogue->shelves[kind];
        can_take &= shelf->names.list.count + count_new_names(shelf, game, kind) < RP_NONE;
    }
    return can_take;
}

static uint16_t place_for(rp_arena *arena, rp_names *names, const char *name) {
    uint32_t place = rp_names_find(names, name);
    return (uint16_t)(place != RP_NO_NAME
                          ? place
                          : rp_names_add(names, rp_arena_copy(arena, name, strlen(name))));
}

static void restock(rp_catalogue *catalogue, const rp_game *game, rp_kind kind) {
    struct rp_shelf *shelf = &catalogue->shelves[kind];
    shelf->places.count = 0;
    shelf->numbers.count = 0;
    for (uint32_t number = 0; number < count_of(game, kind); number++) {
        *RP_LIST_PUSH(shelf->places) =
            place_for(&catalogue->arena, &shelf->names, name_in(game, kind, number));
    }
    for (uint32_t place = 0; place < shelf->names.list.count; place++) {
        *RP_LIST_PUSH(shelf->numbers) = number_in(game, kind, shelf->names.list.items[place].text);
    }
}

rp_catalogue *rp_catalogue_share(rp_catalogue *catalogue) {
    catalogue->users++;
    return catalogue;
}

// Only of the names, each in its place.
static rp_catalogue *copy_of(rp_catalogue *origin) {
    rp_catalogue *copy = rp_catalogue_share(rp_allocate(1, sizeof *copy));
    copy->origin = origin;
    for (size_t kind = 0; kind < RP_KIND_END; kind++) {
        const rp_names *names = &origin->shelves[kind].names;
        for (uint32_t place = 0; place < names->list.count; place++) {
            rp_names_add(&copy->shelves[kind].names, names->list.items[place].text);
        }
    }
    return copy;
}

rp_catalogue *rp_catalogue_take(rp_catalogue *catalogue, const rp_game *game) {
    rp_catalogue *own = catalogue->users > 1 ? copy_of(catalogue) : catalogue;
    for (rp_kind kind = RP_KIND_TAG; kind < (rp_kind)RP_KIND_END; kind++) {
        restock(own, game, kind);
    }
    return own;
}

rp_catalogue *rp_catalogue_create(const rp_game *game) {
    return rp_catalogue_take(rp_catalogue_share(rp_allocate(1, sizeof(rp_catalogue))), game);
}

void rp_catalogue_drop(rp_catalogue *catalogue) {
    if (catalogue == NULL || --catalogue->users > 0) {
        return;
    }
    for (size_t kind = 0; kind < RP_KIND_END; kind++) {
        rp_names_release(&catalogue->shelves[kind].names);
        rp_free(catalogue->shelves[kind].numbers.items);
        rp_free(catalogue->shelves[kind].places.items);
    }
    rp_arena_release(&catalogue->arena);
    rp_catalogue_drop(catalogue->origin);
    rp_free(catalogue);
}

// That of an unknown kind is empty.
static const struct rp_shelf *shelf_of(const rp_play *play, rp_kind kind) {
    return &play->catalogue->shelves[(uint32_t)kind < RP_KIND_END ? kind : 0];
}

rp_id rp_id_of(const rp_play *play, rp_kind kind, uint32_t number) {
    const struct rp_shelf *shelf = shelf_of(play, kind);
    return number < shelf->places.count
               ? (uint32_t)kind << RP_ID_NUMBER_BITS | shelf->places.items[number]
               : 0;
}

// A game may give a team only a number. Its id lies beyond the places of any names.
enum { FIRST_NAMELESS_TEAM = 0xfe00 };

rp_id rp_team_id(const rp_play *play, uint32_t team) {
    if (team <= shelf_of(play, RP_KIND_TEAM)->places.count) {
        return team == 0 ? 0 : rp_id_of(play, RP_KIND_TEAM, team - 1);
    }
    return (uint32_t)RP_KIND_TEAM << RP_ID_NUMBER_BITS | (FIRST_NAMELESS_TEAM + (uint8_t)team);
}

uint32_t rp_id_team(const rp_play *play, rp_id id) {
    if (rp_id_place(id) >= FIRST_NAMELESS_TEAM) {
        return rp_id_place(id) - (uint32_t)FIRST_NAMELESS_TEAM;
    }
    return rp_id_is(play, id, RP_KIND_TEAM) ? rp_id_number(play, id) + 1U : 0;
}

uint16_t rp_id_number(const rp_play *play, rp_id id) {
    const struct rp_shelf *shelf = shelf_of(play, rp_id_kind(id));
    return rp_id_place(id) < shelf->numbers.count ? shelf->numbers.items[rp_id_place(id)] : RP_NONE;
}

bool rp_id_is(const rp_play *play, rp_id id, rp_kind kind) {
    return rp_id_kind(id) == kind && rp_id_number(play, id) != RP_NONE;
}

rp_obstacle rp_obstacle_of(const rp_play *play, rp_verdict verdict) {
    static const rp_kind kinds[RP_BLAME_COUNT] = {[RP_BLAME_TAG] = RP_KIND_TAG,
                                                  [RP_BLAME_ABILITY] = RP_KIND_ABILITY,
                                                  [RP_BLAME_EFFECT] = RP_KIND_EFFECT,
                                                  [RP_BLAME_ATTRIBUTE] = RP_KIND_ATTRIBUTE};
    return (rp_obstacle){(rp_reason)verdict.answer,
                         rp_id_of(play, kinds[verdict.blame], verdict.culprit)};
}

const char *rp_reason_text(rp_reason reason) {
    return reason == RP_REASON_NONE ? "none" : rp_answer_name((rp_answer)reason);
}

rp_id rp_inner_client_find(const rp_inner_client *client, rp_kind kind, const char *name) {
    const rp_play *play = rp_client_play(client);
    if (play == NULL) {
        return 0;
    }
    const rp_names *names = names_of(play->wire.game, kind);
    if (names == NULL || name == NULL) {
        rp_client_fail(client, RP_ERROR_ARGUMENT, "it needs a kind and a name");
        return 0;
    }
    uint16_t number = number_in(play->wire.game, kind, name);
    if (number != RP_NONE) {
        return rp_id_of(play, kind, number);
    }
    const char *nearest = rp_names_nearest(names, name);
    if (nearest != NULL) {
        rp_client_fail(client, RP_ERROR_UNKNOWN_ID, "unknown %s \"%s\"; did you mean \"%s\"?",
                       rp_kind_noun(kind), name, nearest);
    } else {
        rp_client_fail(client, RP_ERROR_UNKNOWN_ID, "unknown %s \"%s\"; the game has none",
                       rp_kind_noun(kind), name);
    }
    return 0;
}

size_t rp_inner_client_ids(const rp_inner_client *client, rp_kind kind, rp_id *ids,
                           size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, ids, capacity);
    uint32_t count = play != NULL ? count_of(play->wire.game, kind) : 0;
    for (uint32_t number = 0; number < count && number < capacity; number++) {
        ids[number] = rp_id_of(play, kind, number);
    }
    return count;
}

const char *rp_inner_client_name(const rp_inner_client *client, rp_id id) {
    const rp_play *play = rp_client_play(client);
    const rp_names *names = play != NULL ? &shelf_of(play, rp_id_kind(id))->names : NULL;
    return names != NULL && rp_id_place(id) < names->list.count
               ? names->list.items[rp_id_place(id)].text
               : "";
}

bool rp_inner_client_tag_matches(const rp_inner_client *client, rp_id tag, rp_id wanted) {
    return rp_client_check_id(client, tag, RP_KIND_TAG) == RP_OK &&
           rp_client_check_id(client, wanted, RP_KIND_TAG) == RP_OK &&
           rp_tag_matches(rp_play_rules(client->play), rp_id_number(client->play, tag),
                          rp_id_number(client->play, wanted));
}

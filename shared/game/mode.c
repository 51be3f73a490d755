#include "game/mode.h"

#include "game/renumbering.h"
#include "module/use.h"

#include <stdio.h>

static uint32_t find(const rp_names *names, const char *name) {
    return name != NULL ? rp_names_find(names, name) : RP_NO_NAME;
}

static bool lists(rp_ids ids, uint32_t wanted) {
    for (uint32_t index = 0; index < ids.count; index++) {
        if (ids.items[index] == wanted) {
            return true;
        }
    }
    return false;
}

const rp_mode *rp_mode_find(const rp_game *game, const char *name) {
    uint32_t number = game->modes != NULL ? find(&game->modes->names, name) : RP_NO_NAME;
    return number != RP_NO_NAME ? &game->modes->items[number] : NULL;
}

const rp_mode *rp_mode_or_usual(const rp_game *game, const char *name) {
    const rp_mode *mode = rp_mode_find(game, name);
    return mode == NULL && game->modes != NULL ? game->modes->usual : mode;
}

static const rp_mode_difficulty *find_difficulty(const rp_mode *mode, const char *name) {
    for (uint32_t index = 0; mode != NULL && name != NULL && index < mode->difficulty_count;
         index++) {
        if (rp_name_compare(mode->difficulties[index].name, name) == 0) {
            return &mode->difficulties[index];
        }
    }
    return NULL;
}

const rp_mode_difficulty *rp_difficulty_or_usual(const rp_mode *mode, const char *name) {
    const rp_mode_difficulty *difficulty = find_difficulty(mode, name);
    return difficulty == NULL && mode != NULL ? mode->usual_difficulty : difficulty;
}

bool rp_mode_has_its_module(const rp_mode *mode) {
    return mode == NULL || mode->module == NULL || mode->module->part.table != NULL;
}

bool rp_mode_allows_level(const rp_mode *mode, uint32_t level) {
    return mode == NULL || mode->levels.count == 0 || lists(mode->levels, level);
}

bool rp_mode_allows_pawn(const rp_game *game, const rp_mode *mode, uint32_t pawn) {
    return mode != NULL && mode->pawns.count > 0 ? lists(mode->pawns, pawn)
                                                 : game->pawns[pawn].is_playable;
}

uint16_t rp_mode_level(const rp_game *game, const rp_mode *mode, const char *name) {
    uint32_t level = find(&game->level_names, name);
    if (level != RP_NO_NAME && rp_mode_allows_level(mode, level)) {
        return (uint16_t)level;
    }
    return mode != NULL && mode->levels.count > 0 ? mode->levels.items[0] : game->match.level;
}

uint16_t rp_mode_pawn(const rp_game *game, const rp_mode *mode, uint16_t level, const char *name) {
    uint32_t pawn = find(&game->pawn_names, name);
    bool is_barred = mode != NULL && mode->pawns.count > 0 && !lists(mode->pawns, pawn);
    return pawn != RP_NO_NAME && !is_barred ? (uint16_t)pawn
                                            : rp_mode_match(game, mode, level)->pawn;
}

const rp_match_rules *rp_mode_match(const rp_game *game, const rp_mode *mode, uint16_t level) {
    if (mode == NULL) {
        return rp_game_match(game, level);
    }
    return &mode->matches[level != RP_NONE ? level : game->level_names.list.count];
}

uint32_t rp_mode_teams(const rp_game *game, const rp_mode *mode) {
    return mode != NULL ? mode->teams : (2U << game->team_names.list.count) - 2;
}

const rp_wave *rp_mode_wave(const rp_mode *mode, uint32_t wave) {
    return wave == 0 ? &mode->population : &mode->waves[wave - 1];
}

const rp_named_place *rp_place_find(const rp_game *game, uint16_t level, const char *name) {
    rp_named_places places = level != RP_NONE ? game->modes->places[level] : (rp_named_places){0};
    for (uint32_t index = 0; index < places.count; index++) {
        if (rp_name_compare(places.items[index].name, name) == 0) {
            return &places.items[index];
        }
    }
    return NULL;
}

const rp_cohort *rp_cohort_in(const rp_game *from, const rp_game *to, const rp_cohort *cohort) {
    const rp_mode *mode = rp_mode_find(to, from->modes->items[cohort->mode].name);
    if (mode == NULL || cohort->wave > mode->wave_count) {
        return NULL;
    }
    const rp_wave *wave = rp_mode_wave(mode, cohort->wave);
    uint16_t pawn = rp_renumber_in(&from->pawn_names, &to->pawn_names, cohort->breed.pawn);
    bool is_there =
        cohort->number < wave->cohort_count && wave->cohorts[cohort->number].breed.pawn == pawn;
    return is_there ? &wave->cohorts[cohort->number] : NULL;
}

static void append(char *text, size_t size, uint32_t index, const char *name) {
    size_t length = strlen(text);
    snprintf(text + length, size - length, "%s%s", index == 0 ? "; choose from " : ", ", name);
}

static void append_names(char *text, size_t size, const rp_names *names, rp_ids ids) {
    for (uint32_t index = 0; index < ids.count; index++) {
        append(text, size, index, names->list.items[ids.items[index]].text);
    }
}

static bool check_mode(const rp_game *game, const char *name, char *error, size_t size) {
    if (name == NULL || rp_mode_find(game, name) != NULL) {
        return true;
    }
    snprintf(error, size, "mode: the game has none of that name");
    for (uint32_t index = 0; game->modes != NULL && index < game->modes->names.list.count;
         index++) {
        append(error, size, index, game->modes->items[index].name);
    }
    return false;
}

static bool check_module(const rp_mode *mode, char *error, size_t size) {
    if (rp_mode_has_its_module(mode)) {
        return true;
    }
    snprintf(error, size, "mode: \"%s\" needs the module \"%s\", whose library --module names",
             mode->name, mode->module->link->name);
    return false;
}

static bool check_difficulty(const rp_mode *mode, const char *name, char *error, size_t size) {
    if (name == NULL || find_difficulty(mode, name) != NULL) {
        return true;
    }
    snprintf(error, size, "difficulty: the mode has none of that name");
    bool has_any = mode != NULL && mode->difficulties[0].name[0] != '\0';
    for (uint32_t index = 0; has_any && index < mode->difficulty_count; index++) {
        append(error, size, index, mode->difficulties[index].name);
    }
    return false;
}

static bool check_level(const rp_game *game, const rp_mode *mode, const char *name, char *error,
                        size_t size) {
    uint32_t level = find(&game->level_names, name);
    if (name != NULL && level == RP_NO_NAME) {
        snprintf(error, size, "level: the game has none of that name");
    } else if (name != NULL && !rp_mode_allows_level(mode, level)) {
        snprintf(error, size, "level: the mode \"%s\" is not played there", mode->name);
        append_names(error, size, &game->level_names, mode->levels);
    } else {
        return true;
    }
    return false;
}

static bool check_pawn(const rp_game *game, const rp_mode *mode, const char *name, char *error,
                       size_t size) {
    uint32_t pawn = find(&game->pawn_names, name);
    if (name == NULL || (pawn != RP_NO_NAME && rp_mode_allows_pawn(game, mode, pawn))) {
        return true;
    }
    if (mode != NULL && mode->pawns.count > 0) {
        snprintf(error, size, "pawn: the mode \"%s\" has none of that name", mode->name);
        append_names(error, size, &game->pawn_names, mode->pawns);
    } else {
        snprintf(error, size, "pawn: the game has no playable one of that name");
    }
    return false;
}

bool rp_mode_wish_check(const rp_game *game, const rp_mode_wish *wish, char *error, size_t size) {
    const rp_mode *mode = rp_mode_or_usual(game, wish->mode);
    return check_mode(game, wish->mode, error, size) && check_module(mode, error, size) &&
           check_difficulty(mode, wish->difficulty, error, size) &&
           check_level(game, mode, wish->level, error, size) &&
           check_pawn(game, mode, wish->pawn, error, size);
}

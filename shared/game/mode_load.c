// Reads the modes/ folder.
#include "game/mode.h"
#include "game/settings.h"
#include "module/use.h"

#include <math.h>

enum { MAX_LIVES = 1000000, MAX_POINTS = 1000000 };

#define DIFFICULTY_KEYS "lives", "spare_lives", "count_factor", "player_effects", "enemy_effects"

static const rp_shape mode_shape = {
    "mode",
    RP_WORDS("title", "objective", "levels", "pawns", "teams", "enemy_team", "balance_teams",
             RP_MATCH_KEYS, DIFFICULTY_KEYS, "scoring", "on_time", "protect", "population", "waves",
             "max_bodies", "difficulties", "difficulty", "module", "with", "cutscenes")};
static const rp_shape difficulty_shape = {"mode's difficulty", RP_WORDS(DIFFICULTY_KEYS)};
static const rp_shape scoring_shape = {
    "scoring", RP_WORDS("player_kill", "ally_kill", "assist", "pawns", "events")};
static const rp_shape protection_shape = {"protection", RP_WORDS("pawns", "loss_limit")};

const rp_shape *const rp_mode_shapes[] = {&mode_shape,
                                          &difficulty_shape,
                                          &scoring_shape,
                                          &protection_shape,
                                          &rp_wave_shape,
                                          &rp_cohort_shape,
                                          &rp_place_shape,
                                          &rp_standing_cohort_shape,
                                          NULL};

static rp_ids compile_names(rp_compiler *compiler, const rp_value *value, const rp_names *names,
                            const char *noun) {
    const rp_value *list = rp_expect_list(compiler->report, value);
    uint16_t *items = RP_ARENA_NEW(compiler->arena, uint16_t, rp_value_count(list));
    uint32_t count = 0;
    RP_EACH_VALUE (name, list) {
        uint32_t number = rp_expect_name(compiler->report, name, names, noun);
        if (number != RP_NO_NAME) {
            items[count++] = (uint16_t)number;
        }
    }
    return (rp_ids){.items = items, .count = count};
}

static void check_name(rp_report *report, const char *name, rp_place place, const char *noun) {
    if (name[0] == '\0' || strlen(name) > RP_MAX_MODE_NAME_BYTES) {
        rp_report_error(report, place, "a %s's name has 1 to %d bytes", noun,
                        RP_MAX_MODE_NAME_BYTES);
    }
}

static void compile_teams(rp_compiler *compiler, const rp_game *game, rp_mode *mode,
                          const rp_value *value) {
    const rp_value *teams = rp_value_member(value, "teams");
    const rp_value *enemy = rp_value_member(value, "enemy_team");
    rp_ids joined = compile_names(compiler, teams, &game->team_names, "team");
    for (uint32_t index = 0; index < joined.count; index++) {
        mode->teams |= 2U << joined.items[index];
    }
    mode->enemy_team = rp_expect_name(compiler->report, enemy, &game->team_names, "team");
    mode->enemy_team = mode->enemy_team != RP_NO_NAME ? mode->enemy_team + 1 : 0;
    if (teams == NULL) {
        mode->teams = rp_mode_teams(game, NULL) & ~(1U << mode->enemy_team);
    } else if ((mode->teams >> mode->enemy_team & 1) != 0) {
        rp_report_error(compiler->report, enemy->place, "\"enemy_team\" is also in \"teams\"");
    }
}

static void check_pawn(rp_report *report, const rp_pawn *pawn, const rp_value *value) {
    if (pawn->disguise != NULL) {
        rp_report_error(report, value->place, "a player cannot be \"%s\", which has a disguise",
                        pawn->name);
    }
}

static void check_pawns(rp_report *report, const rp_game *game, const rp_mode *mode,
                        const rp_value *value) {
    const rp_value *usual = rp_value_member(value, "pawn");
    for (uint32_t index = 0; index < mode->pawns.count; index++) {
        check_pawn(report, &game->pawns[mode->pawns.items[index]], rp_value_member(value, "pawns"));
    }
    uint32_t pawn = rp_value_is(usual, RP_VALUE_TEXT)
                        ? rp_names_find(&game->pawn_names, usual->text)
                        : RP_NO_NAME;
    if (pawn == RP_NO_NAME) {
        return;
    }
    check_pawn(report, &game->pawns[pawn], usual);
    if (mode->pawns.count > 0 && !rp_mode_allows_pawn(game, mode, pawn)) {
        rp_report_error(report, usual->place, "\"pawn\" is not among \"pawns\"");
    }
}

// The report keeps one of the findings that repeat for each level.
static void compile_matches(rp_compiler *compiler, const rp_game *game, rp_mode *mode,
                            const rp_value *value) {
    uint32_t count = game->level_names.list.count;
    mode->matches = RP_ARENA_NEW(compiler->arena, rp_match_rules, count + 1);
    for (uint32_t level = 0; level <= count; level++) {
        rp_match_rules *match = &mode->matches[level];
        *match = *rp_game_match(game, level < count ? (uint16_t)level : RP_NONE);
        rp_settings_amend_match(compiler->report, game, match, value);
        match->balances_teams = rp_expect_flag(
            compiler->report, rp_value_member(value, "balance_teams"), match->balances_teams);
        if (mode->pawns.count > 0 && !rp_mode_allows_pawn(game, mode, match->pawn)) {
            match->pawn = mode->pawns.items[0];
        }
    }
}

static int32_t compile_points(rp_report *report, const rp_value *value, int32_t fallback) {
    float points = rp_expect_number(report, value, -MAX_POINTS, MAX_POINTS, (float)fallback);
    if (points != floorf(points)) {
        rp_report_error(report, value->place, "\"%s\" must be a whole number", value->key);
    }
    return (int32_t)points;
}

static uint16_t pawn_of_key(rp_compiler *compiler, const rp_value *name) {
    const rp_names *pawns = &rp_builder_of(compiler)->game->pawn_names;
    return (uint16_t)rp_expect_name(compiler->report, name, pawns, "pawn");
}

static uint16_t event_of_key(rp_compiler *compiler, const rp_value *name) {
    return rp_compile_tag(compiler, name, RP_MENTION_EVENT_HEARD);
}

static rp_bounties compile_bounties(rp_compiler *compiler, const rp_value *value,
                                    uint16_t (*subject_of)(rp_compiler *, const rp_value *)) {
    const rp_value *object = rp_expect_object(compiler->report, value);
    rp_bounty *items = RP_ARENA_NEW(compiler->arena, rp_bounty, rp_value_count(object));
    uint32_t count = 0;
    RP_EACH_VALUE (member, object) {
        rp_value name = rp_key_as_text(member);
        items[count].subject = subject_of(compiler, &name);
        items[count++].points = compile_points(compiler->report, member, 0);
    }
    return (rp_bounties){items, count};
}

static rp_scoring compile_scoring(rp_compiler *compiler, const rp_value *value) {
    rp_report *report = compiler->report;
    rp_scoring scoring = {0};
    rp_expect_shape(report, value, &scoring_shape);
    scoring.player_kill = compile_points(report, rp_value_member(value, "player_kill"), 1);
    scoring.ally_kill = compile_points(report, rp_value_member(value, "ally_kill"), 0);
    scoring.assist = compile_points(report, rp_value_member(value, "assist"), 0);
    scoring.pawns = compile_bounties(compiler, rp_value_member(value, "pawns"), pawn_of_key);
    scoring.events = compile_bounties(compiler, rp_value_member(value, "events"), event_of_key);
    return scoring;
}

static void compile_protection(rp_compiler *compiler, const rp_game *game, rp_mode *mode,
                               const rp_value *value) {
    rp_report *report = compiler->report;
    if (rp_expect_shape(report, value, &protection_shape)) {
        mode->protected_pawns = compile_names(compiler, rp_expect_member(report, value, "pawns"),
                                              &game->pawn_names, "pawn");
        mode->loss_limit =
            rp_expect_whole(report, rp_value_member(value, "loss_limit"), 1, MAX_LIVES, 1);
    }
}

static rp_ids add_effects(rp_compiler *compiler, rp_ids effects, const rp_value *list) {
    return rp_ids_join(compiler->arena, effects, rp_compile_effect_names(compiler, list));
}

static rp_mode_difficulty amend_difficulty(rp_compiler *compiler, rp_mode_difficulty difficulty,
                                           const rp_value *value) {
    rp_report *report = compiler->report;
    difficulty.lives =
        rp_expect_whole(report, rp_value_member(value, "lives"), 0, MAX_LIVES, difficulty.lives);
    difficulty.spare_lives = rp_expect_whole(report, rp_value_member(value, "spare_lives"), 0,
                                             MAX_LIVES, difficulty.spare_lives);
    difficulty.count_factor = rp_expect_number(report, rp_value_member(value, "count_factor"),
                                               0.01F, 100, difficulty.count_factor);
    difficulty.player_effects =
        add_effects(compiler, difficulty.player_effects, rp_value_member(value, "player_effects"));
    difficulty.enemy_effects =
        add_effects(compiler, difficulty.enemy_effects, rp_value_member(value, "enemy_effects"));
    return difficulty;
}

static void compile_difficulties(rp_compiler *compiler, rp_mode *mode, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *object = rp_expect_object(report, rp_value_member(value, "difficulties"));
    rp_mode_difficulty *items =
        RP_ARENA_NEW(compiler->arena, rp_mode_difficulty, rp_value_count(object) + 1);
    rp_mode_difficulty common =
        amend_difficulty(compiler, (rp_mode_difficulty){.name = "", .count_factor = 1}, value);
    rp_names names = {0};
    items[0] = common;
    RP_EACH_VALUE (member, object) {
        check_name(report, member->key, member->key_place, "difficulty");
        if (names.list.count == RP_MAX_DIFFICULTIES) {
            rp_report_error(report, member->key_place,
                            "one difficulty too many: a mode may have at most %d",
                            RP_MAX_DIFFICULTIES);
        } else if (rp_expect_shape(report, member, &difficulty_shape)) {
            uint32_t number = rp_names_add(&names, member->key);
            items[number] = amend_difficulty(compiler, common, member);
            items[number].name = member->key;
        }
    }
    uint32_t usual =
        rp_expect_name(report, rp_value_member(value, "difficulty"), &names, "difficulty");
    mode->difficulties = items;
    mode->difficulty_count = rp_max_u32(names.list.count, 1);
    mode->usual_difficulty = &items[usual != RP_NO_NAME ? usual : 0];
    rp_names_release(&names);
}

static void compile_module(rp_compiler *compiler, rp_mode *mode, const rp_value *value) {
    const rp_value *with = rp_value_member(value, "with");
    if (rp_value_member(value, "module") != NULL) {
        mode->module = rp_module_use_compile(compiler, RP_PART_MODE, value);
    } else if (with != NULL) {
        rp_report_error(compiler->report, with->key_place, "\"with\" needs \"module\"");
    }
}

static void compile_mode(rp_compiler *compiler, const rp_game *game, rp_mode *mode,
                         const rp_value *value) {
    rp_report *report = compiler->report;
    mode->title = rp_expect_text(report, rp_value_member(value, "title"), mode->name);
    mode->objective = rp_expect_text(report, rp_value_member(value, "objective"), "");
    mode->levels =
        compile_names(compiler, rp_value_member(value, "levels"), &game->level_names, "level");
    mode->pawns =
        compile_names(compiler, rp_value_member(value, "pawns"), &game->pawn_names, "pawn");
    compile_teams(compiler, game, mode, value);
    compile_matches(compiler, game, mode, value);
    compile_protection(compiler, game, mode, rp_value_member(value, "protect"));
    rp_mode_compile_waves(compiler, mode, value);
    mode->on_time = (rp_fortune)rp_expect_choice(report, rp_value_member(value, "on_time"),
                                                 RP_WORDS("score", "victory", "defeat"),
                                                 mode->wave_count > 0 ? RP_DEFEAT : RP_BY_SCORE);
    compile_difficulties(compiler, mode, value);
    compile_module(compiler, mode, value);
}

static rp_named_places *compile_places(rp_compiler *compiler, const rp_game *game) {
    uint32_t count = game->level_names.list.count;
    rp_named_places *places = RP_ARENA_NEW(compiler->arena, rp_named_places, count);
    for (uint32_t level = 0; level < count; level++) {
        if (game->levels[level] != NULL) {
            places[level] = rp_places_compile(compiler, game->levels[level]->places);
        }
    }
    return places;
}

void rp_modes_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings) {
    rp_assets assets = rp_content_assets(compiler->content, "modes", "mode");
    rp_modes *modes = RP_ARENA_NEW(compiler->arena, rp_modes, 1);
    rp_content_declare(compiler->content, &assets, &modes->names, &mode_shape, RP_MAX_MODES);
    modes->items = RP_ARENA_NEW(compiler->arena, rp_mode, assets.count);
    modes->assets = assets;
    game->modes = assets.count > 0 ? modes : NULL;
    for (uint32_t number = 0; number < assets.count; number++) {
        const rp_asset *asset = &assets.items[number];
        check_name(compiler->report, asset->name, asset->place, "mode");
        modes->items[number].name = asset->name;
        compile_mode(compiler, game, &modes->items[number], asset->value);
    }
    const rp_value *name = rp_value_member(rp_value_member(settings, "match"), "mode");
    uint32_t usual = rp_expect_name(compiler->report, name, &modes->names, "mode");
    modes->usual = usual != RP_NO_NAME ? &modes->items[usual] : NULL;
}

void rp_modes_link(rp_compiler *compiler, const rp_game *game) {
    rp_named_places *places = compile_places(compiler, game);
    rp_modes *modes = game->modes;
    if (modes == NULL) {
        return;
    }
    modes->places = places;
    for (uint32_t number = 0; number < modes->assets.count; number++) {
        const rp_value *value = modes->assets.items[number].value;
        rp_mode *mode = &modes->items[number];
        check_pawns(compiler->report, game, mode, value);
        mode->scoring = compile_scoring(compiler, rp_value_member(value, "scoring"));
        rp_mode_compile_bodies(compiler, mode, value);
    }
}

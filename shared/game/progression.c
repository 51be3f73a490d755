#include "game/progression.h"

#include "ability/runtime.h"
#include "combat/weapon_arm.h"

enum { MOST_POINTS_OF_RULE = 1000000 };

static const rp_shape progression_shape = {
    "progression", RP_WORDS("per_score", "per_minute", "per_match", "per_win", "levels")};
static const rp_shape loadout_shape = {
    "player's loadout",
    RP_WORDS("level", "pawns", "attributes", "tags", "abilities", "effects", "weapon")};

const rp_shape *const rp_progression_shapes[] = {&progression_shape, &loadout_shape, NULL};

static uint32_t points_of(rp_report *report, const rp_value *rules, const char *key) {
    return rp_expect_whole(report, rp_value_member(rules, key), 0, MOST_POINTS_OF_RULE, 0);
}

static void compile_levels(rp_compiler *compiler, rp_progression *progression,
                           const rp_value *value) {
    const rp_value *levels = rp_expect_list(compiler->report, value);
    progression->thresholds = RP_ARENA_NEW(compiler->arena, uint32_t, rp_value_count(levels));
    if (rp_value_count(levels) >= RP_MAX_PLAYER_LEVELS) {
        rp_report_error(compiler->report, levels->place, "a game may have at most %d player levels",
                        RP_MAX_PLAYER_LEVELS);
    }
    uint32_t former = 0;
    RP_EACH_VALUE (level, levels) {
        uint32_t points = rp_expect_whole(compiler->report, level, 1, RP_MAX_POINTS, former + 1);
        if (points <= former) {
            rp_report_error(compiler->report, level->place,
                            "each level takes more points than the one before, which takes %u",
                            former);
        }
        progression->thresholds[progression->threshold_count++] = points;
        former = points;
    }
}

static void compile_rules(rp_compiler *compiler, rp_progression *progression,
                          const rp_value *value) {
    rp_expect_shape(compiler->report, value, &progression_shape);
    progression->points_per_score = points_of(compiler->report, value, "per_score");
    progression->points_per_minute = points_of(compiler->report, value, "per_minute");
    progression->points_per_match = points_of(compiler->report, value, "per_match");
    progression->points_per_win = points_of(compiler->report, value, "per_win");
    compile_levels(compiler, progression, rp_value_member(value, "levels"));
}

static rp_ids compile_pawns(rp_compiler *compiler, const rp_game *game, const rp_value *value) {
    const rp_value *names = rp_expect_list(compiler->report, value);
    uint16_t *pawns = RP_ARENA_NEW(compiler->arena, uint16_t, rp_value_count(names));
    rp_ids list = {pawns, 0};
    RP_EACH_VALUE (name, names) {
        uint32_t pawn = rp_expect_name(compiler->report, name, &game->pawn_names, "pawn");
        if (pawn != RP_NO_NAME) {
            pawns[list.count++] = (uint16_t)pawn;
        }
    }
    return list;
}

bool rp_player_loadout_fits(const rp_player_loadout *loadout, uint16_t pawn) {
    return loadout->pawns.count == 0 || rp_ids_have(loadout->pawns, pawn);
}

static void check_fit(rp_report *report, const rp_player_loadout *loadout, const rp_pawn *pawn,
                      const rp_value *value) {
    if (loadout->weapon != RP_NONE && pawn->loadout == NULL) {
        rp_report_error(report, rp_value_member(value, "weapon")->place,
                        "the pawn \"%s\" has no \"weapons\": list in \"pawns\" those that do",
                        pawn->name);
    }
    if (pawn->abilities.count + loadout->equipment.abilities.count > RP_MAX_GRANTED) {
        rp_report_error(report, value->place,
                        "with this loadout, the pawn \"%s\" has more than %d abilities", pawn->name,
                        RP_MAX_GRANTED);
    }
}

static void compile_loadout(rp_compiler *compiler, const rp_game *game, rp_player_loadout *loadout,
                            const rp_value *value) {
    rp_report *report = compiler->report;
    loadout->name = value->key;
    if (!rp_expect_shape(report, value, &loadout_shape)) {
        return;
    }
    loadout->level = rp_expect_whole(report, rp_value_member(value, "level"), 1,
                                     game->progression->threshold_count + 1, 1);
    loadout->pawns = compile_pawns(compiler, game, rp_value_member(value, "pawns"));
    loadout->weapon = rp_compile_weapon_name(compiler, rp_value_member(value, "weapon"));
    rp_pawn_compile_equipment(compiler, &loadout->equipment, value);
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (game->pawns[pawn].is_playable && rp_player_loadout_fits(loadout, (uint16_t)pawn)) {
            check_fit(report, loadout, &game->pawns[pawn], value);
        }
    }
}

static void compile_loadouts(rp_compiler *compiler, const rp_game *game, const rp_value *value) {
    rp_progression *progression = game->progression;
    rp_names *names = &progression->loadout_names;
    const rp_value *loadouts = rp_expect_object(compiler->report, value);
    progression->loadouts =
        RP_ARENA_NEW(compiler->arena, rp_player_loadout, rp_value_count(loadouts));
    RP_EACH_VALUE (member, loadouts) {
        if (member->key[0] == '\0' || strlen(member->key) > RP_MAX_LOADOUT_NAME_BYTES) {
            rp_report_error(compiler->report, member->key_place,
                            "a loadout's name has 1 to %d bytes", RP_MAX_LOADOUT_NAME_BYTES);
        } else if (names->list.count == RP_MAX_LOADOUTS) {
            rp_report_error(compiler->report, member->key_place,
                            "one loadout too many: a game may have at most %d", RP_MAX_LOADOUTS);
        } else if (rp_names_find(names, member->key) == RP_NO_NAME) {
            compile_loadout(compiler, game, &progression->loadouts[names->list.count], member);
            rp_names_add(names, member->key);
        }
    }
}

void rp_progression_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings) {
    const rp_value *rules = rp_value_member(settings, "progression");
    const rp_value *loadouts = rp_value_member(settings, "loadouts");
    if (rules != NULL || loadouts != NULL) {
        game->progression = RP_ARENA_NEW(compiler->arena, rp_progression, 1);
        compile_rules(compiler, game->progression, rules);
        compile_loadouts(compiler, game, loadouts);
    }
}

uint32_t rp_level_of_points(const rp_game *game, uint32_t points) {
    const rp_progression *progression = game->progression;
    uint32_t passed = 0;
    while (progression != NULL && passed < progression->threshold_count &&
           progression->thresholds[passed] <= points) {
        passed++;
    }
    return passed + 1;
}

const rp_player_loadout *rp_player_loadout_find(const rp_game *game, const char *name) {
    const rp_progression *progression = game->progression;
    uint32_t number =
        progression != NULL ? rp_names_find(&progression->loadout_names, name) : RP_NO_NAME;
    return number != RP_NO_NAME ? &progression->loadouts[number] : NULL;
}

const rp_player_loadout *rp_player_loadout_open(const rp_game *game, const char *name,
                                                uint32_t points) {
    const rp_player_loadout *loadout = rp_player_loadout_find(game, name);
    return loadout != NULL && loadout->level <= rp_level_of_points(game, points) ? loadout : NULL;
}

void rp_player_loadout_apply(const rp_player_loadout *loadout, rp_stage *stage, rp_actor *actor) {
    if (!rp_player_loadout_fits(loadout, (uint16_t)rp_body_of(actor->state)->pawn)) {
        return;
    }
    rp_pawn_equip(stage, actor, &loadout->equipment);
    if (loadout->weapon != RP_NONE &&
        rp_pawn_of(rp_stage_game(stage), actor->state)->loadout != NULL) {
        rp_arm_give(&(rp_arm){stage, actor, RP_RIGHT_HAND}, loadout->weapon, true,
                    rp_stage_new_cause(stage));
        rp_settle(stage, actor);
    }
}

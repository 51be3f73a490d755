#include "character/game.h"

#include "anim/library.h"
#include "character/impulses.h"
#include "character/ledge.h"
#include "character/playing.h"
#include "character/settings.h"

#include <stdlib.h>

const char *const rp_game_folders[] = {"tags",      "attributes", "curves",   "effects",
                                       "abilities", "pawns",      "levels",   "models",
                                       "rigs",      "clips",      "controls", NULL};
const rp_step_kind *const rp_game_steps[] = {
    &rp_strike_step,      &rp_dash_step,      &rp_launch_step,    &rp_play_step,
    &rp_wait_notify_step, &rp_wait_clip_step, &rp_stop_clip_step, NULL};

const rp_shape rp_definition_shape = {
    "definition", RP_WORDS("tags", "attributes", "curves", "effects", "abilities", "pawns",
                           "levels", "rigs", "clips", "controls")};

static void compile_pawns(rp_compiler *compiler, rp_game *game) {
    rp_assets assets = rp_content_assets(compiler->content, "pawns", "pawn");
    rp_content_declare(compiler->content, &assets, &game->pawn_names, &rp_pawn_shape, RP_MAX_PAWNS);
    game->pawns = RP_ARENA_NEW(&game->arena, rp_pawn, assets.count + 1);
    for (uint32_t number = 0; number < assets.count; number++) {
        const rp_asset *asset = &assets.items[number];
        uint32_t rig = rp_expect_name(compiler->report, rp_value_member(asset->value, "rig"),
                                      &game->rig_names, "rig");
        game->pawns[number] = rp_pawn_compile(compiler, asset->name, asset->value);
        game->pawns[number].rig = rig != RP_NO_NAME ? &game->rigs[rig] : NULL;
    }
    if (assets.count == 0) {
        game->pawns[0] = rp_pawn_stand_in(compiler);
        game->pawns[0].rig = game->rig_names.list.count > 0 ? game->rigs : NULL;
        rp_names_add(&game->pawn_names, game->pawns[0].name);
    }
}

static void compile_levels(const rp_content *content, rp_game *game) {
    rp_assets assets = rp_content_assets(content, "levels", "level");
    rp_content_declare(content, &assets, &game->level_names, rp_level_shapes[0], RP_MAX_LEVELS);
    game->levels = RP_ARENA_NEW(&game->arena, const rp_level *, assets.count);
    for (uint32_t number = 0; number < assets.count; number++) {
        const rp_asset *asset = &assets.items[number];
        if (asset->value != NULL) {
            game->levels[number] = rp_level_compile(content, asset->value);
        }
    }
}

static void compile_rules_and_clips(rp_compiler *compiler, rp_game *game) {
    rp_library library = {
        .compiler = compiler, .rig_names = &game->rig_names, .clip_names = &game->clip_names};
    rp_library_declare(&library);
    game->rigs = library.rigs;
    game->clips = library.clips;
    game->rules.terms = rp_ledge_terms;
    game->rules.ability_ended = game->rig_names.list.count > 0 ? rp_plays_end : NULL;
    rp_compile_rules(compiler);
    rp_library_compile(&library);
    rp_plays_link(compiler);
}

static const rp_value *read_file(const rp_content *content, const char *path) {
    const rp_file *file = rp_files_find(content->files, path);
    return file != NULL ? rp_content_json(content, file) : NULL;
}

static const rp_value *read_definitions(const rp_content *content) {
    const rp_value *define = rp_value_member(read_file(content, RP_SCENARIO_FILE), "define");
    return rp_expect_shape(content->report, define, &rp_definition_shape) ? define : NULL;
}

static void require_settings(const rp_files *files, rp_report *report) {
    if (rp_files_find(files, RP_GAME_FILE) == NULL &&
        rp_files_find(files, RP_SCENARIO_FILE) == NULL) {
        rp_report_error(report, (rp_place){RP_GAME_FILE, 1, 1}, "a game needs this file");
    }
}

rp_game *rp_game_load(const rp_files *files, rp_report *report) {
    uint32_t earlier_errors = report->error_count;
    rp_game *game = rp_allocate(1, sizeof *game);
    rp_content content = {.files = files, .arena = &game->arena, .report = report};
    content.models = &(rp_model_shelf){0};
    require_settings(files, report);
    content.define = read_definitions(&content);
    rp_game_builder builder = {.game = game};
    rp_compiler compiler = {.content = &content,
                            .arena = &game->arena,
                            .report = report,
                            .rules = &game->rules,
                            .added_steps = rp_game_steps,
                            .context = &builder};
    compile_rules_and_clips(&compiler, game);
    game->strikes = builder.strikes;
    compile_pawns(&compiler, game);
    compile_levels(&content, game);
    rp_settings_compile(&compiler, game, read_file(&content, RP_GAME_FILE));
    rp_compiler_release(&compiler);

    bool has_failed = report->error_count > earlier_errors;
    rp_report_tidy(report);
    if (has_failed) {
        rp_game_destroy(game);
        return NULL;
    }
    return game;
}

void rp_game_destroy(rp_game *game) {
    if (game == NULL) {
        return;
    }
    rp_rules_release(&game->rules);
    free((void *)game->strikes.items);
    for (uint32_t rig = 0; rig < game->rig_names.list.count; rig++) {
        rp_rig_release(&game->rigs[rig]);
    }
    rp_names_release(&game->rig_names);
    rp_names_release(&game->clip_names);
    rp_names_release(&game->pawn_names);
    rp_names_release(&game->level_names);
    rp_names_release(&game->message_names);
    rp_names_release(&game->team_names);
    rp_arena_release(&game->arena);
    free(game);
}

#include "character/game.h"

#include "anim/model.h"
#include "character/impulses.h"
#include "character/settings.h"

#include <stdlib.h>

const char *const rp_game_folders[] = {"tags",      "attributes", "curves", "effects",
                                       "abilities", "pawns",      "levels", NULL};
const rp_step_kind *const rp_game_steps[] = {&rp_strike_step, &rp_dash_step, &rp_launch_step, NULL};

static const rp_shape define_shape = {"definition", rp_game_folders};

// Numbers an asset that is not abstract. RP_NO_NAME if there is nothing to compile.
static uint32_t declare(rp_report *report, rp_names *names, const rp_asset *asset, const char *noun,
                        uint32_t limit) {
    if (asset->is_abstract) {
        return RP_NO_NAME;
    }
    if (names->list.count == limit) {
        rp_report_error(report, asset->place, "one %s too many: a game may have at most %u", noun,
                        limit);
        return RP_NO_NAME;
    }
    return rp_names_add(names, asset->name);
}

static void compile_pawns(rp_compiler *compiler, rp_game *game) {
    rp_assets assets = rp_content_assets(compiler->content, "pawns", "pawn");
    game->pawns = RP_ARENA_NEW(&game->arena, rp_pawn, assets.count + 1);
    for (uint32_t index = 0; index < assets.count; index++) {
        const rp_asset *asset = &assets.items[index];
        uint32_t number = declare(compiler->report, &game->pawn_names, asset, "pawn", RP_MAX_PAWNS);
        if (number != RP_NO_NAME) {
            game->pawns[number] = rp_pawn_compile(compiler, asset->name, asset->value);
        } else {
            rp_expect_shape(compiler->report, asset->value, &rp_pawn_shape);
        }
    }
    if (game->pawn_names.list.count == 0) {
        game->pawns[0] = rp_pawn_stand_in(compiler);
        rp_names_add(&game->pawn_names, game->pawns[0].name);
    }
}

static void compile_levels(const rp_content *content, rp_game *game) {
    rp_assets assets = rp_content_assets(content, "levels", "level");
    game->levels = RP_ARENA_NEW(&game->arena, const rp_level *, assets.count);
    for (uint32_t index = 0; index < assets.count; index++) {
        const rp_asset *asset = &assets.items[index];
        uint32_t number =
            declare(content->report, &game->level_names, asset, "level", RP_MAX_LEVELS);
        if (number != RP_NO_NAME && asset->value != NULL) {
            game->levels[number] = rp_level_compile(content, asset->value);
        }
    }
}

static const rp_value *read_file(const rp_content *content, const char *path) {
    const rp_file *file = rp_files_find(content->files, path);
    return file != NULL ? rp_content_json(content, file) : NULL;
}

static const rp_value *read_definitions(const rp_content *content) {
    const rp_value *define = rp_value_member(read_file(content, RP_SCENARIO_FILE), "define");
    return rp_expect_shape(content->report, define, &define_shape) ? define : NULL;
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
    rp_compiler compiler = {.content = &content,
                            .arena = &game->arena,
                            .report = report,
                            .rules = &game->rules,
                            .added_steps = rp_game_steps,
                            .context = &game->strikes};
    rp_compile_rules(&compiler);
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
    rp_names_release(&game->pawn_names);
    rp_names_release(&game->level_names);
    rp_names_release(&game->message_names);
    rp_names_release(&game->team_names);
    rp_arena_release(&game->arena);
    free(game);
}

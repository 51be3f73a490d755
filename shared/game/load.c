#include "game/load.h"

#include "anim/library.h"
#include "game/cutscene_rules.h"
#include "game/mode.h"
#include "game/progression.h"
#include "game/settings.h"
#include "game/systems.h"
#include "module/links.h"
#include "pilots/mind.h"

const char *const rp_game_folders[] = {
    "tags",       "attributes", "curves", "effects",   "abilities", "pawns", "levels",
    "models",     "rigs",       "clips",  "controls",  "weapons",   "minds", "materials",
    "structures", "modes",      "lines",  "cutscenes", NULL};

const rp_shape rp_definition_shape = {
    "definition", RP_WORDS("tags", "attributes", "curves", "effects", "abilities", "pawns",
                           "levels", "rigs", "clips", "controls", "weapons", "minds", "materials",
                           "structures", "modes", "lines", "cutscenes")};

static rp_assets declare_pawns(const rp_content *content, rp_game *game) {
    rp_assets assets = rp_content_assets(content, "pawns", "pawn");
    rp_content_declare(content, &assets, &game->pawn_names, &rp_pawn_shape, RP_MAX_PAWNS);
    game->pawns = RP_ARENA_NEW(&game->arena, rp_pawn, assets.count + 1);
    if (assets.count == 0) {
        rp_names_add(&game->pawn_names, "default");
    }
    return assets;
}

static void compile_pawns(rp_compiler *compiler, rp_game *game, rp_assets assets) {
    for (uint32_t number = 0; number < assets.count; number++) {
        const rp_asset *asset = &assets.items[number];
        rp_pawn *pawn = &game->pawns[number];
        *pawn = rp_pawn_compile(compiler, asset->name, asset->value);
        pawn->team = rp_compile_team(compiler, rp_value_member(asset->value, "team"));
        rp_systems_compile_pawn(compiler, pawn, asset->value);
    }
    if (assets.count == 0) {
        game->pawns[0] = rp_pawn_stand_in(compiler);
        rp_systems_compile_pawn(compiler, game->pawns, NULL);
    }
}

static void compile_levels(const rp_content *content, rp_game *game) {
    rp_assets assets = rp_content_assets(content, "levels", "level");
    rp_content_declare(content, &assets, &game->level_names, rp_level_shapes[0], RP_MAX_LEVELS);
    game->levels = RP_ARENA_NEW(&game->arena, const rp_level *, assets.count);
    for (uint32_t number = 0; number < assets.count; number++) {
        const rp_asset *asset = &assets.items[number];
        if (asset->value != NULL) {
            rp_level *level = rp_level_compile(content, asset->value);
            level->number = (uint16_t)number;
            game->levels[number] = level;
        }
    }
}

static void run_pass(void (*pass)(rp_compiler *compiler), rp_compiler *compiler) {
    if (pass != NULL) {
        pass(compiler);
    }
}

static void compile_assets(rp_compiler *compiler, rp_game *game) {
    rp_library library = {
        .compiler = compiler, .rig_names = &game->rig_names, .clip_names = &game->clip_names};
    rp_library_declare(&library);
    game->rigs = library.rigs;
    game->clips = library.clips;
    rp_assets pawns = declare_pawns(compiler->content, game);
    rp_systems_extend(compiler);
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        run_pass(rp_systems[system]->declare, compiler);
    }
    game->first_rule_mention = game->rules.mentions.count;
    rp_compile_rules(compiler);
    game->end_of_rule_mentions = game->rules.mentions.count;
    rp_library_compile(&library);
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        run_pass(rp_systems[system]->compile, compiler);
    }
    compile_pawns(compiler, game, pawns);
    compile_levels(compiler->content, game);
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

static rp_game *load(const rp_files *files, rp_report *report,
                     void (*last_pass)(rp_compiler *compiler)) {
    uint32_t earlier_errors = report->error_count;
    rp_game *game = rp_allocate(1, sizeof *game);
    rp_content content = {.files = files, .arena = &game->arena, .report = report};
    content.models = &(rp_model_shelf){0};
    require_settings(files, report);
    content.define = read_definitions(&content);
    rp_game_builder builder = {.game = game, .settings = read_file(&content, RP_GAME_FILE)};
    rp_compiler compiler = {.content = &content,
                            .arena = &game->arena,
                            .report = report,
                            .rules = &game->rules,
                            .context = &builder};
    rp_settings_declare_teams(report, game, builder.settings);
    rp_module_links_compile(&compiler);
    compile_assets(&compiler, game);
    rp_settings_compile(&compiler, game, builder.settings);
    rp_modes_compile(&compiler, game, builder.settings);
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        run_pass(rp_systems[system]->link, &compiler);
    }
    run_pass(last_pass, &compiler);
    rp_compiler_release(&compiler);

    bool has_failed = report->error_count > earlier_errors;
    rp_report_tidy(report);
    if (has_failed) {
        rp_game_destroy(game);
        return NULL;
    }
    return game;
}

// It must add nothing that the wire or a client's prediction depends on.
static void link_for_server(rp_compiler *compiler) {
    rp_modes_link(compiler, rp_builder_of(compiler)->game);
    rp_minds_link(compiler);
    rp_playbill_link(compiler);
}

rp_game *rp_game_load(const rp_files *files, rp_report *report) {
    return load(files, report, link_for_server);
}

rp_game *rp_game_load_for_client(const rp_files *files, rp_report *report) {
    return load(files, report, NULL);
}

void rp_game_destroy(rp_game *game) {
    if (game == NULL) {
        return;
    }
    rp_rules_release(&game->rules);
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        if (rp_systems[system]->release != NULL) {
            rp_systems[system]->release(game);
        }
    }
    for (uint32_t rig = 0; rig < game->rig_names.list.count; rig++) {
        rp_rig_release(&game->rigs[rig]);
    }
    if (game->progression != NULL) {
        rp_names_release(&game->progression->loadout_names);
    }
    if (game->modes != NULL) {
        rp_names_release(&game->modes->names);
    }
    rp_names_release(&game->rig_names);
    rp_names_release(&game->clip_names);
    rp_names_release(&game->weapon_names);
    rp_names_release(&game->pawn_names);
    rp_names_release(&game->level_names);
    rp_names_release(&game->message_names);
    rp_names_release(&game->team_names);
    rp_arena_release(&game->arena);
    rp_free(game);
}

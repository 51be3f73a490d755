#include "ruin/plot.h"

#include "game/load.h"

#include <stdlib.h>

static void add_file(rp_files *files, const char *path, char *text) {
    for (char *mark = strchr(text, '`'); mark != NULL; mark = strchr(mark, '`')) {
        *mark = '"';
    }
    rp_files_add(files, path, path, text, strlen(text));
}

rp_ruin *plot_open_with_model(const char *structure, const char *site_keys, const char *model) {
    rp_arena arena = {0};
    rp_files files = {0};
    rp_report report = {0};
    add_file(&files, "game.json", rp_arena_format(&arena, "{`format`: 1, `name`: `plot`}"));
    add_file(&files, "materials/stone.json",
             rp_arena_format(&arena, "{`density`: %g}", STONE_DENSITY));
    add_file(&files, "materials/wood.json",
             rp_arena_format(&arena, "{`density`: %g}", WOOD_DENSITY));
    if (model != NULL) {
        add_file(&files, "models/thing.gltf", rp_arena_format(&arena, "%s", model));
    }
    add_file(&files, "structures/thing.json", rp_arena_format(&arena, "%s", structure));
    add_file(&files, "levels/plot.json",
             rp_arena_format(&arena,
                             "{`spawns`: [{}], `shapes`: [{`kind`: `floor`, `size`: [200, 200]}],"
                             " `structures`: [{`structure`: `thing`, %s}]}",
                             site_keys));
    rp_game *game = rp_game_load(&files, &report);
    if (game == NULL) {
        fail_msg("%s", rp_report_describe(&report, report.findings.items));
        abort();
    }
    rp_report_release(&report);
    rp_files_release(&files);
    rp_arena_release(&arena);
    return rp_ruin_create(game, rp_game_level(game, 0), (rp_ruin_listener){0}, 0);
}

rp_ruin *plot_open(const char *structure, const char *site_keys) {
    return plot_open_with_model(structure, site_keys, NULL);
}

void plot_close(rp_ruin *ruin) {
    rp_game *game = (rp_game *)ruin->game;
    rp_ruin_destroy(ruin);
    rp_game_destroy(game);
}

#include "embed/game.h"

#include "disk/reader.h"
#include "game/load.h"
#include "module/modules.h"

#include <stdio.h>
#include <stdlib.h>

bool rp_embed_fail(rp_server_error *error, rp_result code, const char *format, ...) {
    if (error != NULL) {
        *error = (rp_server_error){.code = code};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->text, sizeof error->text, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool add_modules(rp_modules *modules, rp_module_entry *const *entries,
                        rp_server_error *error) {
    char cause[RP_MODULE_ERROR_BYTES];
    for (; entries != NULL && *entries != NULL; entries++) {
        if (!rp_modules_add(modules, *entries, cause)) {
            return rp_embed_fail(error, RP_ERROR_ARGUMENT, "%s", cause);
        }
    }
    return true;
}

static void tell_first_error(rp_report *report, rp_server_error *error) {
    const rp_finding *finding = report->findings.items;
    while (finding->is_warning) {
        finding++;
    }
    rp_embed_fail(error, RP_ERROR_GAME, "%s", rp_report_describe(report, finding));
}

static void destroy_game(rp_embedded_game *game) {
    rp_edition_let_go(game->rules);
    rp_edition_let_go(game->art);
    free(game);
}

static rp_server_game *open_game(rp_embedded_game editions, rp_server_error *error) {
    rp_embedded_game *game = rp_allocate(1, sizeof *game);
    *game = editions;
    rp_server_game *handle = rp_handle_open(RP_HANDLE_SERVER_GAME, game);
    if (handle == NULL) {
        destroy_game(game);
        rp_embed_fail(error, RP_ERROR_SYSTEM, "%d games and servers exist", RP_MAX_HANDLES);
    }
    return handle;
}

rp_server_game *rp_server_game_load(const rp_server_game_options *options, rp_server_error *error) {
    rp_modules modules = {0};
    if (options == NULL || options->size < sizeof *options || options->folder == NULL) {
        rp_embed_fail(error, RP_ERROR_ARGUMENT,
                      "the options are NULL, or lack their size or a folder");
        return NULL;
    }
    if (!add_modules(&modules, options->modules, error)) {
        return NULL;
    }
    rp_files files = {0};
    rp_files art = {0};
    rp_report report = {0};
    bool is_read = rp_disk_read_game(&files, options->folder, &report) &&
                   (!options->sends_art || rp_disk_read_art(&art, options->folder, &report));
    rp_modules_attach(&modules, &files);
    rp_game *compiled = is_read ? rp_game_load(&files, &report) : NULL;
    rp_server_game *game = NULL;
    if (compiled != NULL) {
        game = open_game(
            (rp_embedded_game){rp_edition_create(compiled, &files), rp_edition_create(NULL, &art)},
            error);
    } else {
        tell_first_error(&report, error);
    }
    rp_report_release(&report);
    rp_files_release(&art);
    rp_files_release(&files);
    return game;
}

void rp_server_game_destroy(rp_server_game *game) {
    rp_embedded_game *inner = rp_handle_find(RP_HANDLE_SERVER_GAME, game);
    if (inner != NULL) {
        rp_handle_close(game);
        destroy_game(inner);
    }
}

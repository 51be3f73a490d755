#include "content/game.h"

#include <stdlib.h>

static const char *with_quotes(test_game *game, const char *text) {
    char *copy = rp_arena_copy(&game->arena, text, strlen(text));
    for (char *at = strchr(copy, '`'); at != NULL; at = strchr(at, '`')) {
        *at = '"';
    }
    return copy;
}

test_game *game_create(void) {
    test_game *game = rp_allocate(1, sizeof *game);
    game->content =
        (rp_content){.files = &game->files, .arena = &game->arena, .report = &game->report};
    return game;
}

void game_destroy(test_game *game) {
    rp_files_release(&game->files);
    rp_arena_release(&game->arena);
    rp_report_release(&game->report);
    free(game);
}

void game_add(test_game *game, const char *path, const char *text) {
    rp_files_add(&game->files, path, NULL, with_quotes(game, text), strlen(text));
}

const rp_value *game_json(test_game *game, const char *text) {
    rp_file file = {"a.json", "a.json", (const uint8_t *)with_quotes(game, text), strlen(text)};
    return rp_content_json(&game->content, &file);
}

void game_assert_value(test_game *game, const rp_value *value, const char *json) {
    const rp_value *expected = game_json(game, json);
    assert_non_null(expected);
    assert_string_equal(rp_value_print(&game->arena, value),
                        rp_value_print(&game->arena, expected));
}

void game_assert_error(test_game *game, uint32_t count, const char *part) {
    rp_report_tidy(&game->report);
    const char *all = "";
    for (uint32_t index = 0; index < game->report.findings.count; index++) {
        all =
            rp_arena_format(&game->arena, "%s%s\n", all,
                            rp_report_describe(&game->report, &game->report.findings.items[index]));
    }
    assert_contains(all, with_quotes(game, part));
    if (game->report.error_count != count) {
        fail_msg("expected %u errors, not:\n%s", count, all);
    }
}

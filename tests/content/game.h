// A game in memory, for one test.
#ifndef RP_TESTS_CONTENT_GAME_H
#define RP_TESTS_CONTENT_GAME_H

#include "content/content.h"
#include "support/check.h"

typedef struct {
    rp_files files;
    rp_arena arena;
    rp_report report;
    rp_content content;
} test_game;

test_game *game_create(void);
void game_destroy(test_game *game);

// So that samples are legible in C, a backtick in any text below stands for a double quote.
void game_add(test_game *game, const char *path, const char *text);
const rp_value *game_json(test_game *game, const char *text);
void game_assert_value(test_game *game, const rp_value *value, const char *json);

// That there are `count` errors, and that one of them has this in its description.
void game_assert_error(test_game *game, uint32_t count, const char *part);

#endif

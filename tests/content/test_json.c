#include "base/limits.h"
#include "content/game.h"

TEST(values_know_their_places_in_characters) {
    test_game *game = game_create();
    const rp_value *root =
        game_json(game, "\xef\xbb\xbf{ // one\r\n/* é */ `é`: [1, `//`,],\r`b`: true,}");
    game_assert_value(game, root, "{`é`: [1, `//`], `b`: true}");
    assert_int_equal(root->first->key_place.line, 2);
    assert_int_equal(root->first->key_place.column, 9);
    assert_int_equal(root->first->last->place.column, 18);
    assert_int_equal(root->last->place.line, 3);
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(errors_have_a_place_and_a_cause) {
    const char *const cases[][2] = {
        {" \n", "1:1: the file is empty"},
        {"[1 2]", "1:4: expected ','"},
        {"[1,,]", "1:4: expected a value"},
        {"{a: 1}", "1:2: expected a key"},
        {"{`a` 1}", "1:6: expected ':'"},
        {"[`a]", "1:2: this string is not closed"},
        {"[\n[1]", "1:1: this '[' is never closed"},
        {"1 /*/", "1:3: this comment"},
        {"01", "leading zero"},
        {"1.", "after its point"},
        {"-.5", "start with a digit"},
        {"[1e39]", "1:2: this number is too large"},
        {"`\\u0000`", "1:2: a string cannot hold a NUL"},
        {"`\\uZZZZ`", "hexadecimal"},
        {"`\\q`", "unknown escape"},
        {"`\\ud800`", "surrogate"},
        {"\n`a\xe9`", "2:3: invalid UTF-8"},
        {"{} x", "1:4: unexpected text"},
        {"{`a`: 1,\n`a`: 2}", "2:1: duplicate key `a`"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        test_game *game = game_create();
        game_json(game, cases[index][0]);
        game_assert_error(game, 1, cases[index][1]);
        game_destroy(game);
    }
}

TEST(utf16_is_read_either_way_round_with_or_without_a_mark) {
    const char *const texts[] = {"\xff\xfe\"\0\x3d\xd8\x00\xde\"\0",
                                 "\xfe\xff\0\"\xd8\x3d\xde\x00\0\""};
    test_game *game = game_create();
    for (size_t index = 0; index < 4; index++) {
        size_t skipped = index / 2 * 2;
        rp_file file = {"a.json", "a.json", (const uint8_t *)texts[index % 2] + skipped,
                        10 - skipped};
        assert_true(rp_value_says(rp_content_json(&game->content, &file), "\xf0\x9f\x98\x80"));
    }
    game_destroy(game);
}

TEST(nesting_is_limited) {
    test_game *game = game_create();
    for (size_t depth = RP_MAX_NESTING; depth <= RP_MAX_NESTING + 1; depth++) {
        char text[2 * RP_MAX_NESTING + 3] = {0};
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        assert_int_equal(game_json(game, text) != NULL, depth == RP_MAX_NESTING);
    }
    game_assert_error(game, 1, "nested");
    game_destroy(game);
}

TEST(short_values_print_on_one_line) {
    test_game *game = game_create();
    const rp_value *value = game_json(game, "{`a`:[0.1,-2,null,false],`b`:`\\`\\n`}");
    assert_string_equal(rp_value_print(&game->arena, value),
                        "{\"a\": [0.1, -2, null, false], \"b\": \"\\\"\\n\"}");
    value = game_json(game, rp_arena_format(&game->arena, "[[1,2],`%100s`]", ""));
    assert_contains(rp_value_print(&game->arena, value), "[\n  [1, 2],\n  \"");
    game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_know_their_places_in_characters),
        cmocka_unit_test(errors_have_a_place_and_a_cause),
        cmocka_unit_test(utf16_is_read_either_way_round_with_or_without_a_mark),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(short_values_print_on_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "content/game.h"
#include "content/names.h"
#include "content/read.h"

TEST(an_unknown_name_gets_the_nearest) {
    test_game *game = game_create();
    rp_names names = {0};
    rp_place place = {"a.json", 7, 33};
    assert_null(rp_names_nearest(&names, "x"));
    for (uint32_t index = 0; index < 4096; index++) {
        assert_int_equal(rp_names_add(&names, rp_arena_format(&game->arena, "State.N%u", index)),
                         index);
    }
    uint32_t stunned = rp_names_add(&names, "State.Stunned");
    assert_int_equal(rp_names_find(&names, "STATE.stunned"), stunned);
    assert_string_equal(rp_names_nearest(&names, "tSate.N2047x"), "State.N2047");
    assert_int_equal(rp_names_resolve(&names, "State.Stuned", "tag", place, &game->report),
                     RP_NO_NAME);
    game_assert_error(game, 1,
                      "a.json:7:33: unknown tag `State.Stuned`; did you mean `State.Stunned`?");
    rp_names_release(&names);
    game_destroy(game);
}

TEST(mistakes_name_the_key_and_give_the_fallback) {
    test_game *game = game_create();
    rp_report *report = &game->report;
    const rp_value *root = game_json(game, "{`durtion`: 1.5, `about`: ``, `at`: [1, 2, 5000]}");
    assert_true(rp_expect_shape(report, root, &(rp_shape){"effect", RP_WORDS("at", "duration")}));
    game_assert_error(game, 1, "1:2: unknown key `durtion` in an effect; did you mean `duration`?");
    assert_int_equal(rp_expect_whole(report, root->first, 1, 9, 4), 4);
    game_assert_error(game, 2, "`durtion` must be a whole number from 1 to 9, not 1.5");
    assert_near(rp_expect_number(report, root->first, 2.1F, FLT_MAX, 3), 3, 0);
    game_assert_error(game, 3, "a number of at least 2.1, not 1.5");
    assert_near(rp_expect_vector(report, root->last, (rp_vec3){7, 7, 7}).x, 7, 0);
    game_assert_error(game, 4, "an entry must be a number from -4000 to 4000, not 5000");
    assert_int_equal(rp_expect_choice(report, root->last, RP_WORDS("a", "b"), 1), 1);
    game_assert_error(game, 5, "`at` must be `a` or `b`, not a list");
    assert_true(rp_expect_flag(report, NULL, true));
    assert_null(rp_expect_member(report, root, "x"));
    game_assert_error(game, 6, "`x` is missing");
    game_destroy(game);
}

TEST(numbers_are_scanned_exactly) {
    double number = 0;
    assert_int_equal(rp_scan_number("0.001e2x", '.', &number), 7);
    assert_near(number, 0.1, 0);
    assert_int_equal(rp_scan_number("12,5e", ',', &number), 4);
    assert_near(number, 12.5, 0);
    assert_int_equal(rp_scan_number("3.x", '.', &number), 1);
    assert_int_equal(rp_scan_number("-1", '.', &number), 0);
}

TEST(a_report_is_sorted_and_has_no_repeats) {
    test_game *game = game_create();
    rp_report_error(&game->report, (rp_place){"b", 10, 1}, "x\ny");
    rp_report_warning(&game->report, (rp_place){"b", 9, 1}, "z");
    rp_report_error(&game->report, (rp_place){"b", 10, 1}, "x\ny");
    game_assert_error(game, 1, "b:9:1: warning: z\nb:10:1: x\\ny\n");
    game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
        cmocka_unit_test(mistakes_name_the_key_and_give_the_fallback),
        cmocka_unit_test(numbers_are_scanned_exactly),
        cmocka_unit_test(a_report_is_sorted_and_has_no_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

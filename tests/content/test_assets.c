#include "content/game.h"

static rp_assets load(test_game *game) {
    return rp_content_assets(&game->content, "effects", "effect");
}

TEST(children_merge_over_their_parents) {
    test_game *game = game_create();
    game_add(game, "effects/x/base.json",
             "{`$schema`: ``, `abstract`: true, `cost`: {`A`: 1, `B`: 2}, `steps`: [1], `on`: "
             "{`tags`: [`P`, `Q`, {`k`: 1, `l`: 2}]}}");
    game_add(game, "effects/child.json", "{`replaced`: true}");
    game_add(game, "effects/Child2.JSON",
             "{`extends`: `BASE`, `cost`: {`B`: 3}, `+steps`: [3], `steps`: [2], `on`: {`+tags`: "
             "[`R`], `-tags`: [`p`, `r`, {`l`: 2, `k`: 1}]}, `new`: {`+list`: [4], `-none`: [5]}}");
    game->content.define = game_json(game, "{`effects`: {`child`: {`x`: 1}}}");
    rp_assets assets = load(game);
    assert_int_equal(assets.count, 3);
    assert_true(assets.items[0].is_abstract);
    game_assert_value(game, assets.items[1].value, "{`x`: 1}");
    assert_false(assets.items[2].is_abstract);
    assert_string_equal(assets.items[2].parent, "base");
    game_assert_value(game, assets.items[2].value,
                      "{`cost`: {`A`: 1, `B`: 3}, `steps`: [2, 3], `on`: {`tags`: [`Q`, `R`]}, "
                      "`new`: {`list`: [4]}}");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(parameters_are_replaced_after_merging) {
    test_game *game = game_create();
    game_add(game, "effects/a.json",
             "{`abstract`: true, `params`: {`n`: 1, `on`: true}, `about`: `$x`, `v`: [`$list`, `$N "
             "* $sum - $on`]}");
    game_add(game, "effects/b.json",
             "{`extends`: `a`, `params`: {`N`: -0.1, `sum`: `1 + $n`, `list`: [`$on`]}}");
    rp_assets assets = load(game);
    game_assert_value(game, assets.items[0].value,
                      "{`about`: `$x`, `v`: [`$list`, `$N * $sum - $on`]}");
    game_assert_value(game, assets.items[1].value,
                      "{`about`: `$x`, `v`: [[true], `(-0.1) * (1 + (-0.1)) - (1)`]}");
    assert_string_equal(assets.items[1].value->last->first->place.file, "effects/b.json");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(one_mistake_gives_one_error) {
    const char *const cases[][2] = {
        {"`egg`: {`extends`: `hen`}, `hen`: {`extends`: `egg`}, `x`: {`extends`: `hen`}",
         "egg -> hen -> egg"},
        {"`burn`: {}, `b`: {`extends`: `brun`}, `c`: {`extends`: `b`}",
         "unknown effect `brun`; did you mean `burn`?"},
        {"`a`: {`k`: 1}, `b`: {`extends`: `a`, `+k`: [1]}", "`+k` needs `k` to be a list"},
        {"`a`: {`+k`: 1}", "`+k` must be a list"},
        {"`a`: {`params`: {`time`: 1}, `k`: `$tiem`}", "did you mean `time`?"},
        {"`a`: {`params`: {`p`: `$q`, `q`: `1 + $p`}}", "cycle"},
        {"`a`: {`params`: {`p`: []}, `k`: `1 + $p`}", "is a list"},
        {"`a`: 3, `b`: {`extends`: `a`}", "must be an object"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        test_game *game = game_create();
        game->content.define =
            game_json(game, rp_arena_format(&game->arena, "{`effects`: {%s}}", cases[index][0]));
        load(game);
        game_assert_error(game, 1, cases[index][1]);
        game_destroy(game);
    }
}

TEST(two_files_cannot_share_a_stem) {
    test_game *game = game_create();
    game_add(game, "effects/y/Burn.json", "{}");
    game_add(game, "effects/x/burn.json", "{}");
    assert_int_equal(load(game).count, 1);
    game_assert_error(
        game, 1, "y/Burn.json:1:1: the effect `Burn` is already defined at effects/x/burn.json");
    game_destroy(game);
}

TEST(a_line_of_descent_may_be_thousands_long) {
    test_game *game = game_create();
    game_add(game, "effects/e20000.json", "{`k`: `$p`, `params`: {`p`: 1}}");
    for (int index = 0; index < 20000; index++) {
        game_add(game, rp_arena_format(&game->arena, "effects/e%d.json", index),
                 rp_arena_format(&game->arena, "{`extends`: `e%d`}", index + 1));
    }
    game_assert_value(game, load(game).items[0].value, "{`k`: 1}");
    game_destroy(game);
}

TEST(parameters_cannot_grow_without_bound) {
    for (int is_text = 0; is_text < 2; is_text++) {
        test_game *game = game_create();
        const char *members = "`p0`: 1";
        for (int level = 0; level < 40; level++) {
            members = rp_arena_format(
                &game->arena, is_text ? "%s, `p%d`: `$p%d + $p%d`" : "%s, `p%d`: [`$p%d`, `$p%d`]",
                members, level + 1, level, level);
        }
        game_add(game, "effects/a.json",
                 rp_arena_format(&game->arena, "{`k`: `$p40`, `params`: {%s}}", members));
        assert_null(load(game).items[0].value);
        game_assert_error(game, 1, is_text ? "longer than" : "more than 100000 values");
        game_destroy(game);
    }
}

TEST(a_tag_is_taken_out_by_any_of_its_names) {
    test_game *game = game_create();
    game_add(game, "tags/a.ini",
             "GameplayTagRedirects=(OldTagName=`First`,NewTagName=`Second`)\n"
             "GameplayTagRedirects=(OldTagName=`Second`,NewTagName=`Third`)");
    game_add(game, "effects/a.json", "{`old`: [`First`, `Kept`], `new`: [`Third`, `Kept`]}");
    game_add(game, "effects/b.json", "{`extends`: `a`, `-old`: [`Third`], `-new`: [`first`]}");
    game_assert_value(game, load(game).items[1].value, "{`old`: [`Kept`], `new`: [`Kept`]}");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_merge_over_their_parents),
        cmocka_unit_test(parameters_are_replaced_after_merging),
        cmocka_unit_test(a_tag_is_taken_out_by_any_of_its_names),
        cmocka_unit_test(one_mistake_gives_one_error),
        cmocka_unit_test(two_files_cannot_share_a_stem),
        cmocka_unit_test(a_line_of_descent_may_be_thousands_long),
        cmocka_unit_test(parameters_cannot_grow_without_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

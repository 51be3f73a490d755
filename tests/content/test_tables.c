#include "content/game.h"

TEST(tags_come_from_every_format) {
    test_game *game = game_create();
    game_add(game, "tags/d.json",
             "{`$schema`: `x`, `about`: `x`, `G`: `g`, `H`: {`visibility`: `owner`}}");
    game_add(game, "tags/a.INI",
             "[Tags]\r\n+GameplayTagList=(DevComment=`\\`x\\`, Tag=y) \\\\`,Tag=`A`)\r\n"
             " RestrictedGameplayTagList = ( bAllow=True, Tag = B "
             ")\n-GameplayTagList=(Tag=`No`)\n;GameplayTagList=(Tag=`No`)\n"
             "+GameplayTagRedirects=(OldTagName=`Old`,NewTagName=(TagName=`A`))\n+"
             "GameplayTagRedirects=(OldTagName=`a`,NewTagName=`A`)");
    game_add(game, "tags/b.csv", "---,tag,DevComment\n0, C ,`two\n``lines```\n,,\n1,D,\x80\n2,E");
    game_add(game, "tags/c.json", "[`F`, {`Name`: `0`, `Tag`: `I`}]");
    game_add(game, "tags/.old/e.json", "[`No`]");
    game_add(game, "tags/notes.txt", "No");
    game->content.define = game_json(game, "{`tags`: [`J`]}");
    const rp_value *redirects;
    game_assert_value(
        game, rp_content_tags(&game->content, &redirects),
        "{`A`: {`about`: `\\`x\\`, Tag=y) \\\\`}, `B`: {}, `C`: {`about`: `two\\n\\`lines\\``}, "
        "`D`: {`about`: `€`},"
        "`E`: {}, `F`: {}, `I`: {}, `G`: {`about`: `g`}, `H`: {`visibility`: `owner`}, `J`: {}}");
    game_assert_value(game, redirects, "{`Old`: `A`}");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(json_adds_to_a_row_of_attributes) {
    test_game *game = game_create();
    game_add(game, "attributes/a.json", "{`health`: {`max`: `Cap`}}");
    game_add(game, "attributes/b.csv",
             "sep=;\nName;basevalue;MinValue;MaxValue\nSet.Health;12,5;-1;40\nCap;`9`;0;1\nRage;1;"
             "5;5\nLuck;2");
    game->content.define = game_json(game, "{`attributes`: {`HEALTH`: {`base`: 3}}}");
    game_assert_value(game, rp_content_attributes(&game->content),
                      "{`Health`: {`base`: 3, `min`: -1, `max`: `Cap`}, `Cap`: {`base`: 9}, "
                      "`Rage`: {`base`: 1}, `Luck`: {`base`: 2}}");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(curves_are_sorted_and_may_be_replaced) {
    test_game *game = game_create();
    game_add(game, "curves/a.csv", "Name;6;1,5;0\nGun.Reach;1;;-0,5\nOld;1\n;;;");
    game_add(game, "curves/b.json", "[{`Name`: `Tide`, `2`: 4, `-1.5`: 3}]");
    game->content.define = game_json(game, "{`curves`: {`old`: [[2, 2], [1, 1]]}}");
    game_assert_value(
        game, rp_content_curves(&game->content),
        "{`Gun.Reach`: [[0, -0.5], [6, 1]], `Old`: [[1, 1], [2, 2]], `Tide`: [[-1.5, 3], [2, 4]]}");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(a_row_without_points_is_only_warned_of) {
    test_game *game = game_create();
    game_add(game, "curves/a.csv", ",1,2\nGuns,,\nReach,3,4");
    game_add(game, "curves/b.json", "[{`Name`: `Unfinished`}]");
    game_assert_value(game, rp_content_curves(&game->content), "{`Reach`: [[1, 3], [2, 4]]}");
    assert_int_equal(game->report.error_count, 0);
    assert_int_equal(game->report.findings.count, 2);
    game_destroy(game);
}

TEST(tabs_separate_only_in_a_header_without_commas) {
    test_game *game = game_create();
    game_add(game, "curves/a.csv", "\t1\nTabs\t2.5");
    game_add(game, "curves/b.csv", ",\t1\nCommas,\t3");
    game_assert_value(game, rp_content_curves(&game->content),
                      "{`Tabs`: [[1, 2.5]], `Commas`: [[1, 3]]}");
    game_assert_error(game, 0, "");
    game_destroy(game);
}

TEST(one_mistake_gives_one_error_at_its_cell) {
    const char *const cases[][3] = {
        {"tags/a.csv", "Name,Other\nx,y", "1:1: a tag table needs"},
        {"tags/a.csv", "Tag\n`x", "2:1: this quote is never closed"},
        {"tags/a.ini", "\nGameplayTagList=(Tag=`A`\n", "2:17: this '(' is not closed"},
        {"attributes/a.csv", ",BaseValue\nA, ten", "2:4: expected a number"},
        {"attributes/a.csv", ",BaseValue\nA,1,5", "2:5: this row has more cells"},
        {"attributes/a.csv", ",BaseValue\nX.A,1\nY.a,2",
         "3:1: the attribute `a` is already defined at attributes/a.csv:2:1"},
        {"attributes/a.csv", ";BaseValue\nA;1.5", "semicolons has decimal commas"},
        {"attributes/a.csv", "BaseValue,Name\n1,A", "1:1: the first column must hold"},
        {"attributes/a.csv", ",BaseValue,Max Value\nA,1,2", "1:12: unknown column `Max Value`"},
        {"curves/a.csv", "Damage by level,,\n,1,2\nA,1,2", "1:1: the first row of a curve table"},
        {"curves/a.csv", ",1,x\nA,1,2\nB,1,2", "1:4: expected a number"},
        {"curves/a.json", "{`A`: [[1, 2], [1, 3]]}", "1:17: the curve `A` has two points"},
        {"curves/a.json", "{`A`: []}", "has no points"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        test_game *game = game_create();
        game_add(game, cases[index][0], cases[index][1]);
        const rp_value *redirects;
        rp_content_tags(&game->content, &redirects);
        rp_content_attributes(&game->content);
        rp_content_curves(&game->content);
        game_assert_error(game, 1, cases[index][2]);
        game_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_come_from_every_format),
        cmocka_unit_test(json_adds_to_a_row_of_attributes),
        cmocka_unit_test(curves_are_sorted_and_may_be_replaced),
        cmocka_unit_test(a_row_without_points_is_only_warned_of),
        cmocka_unit_test(tabs_separate_only_in_a_header_without_commas),
        cmocka_unit_test(one_mistake_gives_one_error_at_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each mistake gives one error, with its place and its cause.
#include "combat/field.h"

typedef struct {
    const char *text;
    const char *error;
} mistake;

static void assert_errors(test_field *field, const char *path, const mistake *mistakes,
                          size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (path != NULL) {
            field_add(field, path, mistakes[index].text);
        } else {
            field_add_act(field, mistakes[index].text);
        }
        field_assert_error(field, mistakes[index].error);
        field_clear(field);
    }
}

TEST_ON_FIELD(in_the_game_file) {
    static const mistake mistakes[] = {
        {"{}", "game.json:1:1: the key `format` is missing"},
        {"[]", "must be an object"},
        {"{`format`: 2}", "game.json:1:12: this game has format 2"},
        {"{`format`: 1,\n`tick_rat`: 60}", "did you mean `tick_rate`?"},
        {"{`format`: 1, `tick_rate`:\n19}", "from 20 to 128"},
        {"{`format`: 1, `tick_rate`:\n60.5}", "game.json:2:1: "},
        {"{`format`: 1, `view_distance`:\n0}", "game.json:2:1: "},
        {"{`format`: 1, `match`:\n3}", "game.json:2:1: `match` must be an object"},
        {"{`format`: 1, `match`: {`pawn`:\n`waker`}}",
         "game.json:2:1: unknown pawn `waker`; did you mean `walker`?"},
        {"{`format`: 1, `match`: {`level`:\n`moon`}}", "game.json:2:1: unknown level `moon`"},
        {"{`format`: 1, `match`: {`seconds`:\n0}}", "game.json:2:1: "},
        {"{`format`: 1, `match`: {`teams`: [`red`,\n`Red`]}}",
         "game.json:2:1: the team `Red` is declared twice"},
        {"{`format`: 1, `messages`: {`a`: {`does`: `chose_pawn`}}}", "`choose_pawn`"},
        {"{`format`: 1, `messages`: {`a`: {`does`:\n`choose_team`}}}",
         "game.json:2:1: `choose_team` needs `teams`"},
        {"{`format`: 1, `messages`: {`a`: {`does`: `send_event`}}}", "`event` is missing"},
        {"{`format`: 1, `messages`: {`a`: {\n`event`: `Event.Hit`}}}",
         "game.json:2:1: `event` needs `does`: `send_event`"},
    };
    assert_errors(field, "game.json", mistakes, RP_COUNT_OF(mistakes));
}

TEST_ON_FIELD(in_a_pawn) {
    static const mistake mistakes[] = {
        {"{`raduis`: 1}", "did you mean `radius`?"},
        {"{`radius`:\n0}", "pawns/walker.json:2:1: "},
        {"{`radius`: 1, `height`:\n1.9}", "from 2 to 100"},
        {"{`height`: 2, `step_height`:\n1.1}", "from 0 to 1"},
        {"{`max_slope`:\n90}", "from 0 to 80"},
        {"{`speed`:\n`Sped`}",
         "pawns/walker.json:2:1: unknown attribute `Sped`; did you mean `Speed`?"},
        {"{`speed`:\ntrue}", "pawns/walker.json:2:1: "},
        {"{`health`:\n`Helth`}", "did you mean `Health`?"},
        {"{`attributes`: {\n`Powr`: 1}}", "pawns/walker.json:2:1: unknown attribute `Powr`"},
        {"{`airborne_tag`:\n`Airborn`}", "did you mean `Airborne`?"},
        {"{`abilities`: [\n`fly`]}", "pawns/walker.json:2:1: unknown ability `fly`"},
        {"{`on_death`: [\n`hurts`]}", "did you mean `hurt`?"},
    };
    assert_errors(field, "pawns/walker.json", mistakes, RP_COUNT_OF(mistakes));
}

TEST_ON_FIELD(in_a_strike) {
    static const mistake mistakes[] = {
        {"{`strike`: 1}", "abilities/act.json:2:12: `strike` must be an object"},
        {"{`strike`: {}}",
         "abilities/act.json:2:12: a strike needs exactly one of `hitscan`, `projectile`"},
        {"{`strike`: {`sweep`: {`reach`: 1}, `projectile`: {`speed`: 1}}}", "exactly one"},
        {"{`strike`: {`sweep`: {}}}", "`reach` is missing"},
        {"{`strike`: {`sweep`: {`reach`: 1, `arc`: 361}}}", "from 0 to 360"},
        {"{`strike`: {`sweep`: {`reach`: 1, `max_targets`: 0}}}", "from 1 to 64"},
        {"{`strike`: {`sweep`: {`reach`: 1}, `effects`: [`hrut`]}}", "did you mean `hurt`?"},
        {"{`strike`: {`sweep`: {`reach`: 1}, `cue`: `Cue.Hot`}}", "did you mean `Cue.Hit`?"},
        {"{`strike`: {`projectile`: {}}}", "`speed` is missing"},
        {"{`strike`: {`projectile`: {`speed`: 2001}}}", "from 0 to 2000"},
        {"{`strike`: {`projectile`: {`speed`: 1, `gravty`: 1}}}", "did you mean `gravity`?"},
        {"{`strike`: {`projectile`: {`speed`: 1, `seconds`: 1,\n`fuse`: 1}}}",
         "act.json:3:1: a projectile has either"},
        {"{`strike`: {`projectile`: {`speed`: 1, `homing`: {}}}}", "`turn_rate` is missing"},
        {"{`strike`: {`hitscan`: 5}}", "`hitscan` must be an object"},
        {"{`strike`: {`hitscan`: {`range`: 9, `falloff`: {`from`: 10}}}}", "from 0 to 9"},
        {"{`strike`: {`hitscan`: {`range`: 9, `penetrate`: {`bodies`: 17}}}}", "from 0 to 16"},
        {"{`strike`: {`hitscan`: {`range`: 9, `bounce`: {`speed`: 1}}}}", "only a projectile"},
        {"{`strike`: {`hitscan`: {`range`: 9}, `hits_owner`: true}}", "only an area or a zone"},
        {"{`strike`: {`hitscan`: {`range`: 9}, `from`: `foot`}}", "`feet`"},
        {"{`strike`: {`hitscan`: {`range`: 9}, `then`: {`sweep`: {`reach`: 1}}}}",
         "`then` must be an `area` or a `zone`"},
        {"{`strike`: {`area`: {`radius`: 1}, `then`: {`area`: {`radius`: 1}, `from`: `aim`}}}",
         "a follow-up starts where"},
        {"{`strike`: {`sweep`: {`reach`: 1}, `then`: {`area`: {`radius`: 1}}}}", "at no one place"},
        {"{`strike`: {`area`: {`radius`: 1}, `then`: {`area`: {`radius`: 1},"
         " `then`: {`area`: {`radius`: 1}, `then`: {`area`: {`radius`: 1}, `then`: {}}}}}}",
         "at most 3 follow-ups"},
        {"{`strike`: {`beam`: {`range`: 9}}}", "`period` is missing"},
        {"{`strike`: {`beam`: {`range`: 9, `period`: 1}, `offset`: [0, 1, 0]}}", "with its owner"},
        {"{`strike`: {`zone`: {`radius`: 1}}}", "`seconds` is missing"},
        {"{`strike`: {`blade`: {`window`: `Airborne`, `along`: []}}}", "from 1 to 8 points"},
        {"{`strike`: {`blade`: {`window`: `Airborne`, `along`: [{}]}}}", "`bone` is missing"},
        {"{`strike`: {`blade`: {`window`: `Airborne`, `along`: [`hand`]}}}", "has no rig"},
    };
    assert_errors(field, NULL, mistakes, RP_COUNT_OF(mistakes));
}

TEST_ON_FIELD(in_a_dash_or_a_launch) {
    static const mistake mistakes[] = {
        {"{`dash`: 5}", "abilities/act.json:2:10: `dash` must be an object"},
        {"{`dash`: {`speed`: 5}}", "`seconds` is missing"},
        {"{`dash`: {`speed`: `source.Sped`, `seconds`: 1}}", "did you mean `Speed`?"},
        {"{`dash`: {`speed`: 5, `seconds`: 1, `direction`: `backwards`}}", "`backward`"},
        {"{`launch`: {`upp`: 5}}", "did you mean `up`?"},
        {"{`launch`: {`up`: 5, `to`: `victim`}}", "`target`"},
    };
    assert_errors(field, NULL, mistakes, RP_COUNT_OF(mistakes));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(in_the_game_file),
        FIELD_TEST(in_a_pawn),
        FIELD_TEST(in_a_strike),
        FIELD_TEST(in_a_dash_or_a_launch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/memory.h"
#include "cli/workspace.h"

// Starts a server on a free port, and interrupts it once it listens.
static const char *serve_briefly(workspace *space, const char *arguments) {
    return workspace_run(
        space, 0,
        rp_arena_format(&space->arena,
                        "riposte serve --listen 127.0.0.1:0 %s >log & server=$!; "
                        "while kill -0 $server && ! grep -qs listening log; do sleep 0.01; done; "
                        "kill $server; wait $server && cat log",
                        arguments));
}

TEST(the_sample_game_is_served_from_any_folder) {
    assert_contains(serve_briefly(*state, ""), "up to 64 players, 60 ticks a second");
    workspace_run(*state, 0, "test -s riposte-data/riposte.db");
}

TEST(a_new_game_is_served_as_the_options_say) {
    workspace_run(*state, 0, "riposte new g");
    assert_contains(serve_briefly(*state, "g --tick-rate=30 --max-players 3 --data a/b --seed 0"),
                    "up to 3 players, 30 ticks a second, results in a/b/riposte.db");
}

TEST(a_broken_game_is_not_served) {
    workspace_write(*state, "g/game.json", "{`format`: 1,\n `tick_rate`: 5}");
    assert_contains(workspace_run(*state, 1, "riposte serve g --listen 127.0.0.1:0"),
                    "g/game.json:2:15: ");
    assert_string_equal(workspace_run(*state, 0, "ls"), "g\n");
}

TEST(numbers_are_checked) {
    const char *const cases[][2] = {
        {"--tick-rate 19", "--tick-rate takes a whole number from 20 to 128, not \"19\""},
        {"--tick-rate=129", "not \"129\""},
        {"--max-players 0", "from 1 to 1024"},
        {"--max-players 8x", "not \"8x\""},
        {"--seed -1", "not \"-1\""},
        {"--seed 18446744073709551617", "from 0 to 4294967295"},
        {"--data", "--data needs a value: DIR"},
        {"--data --seed 1", "--data needs a value"},
    };
    workspace *space = *state;
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        const char *command =
            rp_arena_format(&space->arena, "riposte serve absent %s", cases[index][0]);
        assert_contains(workspace_run(space, 2, command), cases[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(the_sample_game_is_served_from_any_folder),
        WORKSPACE_TEST(a_new_game_is_served_as_the_options_say),
        WORKSPACE_TEST(a_broken_game_is_not_served),
        WORKSPACE_TEST(numbers_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

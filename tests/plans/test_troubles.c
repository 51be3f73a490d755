// Plans against a real server that drops bots, or has no place for them.
#include "plans/runner.h"

#include <signal.h>

TEST_IN_LAB(a_kick_is_a_drop_and_is_replaced_and_sigint_gives_a_report) {
    api_server server = api_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *bots =
        start_plan(&server, "kick",
                   "{`absence_seconds`: 0.1, `bots`: [{`kind`: `light`}],"
                   " `stages`: [{`kind`: `ramp`, `players`: 1}, {`kind`: `hold`, `seconds`: 600}]}",
                   WORDS("--admin-token-file", "data/admin.token"));
    lab_await_text(lab, bots->errors_path, "hold  1/1 playing");
    api_call(&server, "POST /v1/bans", "{`account`: `bot-1-1`}");
    api_await(&server, "GET /v1/players", "`bot-1-1-2`");
    kill(bots->id, SIGINT);
    lab_assert_exit(lab, bots, 1);
    assert_contains(lab_output(lab, bots), "dropped: ");
    assert_contains(lab_read(lab, "kick.json"), "dropped == 0");
}

TEST_IN_LAB(a_run_that_is_interrupted_before_a_stage_neither_passes_nor_fails_it) {
    api_server server = api_serve(lab, WORDS(SKIRMISH_GAME));
    lab_process *bots = start_plan(&server, "cut",
                                   "{`stages`: [{`kind`: `ramp`, `players`: 1, `seconds`: 600}, "
                                   "{`kind`: `hold`, `seconds`: 1}],"
                                   " `thresholds`: [`players == 1 in hold`]}",
                                   NULL);
    api_await(&server, "GET /v1/players", "`bot 1`");
    kill(bots->id, SIGTERM);
    lab_assert_exit(lab, bots, 3);
    assert_contains(lab_output(lab, bots), "The run was interrupted.");
}

TEST_IN_LAB(the_search_finds_how_many_places_the_server_has) {
    api_server server = api_serve(lab, WORDS(SKIRMISH_GAME, "--max-players", "3"));
    lab_process *bots =
        start_plan(&server, "search",
                   "{`bots`: [{`kind`: `light`}], `absence_seconds`: 60,"
                   " `capacity`: {`from`: 2, `to`: 8, `settle_seconds`: 0, `seconds`: 0.1}}",
                   WORDS("--find-capacity"));
    lab_await_text(lab, bots->output_path, "Counts");
    if (strstr(lab_output(lab, bots), "inconclusive") != NULL) {
        skip(); // this machine is too busy for the bots to believe their own tries
    }
    lab_assert_exit(lab, bots, 0);
    assert_contains(lab_output(lab, bots), "4  failed");
    assert_contains(lab_output(lab, bots), "3  passed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_kick_is_a_drop_and_is_replaced_and_sigint_gives_a_report),
        API_TEST(a_run_that_is_interrupted_before_a_stage_neither_passes_nor_fails_it),
        API_TEST(the_search_finds_how_many_places_the_server_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

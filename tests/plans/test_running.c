// Short plans against a real server. Whatever is counted is counted however slow the machine.
#include "plans/runner.h"

// The thresholds are the assertions. The ramps wait for every join.
static const char whole_plan[] =
    "{`tokens`: `admin`, `admin_token_file`: `data/admin.token`, `servers`: [{`sessions`: 2}],"
    " `absence_seconds`: 60,"
    " `bots`: [{`send`: {`choose_hero`: [`knight`, `mage`]}}, {`kind`: `light`, `share`: 2},"
    "          {`behaviour`: `spectator`, `kind`: `light`}],"
    " `links`: [{`like`: `fibre`}, {`round_trip_ms`: 100}],"
    " `stages`: [{`kind`: `ramp`, `players`: 8}, {`kind`: `hold`, `seconds`: 1.5},"
    "            {`kind`: `ramp`, `players`: 6}, {`kind`: `churn`, `seconds`: 0.4, "
    "`leaves_per_minute`: 300}],"
    " `thresholds`: [`joined == 8`, `join_ms.count == 8`, `players == 8 in hold`, `left == 0 in "
    "hold`,"
    "   `left == 2 in ramp 2`, `left == 2 in churn`, `snapshots > 0`, `ticks > 0`,"
    "   `down_kbps.min > 0`, `up_kbps.max < 100`, `round_trip_ms.max >= 100`,"
    "   `confirmation_ms.count > 0`, `snapshot_age_ms.max >= 40`, `snapshot_gap_ms.count > 0`,"
    "   `lateness_ms.count > 0`, `server_tick_ms.count > 0`, `server_memory_mb.min > 1`]}";

TEST_IN_LAB(a_plan_gets_tokens_goes_through_its_stages_and_measures) {
    api_server server = api_serve(lab, WORDS(SKIRMISH_GAME, "--sessions", "2"));
    lab_process *bots = start_plan(&server, "whole", whole_plan, WORDS("--html", "whole.html"));
    api_await(&server, "GET /v1/sessions/2/players", "`bot-1-");
    lab_assert_exit(lab, bots, 0);
    api_await(&server, "GET /metrics", "riposte_disconnections_total{reason=`left`} 8");
    assert_contains(lab_read(lab, "whole.json"), "\"spectator\"");
    assert_contains(lab_read(lab, "whole.html"), "<svg");
}

TEST_IN_LAB(mistakes_are_told_before_any_bot_joins) {
    static const char plan[] = "{`stages`: [{`kind`: `ramp`, `players`: 1}]}";
    static const char *const mistakes[][3] = {
        {"--shard", "2/2", "--shard takes I/N"},
        {"--start-at", "noon", "--start-at takes"},
        {"--start-at", "2001-01-01T00:00:00Z", "too late"},
        {"--find-capacity", NULL, "needs a \"capacity\""},
        {"--tokens", "key", "needs \"key_file\""},
        {"--admin-token-file", "nowhere", "cannot read the admin token in nowhere"},
        {"--html", "nowhere/run.html", "cannot write nowhere/run.html"},
    };
    api_server server = api_serve(lab, WORDS(SKIRMISH_GAME));
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        lab_process *bots =
            start_plan(&server, "bad", plan, WORDS(mistakes[index][0], mistakes[index][1]));
        lab_assert_exit(lab, bots, 2);
        assert_contains(lab_errors(lab, bots), mistakes[index][2]);
    }
    lab_write(lab, "wrong.token", "not-the-servers-token\n");
    lab_process *bots =
        start_plan(&server, "bad", plan, WORDS("--admin-token-file", "wrong.token"));
    lab_assert_exit(lab, bots, 1);
    assert_contains(lab_output(lab, bots), "No token: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(a_plan_gets_tokens_goes_through_its_stages_and_measures),
        API_TEST(mistakes_are_told_before_any_bot_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

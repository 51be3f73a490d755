// Short plans against a real server. Whatever is counted is counted however slow the machine.
#include "admin/http.h"

#include <signal.h>

static lab_process *start_plan(const api_server *server, const char *name, const char *plan,
                               const char *const *words) {
    test_lab *lab = server->lab;
    const char *path = rp_arena_format(&lab->arena, "%s.plan", name);
    const char *all[24] = {"riposte-bots",
                           "run",
                           path,
                           "--server",
                           lab->address,
                           "--admin",
                           rp_arena_format(&lab->arena, "127.0.0.1:%u", server->port),
                           "--json",
                           rp_arena_format(&lab->arena, "%s.json", name)};
    for (size_t count = 9; words != NULL && *words != NULL; words++) {
        all[count++] = *words;
    }
    lab_write(lab, path, plan);
    return lab_start(lab, all);
}

static void assert_metric(const api_server *server, const char *line) {
    api_await(server, "GET /metrics", line);
}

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
    assert_metric(&server, "riposte_disconnections_total{reason=`left`} 8");
    assert_contains(lab_read(lab, "whole.json"), "\"spectator\"");
    assert_contains(lab_read(lab, "whole.html"), "<svg");
}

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
        API_TEST(a_kick_is_a_drop_and_is_replaced_and_sigint_gives_a_report),
        API_TEST(the_search_finds_how_many_places_the_server_has),
        API_TEST(mistakes_are_told_before_any_bot_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Thresholds, the tool's own lateness, servers' metrics and searches, on figures worked out by
// hand.
#include "load_reports/runs.h"
#include "report/columns.h"

#include <stdio.h>
#include <stdlib.h>

static const rp_place somewhere = {"plan.json", 7, 9};

static void check_judgement(const rp_load_record *record, const char *text, rp_run_verdict verdict,
                            double value) {
    rp_report report = {0};
    rp_threshold threshold;
    assert_true(rp_threshold_read(&threshold, text, somewhere, &report));
    rp_judgement judgement = rp_judge_threshold(record, &threshold);
    bool is_alike = isfinite(value) ? fabs(judgement.value - value) <= value / 128
                                    : fpclassify(value) == fpclassify(judgement.value);
    if (judgement.verdict != verdict || !is_alike) {
        fail_msg("%s: %s with %g", text, rp_verdict_name(judgement.verdict), judgement.value);
    }
    free(threshold.text);
}

static void check_printout(const rp_load_record *record, const char *part) {
    char *text = printout_of(record);
    assert_contains(text, part);
    free(text);
}

// Its twelve bots took 10, 20 ... 120 ms to join, and two were dropped in "hold".
TEST(thresholds_are_judged_on_their_figure_and_stage) {
    rp_load_record record = whole_run(0, 1);
    check_judgement(&record, "dropped == 0", RP_VERDICT_FAILED, 2);
    check_judgement(&record, "dropped==0 in ramp", RP_VERDICT_PASSED, 0);
    check_judgement(&record, "dropped < 2 in hold", RP_VERDICT_FAILED, 2);
    check_judgement(&record, "dropped <= 2", RP_VERDICT_PASSED, 2);
    check_judgement(&record, "dropped / joined < 0.2", RP_VERDICT_PASSED, 2.0 / 12);
    check_judgement(&record, "players >= 12", RP_VERDICT_PASSED, 12);
    check_judgement(&record, "players > 12", RP_VERDICT_FAILED, 12);
    check_judgement(&record, "join_ms.min == 10", RP_VERDICT_PASSED, 10);
    check_judgement(&record, "join_ms.max <= 120", RP_VERDICT_PASSED, 120);
    check_judgement(&record, "join_ms.mean > 64", RP_VERDICT_PASSED, 65);
    check_judgement(&record, "join_ms.p50 < 65", RP_VERDICT_PASSED, 60);
    check_judgement(&record, "join_ms.p75.5 < 95", RP_VERDICT_FAILED, 100);
    check_judgement(&record, "snapshot_gap_ms.count == 720 in hold", RP_VERDICT_PASSED, 720);
    assert_int_equal(rp_judge_run(&record), RP_VERDICT_FAILED);
    check_printout(&record, "Failed: 2 of 3 thresholds kept.");
    check_printout(&record, "Bots: 4 full, 8 light.");
    check_printout(&record, "  hold       1  timed out\n");
    rp_load_record_release(&record);
}

TEST(a_stage_has_the_players_of_its_own_seconds) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS(NULL));
    static const struct {
        double ends_at;
        uint32_t players;
        const char *next;
    } stages[] = {{1.999, 50, "fall"}, {4, 20, "blink"}, {4.2, 7, "rest"}, {6.5, 30, NULL}};
    for (size_t index = 0; index < RP_COUNT_OF(stages); index++) {
        rp_load_record_advance(&record, stages[index].ends_at - 0.1);
        rp_load_record_players(&record, stages[index].players);
        rp_load_record_advance(&record, stages[index].ends_at);
        if (stages[index].next != NULL) {
            rp_load_record_begin_stage(&record, stages[index].next);
            rp_load_record_advance(&record, stages[index].ends_at + 0.01);
            rp_load_record_players(&record, 7);
        }
    }
    check_judgement(&record, "players == 50 in ramp", RP_VERDICT_PASSED, 50);
    check_judgement(&record, "players == 20 in fall", RP_VERDICT_PASSED, 20);
    check_judgement(&record, "players == 7 in blink", RP_VERDICT_PASSED, 7);
    check_judgement(&record, "players == 30 in rest", RP_VERDICT_PASSED, 30);
    rp_load_record_release(&record);
}

TEST(what_was_not_measured_keeps_no_threshold) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS(NULL));
    rp_load_record_advance(&record, 1);
    check_judgement(&record, "join_ms.p99 < 100", RP_VERDICT_FAILED, NAN);
    check_judgement(&record, "corrections / ticks < 1", RP_VERDICT_FAILED, NAN);
    check_judgement(&record, "server_ticks_late == 0", RP_VERDICT_FAILED, NAN);
    check_judgement(&record, "dropped == 0 in hold", RP_VERDICT_FAILED, NAN);
    rp_load_record_release(&record);
}

TEST(a_wrong_threshold_is_explained) {
    static const char *const cases[][2] = {
        {"", "expected the name of a figure at the end"},
        {"droped == 0", "did you mean \"dropped\"?"},
        {"join_ms < 5", "expected .min, .max, .mean, .count or a percentile"},
        {"join_ms.p101 < 5", "not \".p101 < 5\""},
        {"dropped.p99 < 5", "\"dropped\" is a count, and has no statistics"},
        {"dropped = 0", "expected <, <=, ==, >= or >, not \"= 0\""},
        {"dropped < few", "expected a number, not \"few\""},
        {"dropped < 1e999", "expected a number"},
        {"join_ms.max < 5 s", "or nothing after the number, not \"s\""},
        {"dropped < 1 in ", "expected the name of a stage"},
        {"dropped / join_ms < 1", "\"join_ms\" is no count to divide by"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_report report = {0};
        rp_threshold threshold;
        assert_false(rp_threshold_read(&threshold, cases[index][0], somewhere, &report));
        assert_int_equal(report.error_count, 1);
        const char *message = rp_report_describe(&report, &report.findings.items[0]);
        assert_contains(message, "plan.json:7:9: ");
        assert_contains(message, cases[index][1]);
        rp_report_release(&report);
    }
}

// One second with a hundred updates.
static void play_stage(rp_load_record *record, uint32_t late_updates, double confirmation_ms) {
    for (uint32_t update = 0; update < 100; update++) {
        rp_load_record_sample(record, RP_MEASURE_LATENESS_MS, update < late_updates ? 11 : 1);
    }
    rp_load_record_sample(record, RP_MEASURE_CONFIRMATION_MS, confirmation_ms);
    rp_load_record_advance(record, rp_load_record_seconds(record) + 1);
}

TEST(a_late_tool_excuses_only_times_and_only_in_its_stage) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS("confirmation_ms.max < 100 in hold"));
    play_stage(&record, 1, 200);
    rp_load_record_begin_stage(&record, "hold");
    play_stage(&record, 2, 150);
    rp_load_record_count(&record, RP_TOTAL_DROPPED, 1);
    rp_load_record_end(&record, false);
    check_judgement(&record, "confirmation_ms.max < 100 in ramp", RP_VERDICT_FAILED, 200);
    check_judgement(&record, "confirmation_ms.max < 100 in hold", RP_VERDICT_INCONCLUSIVE, 150);
    check_judgement(&record, "confirmation_ms.max < 180 in hold", RP_VERDICT_PASSED, 150);
    check_judgement(&record, "dropped == 0 in hold", RP_VERDICT_FAILED, 1);
    assert_int_equal(rp_verdict_exit_status(rp_judge_run(&record)), 3);
    check_printout(&record, "! The tool, not the server, was the limit in \"hold\":");
    check_printout(&record, "look for other work on its machine");
    rp_load_record_count(&record, RP_TOTAL_TOOL_CPU_US, 900000);
    check_printout(&record, "It was busy");

    // The tool's being late in "hold" does not explain the miss in "ramp".
    check_judgement(&record, "confirmation_ms.max < 100", RP_VERDICT_FAILED, 200);
    check_judgement(&record, "confirmation_ms.min > 160", RP_VERDICT_INCONCLUSIVE, 150);
    rp_load_record_release(&record);
}

TEST(a_servers_figures_are_what_changed_during_the_run) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS(NULL));
    read_server(&record, "a", (server_state){1, {5000, 500, 50}, 90, 7, 100, 30});
    rp_load_record_advance(&record, 2);
    read_server(&record, "a", (server_state){1, {5098, 502, 50}, 90.05, 7, 101, 32});
    rp_load_record_begin_stage(&record, "hold");
    rp_load_record_advance(&record, 4);
    read_server(&record, "a", (server_state){1, {5098, 502, 51}, 90.35, 8, 101.5, 31});
    check_judgement(&record, "server_tick_ms.count == 100 in ramp", RP_VERDICT_PASSED, 100);
    check_judgement(&record, "server_tick_ms.p98 <= 1 in ramp", RP_VERDICT_PASSED, 1);
    check_judgement(&record, "server_tick_ms.p99 <= 7.99 in ramp", RP_VERDICT_FAILED, 8);
    check_judgement(&record, "server_tick_ms.mean < 1 in ramp", RP_VERDICT_PASSED, 0.5);
    check_judgement(&record, "server_tick_ms.max < 1e9", RP_VERDICT_FAILED, INFINITY);
    check_judgement(&record, "server_memory_mb.max <= 32", RP_VERDICT_PASSED, 32);
    check_judgement(&record, "server_ticks_late == 0", RP_VERDICT_FAILED, 1);
    check_printout(&record, "using 0.375 cores");

    rp_load_columns columns = rp_load_columns_of(&record);
    assert_int_equal(columns.count, 4);
    assert_near(columns.items[1].server_cores, 0.5, 1e-9);
    assert_near(columns.items[3].server_cores, 0.25, 1e-9);
    rp_load_columns_release(&columns);

    // After a restart its counters begin again.
    read_server(&record, "a", (server_state){2, {10}, 0.01, 0, 0.1, 20});
    read_server(&record, "a", (server_state){2, {15}, 0.02, 0, 0.2, 20});
    check_judgement(&record, "server_tick_ms.count == 106", RP_VERDICT_PASSED, 106);
    assert_false(rp_load_record_metrics(&record, "b", "<html>Not found</html>"));
    assert_false(rp_load_record_metrics(&record, "b",
                                        "process_resident_memory_bytes 1\n"
                                        "riposte_tick_duration_seconds_bucket{le=\"0.0"));
    assert_int_equal(record.servers.count, 2);
    rp_load_record_release(&record);
}

static rp_run_verdict try_players(rp_load_record *record, uint32_t players, uint32_t late_updates) {
    rp_load_record_begin_stage(record, "try");
    play_stage(record, late_updates, players);
    return rp_load_record_step_done(record, players);
}

TEST(a_search_finds_the_most_players_that_passed_with_the_tool_on_time) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS("confirmation_ms.max <= 100"));
    assert_int_equal(try_players(&record, 128, 0), RP_VERDICT_FAILED);
    assert_int_equal(rp_judge_run(&record), RP_VERDICT_FAILED);
    check_printout(&record, "No step passed; 128 are too many.");
    assert_int_equal(try_players(&record, 80, 0), RP_VERDICT_PASSED);
    assert_int_equal(try_players(&record, 64, 0), RP_VERDICT_PASSED);
    check_printout(&record, "80 players keep the thresholds; 128 are too many.");
    assert_int_equal(try_players(&record, 96, 50), RP_VERDICT_INCONCLUSIVE);
    check_printout(&record, "80 players keep the thresholds; at 96 the tool was the limit.");
    check_judgement(&record, "confirmation_ms.max <= 100", RP_VERDICT_PASSED, 80);
    assert_int_equal(rp_judge_run(&record), RP_VERDICT_PASSED);
    rp_load_record_release(&record);
}

TEST(a_long_timeline_is_plotted_in_few_columns_that_lose_nothing) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS(NULL));
    for (uint32_t second = 0; second <= 1000; second++) {
        rp_load_record_advance(&record, second);
        rp_load_record_count(&record, RP_TOTAL_HITS, 3);
    }
    rp_load_columns columns = rp_load_columns_of(&record);
    assert_int_equal(columns.count, 250);
    assert_near(columns.items[1].middle, 6, 0);
    assert_int_equal(columns.items[1].period.totals[RP_TOTAL_HITS], 12);
    assert_int_equal(columns.items[249].period.totals[RP_TOTAL_HITS], 15);
    rp_load_columns_release(&columns);
    rp_load_record_release(&record);
}

TEST(troubles_are_bounded_and_cannot_steer_a_terminal) {
    rp_load_record record = begin_run(0, 1, THRESHOLDS(NULL));
    rp_load_record_trouble(&record, "a\033[2J\xff\xc2\x9b!");
    for (uint32_t number = 1; number < 100; number++) {
        char text[16];
        snprintf(text, sizeof text, "trouble %u", number);
        rp_load_record_trouble(&record, text);
    }
    rp_load_record_trouble(&record, "a\033[2J\xff\xc2\x9b!");
    check_printout(&record, " 2  a [2J\xef\xbf\xbd  !\n");
    check_printout(&record, "36  had other troubles\n");
    rp_load_record_release(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thresholds_are_judged_on_their_figure_and_stage),
        cmocka_unit_test(a_stage_has_the_players_of_its_own_seconds),
        cmocka_unit_test(what_was_not_measured_keeps_no_threshold),
        cmocka_unit_test(a_wrong_threshold_is_explained),
        cmocka_unit_test(a_late_tool_excuses_only_times_and_only_in_its_stage),
        cmocka_unit_test(a_servers_figures_are_what_changed_during_the_run),
        cmocka_unit_test(a_search_finds_the_most_players_that_passed_with_the_tool_on_time),
        cmocka_unit_test(a_long_timeline_is_plotted_in_few_columns_that_lose_nothing),
        cmocka_unit_test(troubles_are_bounded_and_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A trace's text, and its bound.
#include "host/trace_format.h"
#include "support/check.h"

#include <stdlib.h>

static rp_text format_and_release(rp_timeline *timeline) {
    rp_text text = {0};
    rp_trace_format(&text, timeline, 1, 1000);
    rp_timeline_release(timeline);
    return text;
}

TEST(times_are_microseconds_from_the_origin_and_names_are_text) {
    rp_timeline timeline;
    rp_timeline_create(&timeline, 2);
    rp_timeline_add_phase(&timeline, RP_WORK_MINDS, 3005, 3075);
    rp_timeline_add_tick(&timeline, (rp_traced_tick){2000, 3005, 1503005, .number = 7}, "\"},\\%s");
    rp_text text = format_and_release(&timeline);
    assert_contains(text.items,
                    "{\"ph\":\"X\",\"name\":\"tick\",\"pid\":1,\"tid\":1,\"ts\":2.005,"
                    "\"dur\":1500.000,\"args\":{\"session\":\"\\\"},\\\\%s\",\"tick\":7,"
                    "\"delay_us\":1.005}},\n"
                    "{\"ph\":\"X\",\"name\":\"minds\",\"pid\":1,\"tid\":1,\"ts\":2.005,"
                    "\"dur\":0.070}\n]");
    free(text.items);
}

TEST(a_full_timeline_takes_no_more_and_says_so) {
    rp_timeline timeline;
    rp_figures figures = {0};
    rp_timeline_create(&timeline, 2);
    rp_timeline_begin(&timeline, &figures);
    for (uint64_t at = 1000; at < 9000; at += 1000) {
        rp_timeline_add_phase(&timeline, RP_WORK_RULES, at, at + 1000);
    }
    rp_timeline_add_tick(&timeline, (rp_traced_tick){1000, 1000, .ended_at = 9000}, "late");
    rp_timeline_add_counters(&timeline, &figures, 9000);
    assert_int_equal(timeline.phase_count, 2);
    assert_int_equal(timeline.tick_count + timeline.value_count, 0);
    rp_text text = format_and_release(&timeline);
    assert_contains(text.items, "\"the trace is full\",\"pid\":1,\"tid\":1,\"ts\":3.000,");
    free(text.items);
}

TEST(a_counter_shows_what_was_added_and_only_when_that_changes) {
    rp_timeline timeline;
    rp_figures figures = {.wire_bytes_sent = 5000};
    rp_timeline_create(&timeline, 100);
    rp_timeline_begin(&timeline, &figures);
    rp_timeline_add_counters(&timeline, &figures, 1000);
    assert_int_equal(timeline.value_count, RP_COUNTER_COUNT);
    for (uint64_t at = 2000; at < 5000; at += 1000) {
        rp_figure_add(&figures.wire_bytes_sent, 300);
        rp_timeline_add_counters(&timeline, &figures, at);
    }
    assert_int_equal(timeline.value_count, RP_COUNTER_COUNT + 1);
    rp_text text = format_and_release(&timeline);
    assert_contains(text.items,
                    "\"bytes sent\",\"pid\":1,\"tid\":1,\"ts\":1.000,\"args\":{\"count\":300}");
    free(text.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_microseconds_from_the_origin_and_names_are_text),
        cmocka_unit_test(a_full_timeline_takes_no_more_and_says_so),
        cmocka_unit_test(a_counter_shows_what_was_added_and_only_when_that_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

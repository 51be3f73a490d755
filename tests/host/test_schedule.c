#include "host/schedule.h"
#include "support/check.h"

static const uint64_t second = RP_NANOSECONDS_IN_SECOND;

TEST(deadlines_do_not_drift_in_a_year) {
    const uint64_t seconds = 365ULL * 86400;
    rp_schedule schedule = {.start = 5, .tick_rate = 60, .next_tick = 60 * seconds};
    assert_int_equal(rp_schedule_deadline(&schedule), 5 + seconds * second);
}

TEST(a_schedule_begins_with_the_first_tick_that_is_not_yet_due) {
    rp_schedule schedule = {.start = second, .tick_rate = 50};
    rp_schedule_begin(&schedule, 0);
    assert_int_equal(rp_schedule_deadline(&schedule), second);
    rp_schedule_begin(&schedule, 3 * second);
    assert_int_equal(rp_schedule_deadline(&schedule), 3 * second + second / 50);
}

TEST(after_a_stall_it_catches_up_by_a_bounded_number_of_ticks) {
    rp_schedule schedule = {.tick_rate = 100};
    assert_false(rp_schedule_take(&schedule, 0).is_late);
    uint64_t run = 0;
    uint64_t late = 0;
    uint64_t skipped = 0;
    for (; rp_schedule_deadline(&schedule) <= second; run++) {
        rp_overrun overrun = rp_schedule_take(&schedule, second);
        late += overrun.is_late;
        skipped += overrun.skipped_ticks;
    }
    assert_int_equal(run, RP_MAX_CATCH_UP_TICKS);
    assert_int_equal(late, RP_MAX_CATCH_UP_TICKS - 1);
    assert_int_equal(skipped, 100 - RP_MAX_CATCH_UP_TICKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deadlines_do_not_drift_in_a_year),
        cmocka_unit_test(a_schedule_begins_with_the_first_tick_that_is_not_yet_due),
        cmocka_unit_test(after_a_stall_it_catches_up_by_a_bounded_number_of_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

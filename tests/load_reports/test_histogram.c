// The histogram, against sorted lists of the same samples.
#include "report/histogram.h"
#include "support/check.h"

#include <stdlib.h>

enum { SAMPLE_COUNT = 20000 };

// Spread evenly over the logarithm, from 0 to 2^32.
static uint32_t sample_at(uint32_t index) {
    return (index * 2654435761U) >> (index % 32);
}

static int compare_samples(const void *first_item, const void *second_item) {
    uint32_t first = *(const uint32_t *)first_item;
    uint32_t second = *(const uint32_t *)second_item;
    return (first > second) - (first < second);
}

static void check_error(rp_grain grain, double relative_error) {
    static uint32_t sorted[SAMPLE_COUNT];
    rp_samples samples = {.grain = grain};
    uint64_t sum = 0;
    for (uint32_t index = 0; index < SAMPLE_COUNT; index++) {
        sorted[index] = sample_at(index + 1);
        sum += sorted[index];
        rp_samples_add(&samples, sorted[index], 1);
    }
    qsort(sorted, SAMPLE_COUNT, sizeof *sorted, compare_samples);
    for (uint32_t permille = 1; permille < 1000; permille++) {
        uint32_t rank = SAMPLE_COUNT / 1000 * permille;
        double exact = sorted[rank - 1];
        assert_near(rp_samples_percentile(&samples, permille / 10.0), exact,
                    exact * relative_error);
    }
    assert_near(rp_samples_percentile(&samples, 0), sorted[0], 0);
    assert_near(rp_samples_percentile(&samples, 100), sorted[SAMPLE_COUNT - 1], 0);
    assert_int_equal(samples.sum, sum);
    rp_samples_release(&samples);
}

TEST(every_percentile_is_within_the_stated_error) {
    check_error(RP_GRAIN_FINE, 1.0 / 128);
    check_error(RP_GRAIN_COARSE, 1.0 / 32);
    check_error(RP_GRAIN_EXACT, 0);
}

TEST(a_percentile_never_lies_outside_the_samples) {
    rp_samples samples = {0};
    rp_samples_add(&samples, 96000, 100);
    assert_near(rp_samples_percentile(&samples, 50), 96000, 0);
    rp_samples_release(&samples);
}

TEST(merging_gives_what_one_histogram_would_hold) {
    rp_samples whole = {0};
    rp_samples parts[3] = {{0}};
    for (uint32_t index = 1; index <= SAMPLE_COUNT; index++) {
        rp_samples_add(&whole, sample_at(index), 1);
        rp_samples_add(&parts[index % 3], sample_at(index), 1);
    }
    rp_samples merged = {0};
    for (uint32_t part = 0; part < 3; part++) {
        rp_samples_merge(&merged, &parts[part]);
        rp_samples_release(&parts[part]);
        rp_samples_merge(&merged, &parts[part]);
    }
    assert_int_equal(merged.count, SAMPLE_COUNT);
    assert_int_equal(merged.sum, whole.sum);
    assert_int_equal(merged.minimum, whole.minimum);
    assert_int_equal(merged.maximum, whole.maximum);
    assert_int_equal(merged.buckets.count, whole.buckets.count);
    for (uint32_t index = 0; index < whole.buckets.count; index++) {
        assert_int_equal(merged.buckets.items[index].least, whole.buckets.items[index].least);
        assert_int_equal(merged.buckets.items[index].count, whole.buckets.items[index].count);
    }
    rp_samples_release(&merged);
    rp_samples_release(&whole);
}

TEST(totals_stop_instead_of_wrapping) {
    rp_samples samples = {0};
    rp_samples_add(&samples, 1U << 31, UINT64_C(1) << 33);
    assert_int_equal(samples.sum, RP_LARGEST_TOTAL);
    rp_samples_add(&samples, 1, UINT64_MAX);
    assert_int_equal(samples.count, RP_LARGEST_TOTAL);
    rp_samples_release(&samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_percentile_is_within_the_stated_error),
        cmocka_unit_test(a_percentile_never_lies_outside_the_samples),
        cmocka_unit_test(merging_gives_what_one_histogram_would_hold),
        cmocka_unit_test(totals_stop_instead_of_wrapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

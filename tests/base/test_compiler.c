// The plain C that stands in for GNU's extensions.
#ifndef RP_PLAIN_C
#define RP_PLAIN_C
#endif

#include "base/floats.h"
#include "support/check.h"

TEST(the_ends_of_every_run_of_bits_are_found_and_its_bits_counted) {
    for (uint32_t lowest = 0; lowest < 64; lowest++) {
        uint64_t run = 0;
        for (uint32_t highest = lowest; highest < 64; highest++) {
            run |= UINT64_C(1) << highest;
            uint64_t ends = UINT64_C(1) << lowest | UINT64_C(1) << highest;
            assert_int_equal(rp_lowest_bit(run), lowest);
            assert_int_equal(rp_lowest_bit(ends), lowest);
            assert_int_equal(rp_highest_bit(run), highest);
            assert_int_equal(rp_highest_bit(ends), highest);
            assert_int_equal(rp_count_bits(run), highest - lowest + 1);
        }
    }
    assert_int_equal(rp_count_bits(0), 0);
}

TEST(a_loop_over_lanes_takes_each_of_four_floats) {
    float least[4];
    uint32_t negatives = 0;
    for (uint32_t first = 0; first < 4; first += RP_FLOATS) {
        rp_floats floats = rp_floats_of(first, 3, -1, 0.5F, -2);
        rp_floats_store(least + first, rp_floats_min(floats, rp_floats_all(1)));
        negatives |= rp_floats_bits(floats < rp_floats_all(0)) << first;
    }
    const float expected[4] = {1, -1, 0.5F, -2};
    assert_memory_equal(least, expected, sizeof least);
    assert_int_equal(negatives, 2 + 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ends_of_every_run_of_bits_are_found_and_its_bits_counted),
        cmocka_unit_test(a_loop_over_lanes_takes_each_of_four_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

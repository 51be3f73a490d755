// Stresses against the closed forms of beam theory, and what gives way in a running world.
#include "breaking/quarry.h"
#include "destruction/load.h"

#define WEIGHT (2000 * 9.81) // newtons for each cubic metre

static rp_load_case whole_case(const test_field *field) {
    const rp_destruction *destruction = field->game->destruction;
    return (rp_load_case){.structure = field->world->ruin->plan->sites[0].structure,
                          .materials = destruction->materials,
                          .down = {0, -1, 0}};
}

static rp_overload worst_of(test_field *field, const char *structure) {
    quarry_start(field, "{`bonds`: {`compression`: 10, `tension`: 2}}", structure, NULL);
    rp_load_case subject = whole_case(field);
    return rp_load_judge(&subject).worst;
}

static void assert_stress(rp_overload overload, double pascals, bool is_compression) {
    assert_near(overload.pascals, pascals, pascals * 1e-3);
    assert_near(overload.ratio, pascals / (is_compression ? 10e6 : 2e6), overload.ratio * 1e-3);
    assert_int_equal(overload.crushed != RP_NO_PART, is_compression);
}

TEST_ON_FIELD(a_column_presses_its_base_by_its_height_however_it_is_divided) {
    assert_stress(worst_of(field, "{`material`: `stone`, `parts`: [{`size`: [2, 30, 1],"
                                  " `split`: [[1, 5, 1], {`bricks`: [3, 4, 2]}]}]}"),
                  WEIGHT * 30, true);
}

TEST_ON_FIELD(a_hanging_rod_pulls_by_its_length) {
    assert_stress(worst_of(field, "{`material`: `stone`, `anchors`: [`+y`],"
                                  " `parts`: [{`size`: [0.2, 12, 0.2], `split`: [[1, 6, 1]]}]}"),
                  WEIGHT * 12, false);
}

// The moment is wL²/2 and the section modulus bh²/6.
TEST_ON_FIELD(a_cantilever_bends_at_its_root) {
    assert_stress(worst_of(field, "{`material`: `stone`, `anchors`: [`-x`],"
                                  " `parts`: [{`size`: [6, 0.5, 0.3], `split`: [[12, 2, 1]]}]}"),
                  3 * WEIGHT * 6 * 6 / 0.5, false);
}

// A block of 8 cubic metres, 0.5 m to one side of a post of 0.2 m by 0.2 m by 1 m.
TEST_ON_FIELD(a_load_to_one_side_adds_its_moment) {
    double force = WEIGHT * 8;
    assert_stress(worst_of(field, "{`material`: `stone`, `parts`: [{`size`: [0.2, 1, 0.2]},"
                                  " {`size`: [2, 2, 2], `at`: [0.5, 1, 0]}]}"),
                  force * 0.5 / (0.2 * 0.2 * 0.2 / 6) - force / (0.2 * 0.2), false);
}

TEST_ON_FIELD(a_prop_has_no_load) {
    assert_true(worst_of(field, "{`material`: `stone`, `anchored`: false,"
                                " `parts`: [{`size`: [1, 90, 1], `split`: [[1, 9, 1]]}]}")
                    .ratio == 0);
}

TEST_ON_FIELD(a_test_in_single_steps_has_the_verdict_of_one_at_once) {
    rp_overload whole = worst_of(field, "{`material`: `stone`, `anchors`: [`-x`], `parts`:"
                                        " [{`size`: [9, 1, 1], `split`: [{`cells`: 60}]}]}");
    rp_load_case subject = whole_case(field);
    rp_pool pool = {0};
    rp_load_test test;
    rp_load_test_begin(&test, &subject, &pool);
    uint32_t calls = 0;
    for (uint32_t steps = 1; !rp_load_test_advance(&test, &steps); steps = 1) {
        calls++;
    }
    assert_true(whole.ratio > 1 && calls > 60);
    assert_memory_equal(&test.verdict.worst, &whole, sizeof whole);
    rp_pool_release(&pool);
}

// 64 cubic metres on five by five posts of 0.04 square metres: 1.26 MPa on all of them, 3.5 on the
// middle nine, 6.3 on five and 31 on one.
static const char tower_on_posts[] =
    "{`material`: `stone`, `parts`: [{`size`: [1, 0.2, 1], `split`: [[5, 1, 5]]},"
    " {`size`: [4, 4, 4], `at`: [0, 0.2, 0]}]}";

static void remove_posts(test_field *field, float beyond) {
    for (int row = -2; row <= 2; row++) {
        for (int column = -2; column <= 2; column++) {
            rp_vec3 place = {0.2F * (float)row, 0.1F, 0.2F * (float)column};
            if (sqrtf(place.x * place.x + place.z * place.z) > beyond &&
                quarry_is_solid_at(field, place)) {
                quarry_hit(field, place, 1e9F);
            }
        }
    }
    field_run(field, 1);
}

TEST_ON_FIELD(a_tower_stands_on_enough_posts_but_not_on_a_splinter) {
    rp_ruin *ruin = quarry_start(field, "{`bonds`: {`compression`: 7}}", tower_on_posts, NULL);
    remove_posts(field, 0.21F);
    quarry_finish(field);
    assert_int_equal(standing_leaves(ruin, 0), 5 + 1);
    remove_posts(field, 0.1F);
    assert_int_equal(standing_leaves(ruin, 0), 0);
    assert_int_equal(ruin->piece_count, 1);
}

TEST_ON_FIELD(five_posts_of_a_slightly_weaker_stone_are_crushed) {
    rp_ruin *ruin = quarry_start(field, "{`bonds`: {`compression`: 6}}", tower_on_posts, NULL);
    remove_posts(field, 0.21F);
    assert_int_equal(standing_leaves(ruin, 0), 0);
}

// Each half of the bridge bears 0.94 MPa at its end, and the longer rest of it 2.9.
TEST_ON_FIELD(a_bridge_that_is_cut_near_one_end_tears_off_at_the_other) {
    rp_ruin *ruin = quarry_start(field, "{`bonds`: {`tension`: 2}}",
                                 "{`material`: `stone`, `anchors`: [`-x`, `+x`],"
                                 " `parts`: [{`size`: [9, 1, 1], `split`: [[9, 1, 1]]}]}",
                                 "{`structure`: `thing`, `at`: [0, 5, 0]},"
                                 "{`structure`: `thing`, `at`: [0, 5, 9], `yaw`: 180}");
    quarry_hit(field, (rp_vec3){0, 5.5F, 0}, 1e9F);
    quarry_hit(field, (rp_vec3){3, 5.5F, 9}, 1e9F);
    field_run(field, 1);
    assert_int_equal(standing_leaves(ruin, 0), 8);
    assert_int_equal(standing_leaves(ruin, 1), 1);
    assert_int_equal(quarry_solid_at(field, (rp_vec3){-4, 5.5F, 9}).piece->part_count, 7);
}

TEST_ON_FIELD(what_cannot_carry_itself_stands_until_something_of_it_breaks) {
    rp_ruin *ruin = quarry_start(field, "{`bonds`: {`compression`: 1}}", tower_on_posts, NULL);
    quarry_hit(field, (rp_vec3){0, 4, 0}, 1);
    field_run(field, TICK_RATE);
    assert_int_equal(standing_leaves(ruin, 0), 26);
    remove_posts(field, 0.5F);
    assert_int_equal(standing_leaves(ruin, 0), 0);
}

// Half of the lintel's 1.4 MN is 18 MPa on a splinter, though the other leg could take it all.
TEST_ON_FIELD(a_gate_does_not_stand_on_one_leg_and_a_splinter) {
    quarry_start(field, "{`bonds`: {`compression`: 5}}",
                 "{`material`: `stone`, `parts`: ["
                 "{`size`: [1, 4, 1], `at`: [-2, 0, 0], `split`: [[5, 4, 5]],"
                 " `row`: {`count`: 2, `step`: [4, 0, 0]}},"
                 "{`size`: [6, 4, 3], `at`: [0, 4, 0]}]}",
                 NULL);
    quarry_hit(field, (rp_vec3){2.4F, 2.5F, 0.4F}, 1e9F);
    quarry_finish(field);
    assert_null(quarry_solid_at(field, (rp_vec3){0, 6, 0}).piece);
    for (int row = -2; row <= 2; row++) {
        for (int column = -2; column <= 2; column++) {
            if (row != 0 || column != 0) {
                quarry_hit(field, (rp_vec3){0.2F * (float)row - 2, 1.5F, 0.2F * (float)column},
                           1e9F);
            }
        }
    }
    field_run(field, 3);
    assert_non_null(quarry_solid_at(field, (rp_vec3){0, 6, 0}).piece);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_column_presses_its_base_by_its_height_however_it_is_divided),
        FIELD_TEST(a_hanging_rod_pulls_by_its_length),
        FIELD_TEST(a_cantilever_bends_at_its_root),
        FIELD_TEST(a_load_to_one_side_adds_its_moment),
        FIELD_TEST(a_prop_has_no_load),
        FIELD_TEST(a_test_in_single_steps_has_the_verdict_of_one_at_once),
        FIELD_TEST(a_tower_stands_on_enough_posts_but_not_on_a_splinter),
        FIELD_TEST(five_posts_of_a_slightly_weaker_stone_are_crushed),
        FIELD_TEST(a_bridge_that_is_cut_near_one_end_tears_off_at_the_other),
        FIELD_TEST(what_cannot_carry_itself_stands_until_something_of_it_breaks),
        FIELD_TEST(a_gate_does_not_stand_on_one_leg_and_a_splinter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "combat/field.h"

static const float room = 2 * WALKER_RADIUS;
static const float slack = 0.01F;

static float spacing(const rp_actor *first, const rp_actor *second) {
    return rp_vec3_distance(position_of(first), position_of(second));
}

TEST_ON_FIELD(two_bodies_part_evenly_until_they_touch) {
    field_start(field, 60);
    rp_actor *first = field_spawn(field, -0.06F, -0.08F);
    rp_actor *second = field_spawn(field, 0.06F, 0.08F);
    field_run(field, 30);
    assert_near(rp_vec3_distance(position_of(first), (rp_vec3){-0.24F, 0, -0.32F}), 0, slack);
    assert_near(rp_vec3_distance(position_of(second), (rp_vec3){0.24F, 0, 0.32F}), 0, slack);
}

TEST_ON_FIELD(a_heap_on_one_spot_spreads_out_and_comes_to_rest) {
    enum { COUNT = 40 };
    rp_actor *actors[COUNT];
    rp_vec3 rests[COUNT];
    field_start(field, 60);
    for (int index = 0; index < COUNT; index++) {
        actors[index] = field_spawn(field, 0, 0);
    }
    field_run(field, 300);
    for (int index = 0; index < COUNT; index++) {
        rests[index] = position_of(actors[index]);
        // Forty discs fit within a circle of 7.2 radii.
        assert_true(rp_vec3_length(rests[index]) < 2 * 7.2F * WALKER_RADIUS);
        for (int other = 0; other < index; other++) {
            assert_true(spacing(actors[index], actors[other]) > room - slack);
        }
    }
    field_run(field, 60);
    for (int index = 0; index < COUNT; index++) {
        assert_near(rp_vec3_distance(position_of(actors[index]), rests[index]), 0, 0);
    }
}

TEST_ON_FIELD(runners_who_meet_head_on_hold_each_other_off) {
    static const uint32_t rates[] = {20, 60, 128};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        field_start(field, rates[index]);
        rp_actor *south = field_spawn(field, 0, -2);
        rp_actor *north = field_spawn(field, 0, 2);
        field_controls(field, south)->steering.forward = RP_FULL_TILT;
        field_controls(field, north)->steering.forward = -RP_FULL_TILT;
        field_run(field, 2 * rates[index]);
        assert_near(position_of(north).z - position_of(south).z, room, slack);
        field_clear(field);
    }
}

TEST_ON_FIELD(nobody_is_pushed_through_a_wall) {
    field_add_wall(field, 3);
    field_start(field, 20);
    rp_actor *pinned = field_spawn(field, 0, 2.5F);
    for (int index = 0; index < 6; index++) {
        field_controls(field, field_spawn(field, 0, (float)-index))->steering.forward =
            RP_FULL_TILT;
    }
    field_run(field, 100);
    assert_near(position_of(pinned).z, 3 - WALKER_RADIUS, 0.02);
}

TEST_ON_FIELD(the_dead_and_those_overhead_are_not_in_the_way) {
    field_add(field, "pawns/walker.json", "{`gravity`: 0}");
    field_start(field, 60);
    rp_actor *standing = field_spawn(field, 0, 0);
    rp_body_of(field_spawn(field, 0.1F, 0)->state)->is_dead = true;
    rp_body_of(field_spawn(field, 0.1F, 0)->state)->motion.position.y = WALKER_HEIGHT + 0.01F;
    field_run(field, 10);
    assert_near(rp_vec3_length(position_of(standing)), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(two_bodies_part_evenly_until_they_touch),
        FIELD_TEST(a_heap_on_one_spot_spreads_out_and_comes_to_rest),
        FIELD_TEST(runners_who_meet_head_on_hold_each_other_off),
        FIELD_TEST(nobody_is_pushed_through_a_wall),
        FIELD_TEST(the_dead_and_those_overhead_are_not_in_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

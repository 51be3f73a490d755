#include "base/hash.h"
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

static rp_actor *spawn_as(test_field *field, const char *pawn, float x, float z) {
    uint16_t number = (uint16_t)rp_names_find(&field->game->pawn_names, pawn);
    return rp_world_spawn(field->world, &(rp_arrangement){.pawn = number, .position = {x, 0, z}});
}

TEST_ON_FIELD(the_lighter_gives_way_and_the_much_heavier_not_at_all) {
    field_add(field, "pawns/x_heavy.json", "{`weight`: 240}");
    field_add(field, "pawns/x_huge.json", "{`weight`: 800}");
    field_start(field, 60);
    rp_actor *light = field_spawn(field, 0, 0);
    rp_actor *heavy = spawn_as(field, "x_heavy", 0.7F, 0);
    rp_actor *lighter = field_spawn(field, 0, 5);
    rp_actor *huge = spawn_as(field, "x_huge", 0.7F, 5);
    field_run(field, 10);
    assert_near(position_of(light).x, -0.075, 1e-5);
    assert_near(position_of(heavy).x, 0.725, 1e-5);
    assert_near(position_of(lighter).x, -0.1, 1e-5);
    assert_near(position_of(huge).x, 0.7F, 0);
}

// Each pair lies far from the others, at any place in the grid and in any direction.
TEST_ON_FIELD(every_overlap_is_undone_exactly_once_whatever_the_sizes) {
    enum { PAIRS = 24, ROUNDS = 40 };
    static const char *const pawns[] = {"x_small", "x_small", "walker", "x_wide"};
    static const float radii[] = {0.15F, 0.15F, WALKER_RADIUS, 2};
    const float overlap = 0.05F;
    field_add(field, "pawns/x_small.json", "{`radius`: 0.15}");
    field_add(field, "pawns/x_wide.json", "{`radius`: 2, `height`: 4}");
    field_start(field, 60);
    uint32_t dice = 1;
    for (int round = 0; round < ROUNDS; round++) {
        rp_actor *pairs[PAIRS][2];
        float rooms[PAIRS];
        for (int index = 0; index < PAIRS; index++) {
            uint32_t kinds[] = {rp_random_below(&dice, 4), rp_random_below(&dice, 4)};
            rp_vec3 first = {6 * (float)(2 * index - PAIRS), 0, 200 * rp_random_fraction(&dice)};
            rp_vec3 way = rp_vec3_facing(2 * RP_PI * rp_random_fraction(&dice), 0);
            rooms[index] = radii[kinds[0]] + radii[kinds[1]];
            rp_vec3 second = rp_vec3_along(first, way, rooms[index] - overlap);
            pairs[index][0] = spawn_as(field, pawns[kinds[0]], first.x, first.z);
            pairs[index][1] = spawn_as(field, pawns[kinds[1]], second.x, second.z);
        }
        field_run(field, 1);
        for (int index = 0; index < PAIRS; index++) {
            assert_near(spacing(pairs[index][0], pairs[index][1]), rooms[index], 1e-3);
            rp_world_remove(field->world, pairs[index][0]);
            rp_world_remove(field->world, pairs[index][1]);
        }
    }
}

TEST_ON_FIELD(a_horde_that_presses_on_one_spot_keeps_its_size) {
    enum { COUNT = 60 };
    rp_actor *actors[COUNT];
    field_start(field, 20);
    for (int index = 0; index < COUNT; index++) {
        rp_vec3 place = rp_vec3_scale(rp_vec3_facing((float)index, 0), 5 + (float)(index % 5));
        actors[index] = field_spawn(field, place.x, place.z);
    }
    for (int tick = 0; tick < 100; tick++) {
        for (int index = 0; index < COUNT; index++) {
            rp_vec3 place = position_of(actors[index]);
            field_controls(field, actors[index])->steering = (rp_steering){
                .yaw = rp_angle_of(rp_atan2(-place.x, -place.z)), .forward = RP_FULL_TILT};
        }
        field_run(field, 1);
    }
    float squares = 0;
    for (int index = 0; index < COUNT; index++) {
        squares += rp_vec3_dot(position_of(actors[index]), position_of(actors[index]));
    }
    // Over a disc, the mean square of the distance from its middle is half that of its radius.
    float packed_radius = WALKER_RADIUS * sqrtf(COUNT / 0.9F);
    assert_true(sqrtf(2 * squares / COUNT) > 0.75F * packed_radius);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(two_bodies_part_evenly_until_they_touch),
        FIELD_TEST(a_heap_on_one_spot_spreads_out_and_comes_to_rest),
        FIELD_TEST(runners_who_meet_head_on_hold_each_other_off),
        FIELD_TEST(nobody_is_pushed_through_a_wall),
        FIELD_TEST(the_dead_and_those_overhead_are_not_in_the_way),
        FIELD_TEST(the_lighter_gives_way_and_the_much_heavier_not_at_all),
        FIELD_TEST(every_overlap_is_undone_exactly_once_whatever_the_sizes),
        FIELD_TEST(a_horde_that_presses_on_one_spot_keeps_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

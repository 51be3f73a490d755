// A fighter in the air, against the equations of motion.
#include "movement/scene.h"

static const float tick_rates[] = {20, 30, 60, 128, 1000};

#define JUMP_SPEED 6.9282032F // sqrt(2 * 20 * 1.2)
#define TICK (1.0F / 60)

TEST(a_jump_is_a_parabola_at_any_tick_rate) {
    scene world = scene_of_shapes(FLOOR);
    for (size_t rate = 0; rate < RP_COUNT_OF(tick_rates); rate++) {
        scene_stand(&world, 0, 0, 0);
        world.motion.velocity.y = JUMP_SPEED;
        for (int tick = 1; (float)tick <= tick_rates[rate]; tick++) {
            scene_step(&world, 9, 0, 1 / tick_rates[rate]);
            double time = tick / (double)tick_rates[rate];
            double height = JUMP_SPEED * time - 10 * time * time;
            assert_near(world.motion.position.y, fmax(height, 0), 2e-4);
            assert_near(world.motion.position.x, 9 * time, 1e-3);
            assert_near(world.motion.velocity.y, height > 0 ? JUMP_SPEED - 20 * time : 0, 1e-3);
            assert_int_equal(world.motion.is_grounded, height <= 0);
        }
    }
    scene_release(&world);
}

TEST(a_fall_levels_off_at_the_greatest_speed) {
    scene world = scene_of_shapes(FLOOR);
    world.walker.max_fall_speed = 12.5F;
    world.motion.position.y = 100;
    for (int tick = 0; tick < 40; tick++) {
        scene_step(&world, 0, 0, 0.05F);
    }
    assert_near(world.motion.position.y, 100 - 12.5 * 0.625 / 2 - 12.5 * 1.375, 1e-3);
    assert_near(world.motion.velocity.y, -12.5, 0);
    scene_release(&world);
}

TEST(a_ceiling_ends_the_rise) {
    scene world = scene_of_shapes(FLOOR ",{'kind':'box','at':[0,2.3,0],'size':[20,1,20]}");
    scene_stand(&world, 0, 0, 0);
    world.motion.velocity.y = JUMP_SPEED;
    for (int tick = 0; tick < 6 && world.motion.velocity.y > 0; tick++) {
        assert_near(scene_step(&world, 6, 0, TICK), 0.1, 1e-5);
    }
    assert_near(world.motion.position.y, 0.5, 1e-3);
    assert_near(world.motion.velocity.y, 0, 1e-5);
    assert_false(world.motion.is_grounded);
    scene_release(&world);
}

// Returns the greatest height of three seconds of jumping towards +z.
static float keep_jumping(scene *world, float rate, int *landings) {
    float top = 0;
    scene_stand(world, 0, 0, 0);
    for (int tick = 0; (float)tick < 3 * rate; tick++) {
        if (world->motion.is_grounded) {
            world->motion.velocity.y = JUMP_SPEED;
            ++*landings;
        }
        scene_step(world, 0, 14, 1 / rate);
        top = rp_max(top, world->motion.position.y);
    }
    return top;
}

TEST(jumping_against_a_steep_slope_or_a_wall_gains_nothing) {
    const double degrees[] = {47, 60, 85, 89.99};
    for (size_t index = 0; index < RP_COUNT_OF(degrees); index++) {
        double depth = 10 / tan(degrees[index] * M_PI / 180);
        scene world = scene_of_shapes(FLOOR ",{'kind':'ramp','at':[0,0,%f],'size':[9,10,%f]}",
                                      1 + depth / 2, depth);
        for (size_t rate = 0; rate < RP_COUNT_OF(tick_rates); rate++) {
            int landings = 0;
            assert_near(keep_jumping(&world, tick_rates[rate], &landings), 1.2, 0.01);
            assert_int_equal(landings, 5);
        }
        scene_release(&world);
    }
}

TEST(a_jump_mounts_what_it_clears_and_nothing_much_higher) {
    const double heights[] = {1.1, 1.5};
    for (size_t index = 0; index < RP_COUNT_OF(heights); index++) {
        scene world =
            scene_of_shapes(FLOOR ",{'kind':'box','at':[0,0,26],'size':[9,%f,50]}", heights[index]);
        int landings = 0;
        assert_near(keep_jumping(&world, 60, &landings), index == 0 ? 2.3 : 1.2, 0.01);
        scene_release(&world);
    }
}

TEST(a_steep_slope_is_slid_down) {
    scene world = scene_of_shapes(FLOOR ",{'kind':'ramp','size':[9,6,4]}");
    world.motion.position = (rp_vec3){0, 5, 1};
    for (int tick = 0; tick < 60 && !world.motion.is_grounded; tick++) {
        scene_step(&world, 0, 0, TICK);
        assert_true(scene_clearance(&world) > -1e-3);
    }
    assert_true(world.motion.is_grounded);
    assert_near(world.motion.position.y, 0, 1e-3);
    scene_release(&world);
}

TEST(a_trough_of_steep_slopes_can_be_walked_along_and_jumped_from) {
    scene world = scene_of_shapes("{'kind':'terrain','size':[4,40],'heights':[[4,0,4],[4,0,4]]}");
    scene_stand(&world, 1, 4, 0);
    double rest_height = 0.4 * sqrt(5) - 0.4;
    assert_near(world.motion.position.y, rest_height, 3e-3);
    for (int tick = 0; tick < 60; tick++) {
        assert_near(scene_step(&world, 1, 6, TICK), 0.1, 2e-3);
        assert_true(world.motion.is_grounded);
    }
    world.motion.velocity.y = JUMP_SPEED;
    scene_step(&world, 0, 0, JUMP_SPEED / 20);
    assert_near(world.motion.position.y, rest_height + 1.2, 3e-3);
    scene_release(&world);
}

TEST(nothing_passes_through_a_sheet) {
    scene world = scene_of_shapes(
        FLOOR ",{'kind':'mesh','vertices':[[-50,0,0],[50,0,0],[50,50,0],[-50,50,0]],"
              "'triangles':[[0,1,2],[0,2,3]]}");
    world.walker.max_fall_speed = 200;
    for (size_t rate = 0; rate < RP_COUNT_OF(tick_rates); rate++) {
        for (int trial = 0; trial < 8; trial++) {
            float side = trial % 2 == 0 ? 1 : -1;
            bool is_grounded = trial % 4 < 2;
            world.motion = (rp_motion){{0, is_grounded ? 0 : 24, 3 * side}, {0, 0, 0}, is_grounded};
            for (int tick = 0; (float)tick < tick_rates[rate] / 10; tick++) {
                scene_step(&world, trial < 4 ? 0 : 120, -200 * side, 1 / tick_rates[rate]);
            }
            assert_near(world.motion.position.z, 0.4F * side, 3e-3);
        }
        world.motion = (rp_motion){.position = {2, 0.1F, 4}, .velocity = {0, -200, 0}};
        scene_step(&world, 0, 0, 1 / tick_rates[rate]);
        assert_near(world.motion.position.y, 0, 1e-4);
        world.motion = (rp_motion){.position = {2, -1.9F, 4}, .velocity = {0, 200, 0}};
        scene_step(&world, 0, 0, 1 / tick_rates[rate]);
        assert_near(world.motion.position.y, -1.8, 1e-4);
    }
    scene_release(&world);
}

TEST(a_start_inside_something_is_put_right) {
    scene world = scene_of_shapes(FLOOR ",{'kind':'box','at':[0,0,2],'size':[4,3,2]}");
    const rp_vec3 starts[] = {{0, -0.1F, 0}, {0, -0.6F, 0}, {0, 0, 0.8F}, {2.1F, -0.2F, 0.9F}};
    for (size_t index = 0; index < RP_COUNT_OF(starts); index++) {
        scene_stand(&world, starts[index].x, starts[index].y, starts[index].z);
        assert_near(world.motion.position.y, 0, 1e-3);
        assert_true(scene_clearance(&world) > -0.003);
    }
    scene_release(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_a_parabola_at_any_tick_rate),
        cmocka_unit_test(a_fall_levels_off_at_the_greatest_speed),
        cmocka_unit_test(a_ceiling_ends_the_rise),
        cmocka_unit_test(jumping_against_a_steep_slope_or_a_wall_gains_nothing),
        cmocka_unit_test(a_jump_mounts_what_it_clears_and_nothing_much_higher),
        cmocka_unit_test(a_steep_slope_is_slid_down),
        cmocka_unit_test(a_trough_of_steep_slopes_can_be_walked_along_and_jumped_from),
        cmocka_unit_test(nothing_passes_through_a_sheet),
        cmocka_unit_test(a_start_inside_something_is_put_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

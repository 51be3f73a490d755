// A fighter on the ground, in small levels where geometry says what must happen.
#include "movement/scene.h"

static const float tick_rates[] = {20, 60, 128, 500};
static const float speeds[] = {3, 7, 14};

#define TICK (1.0F / 60)

typedef void trial(scene *world, float speed, float seconds);

static void at_every_pace(scene *world, trial *run) {
    for (size_t rate = 0; rate < RP_COUNT_OF(tick_rates); rate++) {
        for (size_t speed = 0; speed < RP_COUNT_OF(speeds); speed++) {
            run(world, speeds[speed], 1 / tick_rates[rate]);
        }
    }
    scene_release(world);
}

static void walk_freely(scene *world, float x, float z, float seconds, float metres) {
    float stride = hypotf(x, z) * seconds;
    double lost = 0;
    for (int tick = 0; (float)tick * stride < metres; tick++) {
        float covered = scene_step(world, x, z, seconds);
        assert_true(world->motion.is_grounded);
        assert_near(world->motion.velocity.y, 0, 0);
        assert_true(covered <= stride + 1e-5F);
        lost += stride - covered;
    }
    assert_near(lost, 0, metres * 0.002);
}

static void push(scene *world, float x, float z, float seconds, float duration) {
    for (int tick = 0; (float)tick * seconds < duration; tick++) {
        assert_true(scene_step(world, x, z, seconds) <= hypotf(x, z) * seconds + 1e-5F);
        assert_true(world->motion.is_grounded);
    }
}

static void push_until_still(scene *world, float x, float z, float seconds) {
    push(world, x, z, seconds, 12 / hypotf(x, z));
    rp_vec3 settled = world->motion.position;
    for (int tick = 0; tick < 50; tick++) {
        scene_step(world, x, z, seconds);
        assert_near(rp_vec3_distance(world->motion.position, settled), 0, 2e-4);
    }
    assert_true(scene_clearance(world) > -0.003);
}

TEST(rest_changes_no_bit) {
    scene world = scene_of_shapes("{'kind':'ramp','size':[4,4,4]}");
    scene_stand(&world, 0.3F, 5, 0.1F);
    rp_motion before = world.motion;
    for (int tick = 0; tick < 100; tick++) {
        scene_step(&world, 0, 0, TICK);
    }
    assert_memory_equal(&world.motion, &before, sizeof before);
    scene_release(&world);
}

static void cross_level_ground(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 1.5F, 0);
    walk_freely(world, speed * 0.6F, speed * 0.8F, seconds, 6);
    walk_freely(world, 0, -speed, seconds, 4);
    assert_near(world->motion.position.y, 1, 1e-4);
}

TEST(seams_do_not_catch) {
    scene tiles = scene_of_shapes("{'kind':'floor','at':[0,1,0],'size':[16,16],'tiles':[32,32]}");
    at_every_pace(&tiles, cross_level_ground);
    scene boxes =
        scene_of_shapes("{'kind':'group','row':{'count':9,'step':[0,0,1]},'shapes':["
                        "{'kind':'box','size':[1,1,1],'row':{'count':9,'step':[1,0,0]}}]}");
    at_every_pace(&boxes, cross_level_ground);
}

// The way up lies between z = 1 and z = 5, and a landing follows.
static void climb_and_return(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 0, 0);
    walk_freely(world, 0, speed, seconds, 6);
    assert_near(world->motion.position.y, world->level->highest.y, 1e-3);
    walk_freely(world, speed * 0.28F, -speed * 0.96F, seconds, 7.5F);
    assert_near(world->motion.position.y, 0, 1e-3);
}

static scene way_up(const char *kind, double height) {
    return scene_of_shapes(FLOOR ",{%s,'at':[0,0,3],'size':[20,%f,4]},"
                                 "{'kind':'box','at':[0,0,8],'size':[20,%f,6]}",
                           kind, height, height);
}

TEST(slopes_up_to_the_limit_are_walked_at_full_speed) {
    const double degrees[] = {5, 30, 45.9};
    for (size_t index = 0; index < RP_COUNT_OF(degrees); index++) {
        scene world = way_up("'kind':'ramp'", 4 * tan(degrees[index] * M_PI / 180));
        at_every_pace(&world, climb_and_return);
    }
}

TEST(steps_up_to_the_limit_are_walked_at_full_speed) {
    const struct {
        const char *kind;
        double height;
    } flights[] = {{"'kind':'stairs','steps':1", 0.05},
                   {"'kind':'stairs','steps':1", 0.4},
                   {"'kind':'stairs','steps':16", 2.8},
                   {"'kind':'stairs','steps':8", 3.2},
                   {"'kind':'stairs','steps':12", 4.2}};
    for (size_t index = 0; index < RP_COUNT_OF(flights); index++) {
        scene world = way_up(flights[index].kind, flights[index].height);
        at_every_pace(&world, climb_and_return);
    }
}

TEST(steps_may_be_higher_than_the_radius) {
    scene world = way_up("'kind':'stairs','steps':4", 2);
    world.walker.radius = 0.3F;
    world.walker.step_height = 0.5F;
    at_every_pace(&world, climb_and_return);
}

static void stop_at_the_face(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 0, 0);
    push_until_still(world, 0, speed, seconds);
    assert_near(world->motion.position.y, 0, 1e-4);
    assert_near(world->motion.position.z, 1 - world->walker.radius, 0.003);
    assert_near(world->motion.velocity.z, 0, 1e-3);
}

TEST(what_is_no_step_is_a_wall) {
    scene high = way_up("'kind':'box'", 0.42);
    at_every_pace(&high, stop_at_the_face);
    scene stacked = scene_of_shapes(
        FLOOR ",{'kind':'box','at':[0,0,2],'size':[4,0.2,2],'row':{'count':9,'step':[0,0.2,0]}}");
    at_every_pace(&stacked, stop_at_the_face);
    scene lintel = scene_of_shapes(FLOOR ",{'kind':'box','at':[0,1.3,2],'size':[4,1,2]}");
    at_every_pace(&lintel, stop_at_the_face);
}

static void stop_somewhere_short(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 0, 0);
    push_until_still(world, 0, speed, seconds);
    assert_true(world->motion.position.z < 3);
    walk_freely(world, 0, -speed, seconds, 3);
}

TEST(a_low_ceiling_stops_a_climb) {
    const char *roof = "{'kind':'floor','at':[0,2,0],'size':[20,20]}";
    scene step = scene_of_shapes(FLOOR ",{'kind':'box','at':[0,0,3],'size':[4,0.3,4]},%s", roof);
    at_every_pace(&step, stop_somewhere_short);
    scene ramp = scene_of_shapes(FLOOR ",{'kind':'ramp','at':[0,0,3],'size':[4,1,4]},%s", roof);
    at_every_pace(&ramp, stop_somewhere_short);
}

// A sphere touches a slope when its centre is radius * tan(angle / 2) from the foot.
static void stop_at_a_slope_of_50_degrees(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 0, 0);
    push_until_still(world, 0, speed, seconds);
    assert_near(world->motion.position.y, 0, 1e-4);
    assert_near(world->motion.position.z, 1 - 0.4 * tan(25 * M_PI / 180), 1e-3);
}

TEST(a_steep_slope_is_a_wall) {
    scene world = way_up("'kind':'ramp'", 4 * tan(50 * M_PI / 180));
    at_every_pace(&world, stop_at_a_slope_of_50_degrees);
}

// The wall runs along (0.8, -0.6), with the fighter on its +z side.
static void slide_along_the_wall(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 0, 1.2F);
    push(world, 0, -speed, seconds, 0.5F / speed);
    for (int tick = 0; (float)tick * seconds * speed < 10; tick++) {
        assert_near(scene_step(world, 0, -speed, seconds), 0.6F * speed * seconds, 1e-4);
        assert_near(world->motion.velocity.x, 0.48F * speed, 0.01);
    }
}

TEST(a_wall_of_many_pieces_takes_only_the_speed_into_it) {
    scene world = scene_of_shapes(FLOOR ",{'kind':'group','yaw':36.869898,'shapes':[{'kind':'box',"
                                        "'at':[-2,0,0],'size':[0.5,3,0.5],"
                                        "'row':{'count':30,'step':[0.5,0,0]}}]}");
    at_every_pace(&world, slide_along_the_wall);
}

static void climb_along_the_wall(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 0, 0);
    push(world, speed * 0.6F, speed * 0.8F, seconds, 8 / speed);
    assert_near(world->motion.position.z, 6.4, speed * seconds);
    assert_near(world->motion.position.y, 2.4, 1e-3);
    push(world, speed * 0.6F, speed * -0.8F, seconds, 8 / speed);
    assert_near(rp_vec3_length(world->motion.position), 0, 0.01);
}

TEST(leaning_on_a_wall_does_not_slow_a_climb) {
    const char *const kinds[] = {"'ramp'", "'stairs','steps':8"};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        scene world = scene_of_shapes(FLOOR ",{'kind':%s,'at':[0,0,3],'size':[4,2.4,4]},"
                                            "{'kind':'box','at':[0,0,7],'size':[4,2.4,4]},"
                                            "{'kind':'box','at':[0.9,0,0],'size':[1,9,30]}",
                                      kinds[index]);
        at_every_pace(&world, climb_along_the_wall);
    }
}

TEST(corners_hold_still_and_let_go) {
    const double half_angles[] = {5, 15, 45, 70};
    for (size_t index = 0; index < RP_COUNT_OF(half_angles); index++) {
        double angle = half_angles[index] * M_PI / 180;
        double x = 12 * sin(angle);
        double z = -12 * cos(angle);
        scene world = scene_of_shapes(
            FLOOR ",{'kind':'mesh','vertices':[[0,-9,0],[0,9,0],[%f,0,%f],[%f,0,%f]],"
                  "'triangles':[[0,1,2],[0,1,3]]}",
            x, z, -x, z);
        scene_stand(&world, 0.1F, 0, -7);
        push_until_still(&world, 0.2F, 7, TICK);
        assert_near(world.motion.position.x, 0, 1e-3);
        assert_near(world.motion.position.z, -0.4 / sin(angle), 5e-3);
        walk_freely(&world, 0, -7, TICK, 2);
        scene_release(&world);
    }
}

static void fall_off_the_edge(scene *world, float speed, float seconds) {
    scene_stand(world, 0, 2, 2);
    for (int tick = 0; tick < 1000 && world->motion.is_grounded; tick++) {
        scene_step(world, 0, -speed, seconds);
    }
    assert_false(world->motion.is_grounded);
    assert_true(world->motion.position.y > 1.8F);
    assert_true(world->motion.position.z < 1);
}

TEST(a_drop_beyond_the_step_height_is_a_fall) {
    scene world = way_up("'kind':'box'", 2);
    at_every_pace(&world, fall_off_the_edge);
}

TEST(a_shove_follows_the_ground_and_stops_at_walls) {
    scene world = scene_of_shapes(FLOOR ",{'kind':'box','at':[0,0,3],'size':[4,0.3,4]},"
                                        "{'kind':'box','at':[0,0,4],'size':[4,3,2]}");
    scene_stand(&world, 0, 0, 0);
    world.motion.velocity = (rp_vec3){1, 0, 2};
    rp_motion_shove(&world.motion, &world.walker, world.level, (rp_vec3){0, 5, 9});
    assert_near(rp_vec3_distance(world.motion.position, (rp_vec3){0, 0.3F, 2.6F}), 0, 1e-3);
    assert_near(rp_vec3_distance(world.motion.velocity, (rp_vec3){1, 0, 2}), 0, 0);
    assert_true(world.motion.is_grounded);

    world.motion = (rp_motion){.position = {0, 1, 0}};
    rp_motion_shove(&world.motion, &world.walker, world.level, (rp_vec3){0, 0, 9});
    assert_near(rp_vec3_distance(world.motion.position, (rp_vec3){0, 1, 2.6F}), 0, 1e-3);
    assert_false(world.motion.is_grounded);
    scene_release(&world);
}

TEST(a_crowd_of_tiny_triangles_is_still_solid) {
    scene world = scene_of_shapes("{'kind':'floor','at':[0,0,0.5],'size':[1,2],'tiles':[20,40]},"
                                  "{'kind':'box','at':[0,0,1.5],'size':[1,2,1]}");
    stop_at_the_face(&world, 7, TICK);
    scene_release(&world);
}

TEST(the_far_end_of_the_world_is_no_different) {
    scene world = scene_of_shapes("{'kind':'floor','size':[8000,8000]},{'kind':'stairs',"
                                  "'at':[3900,0,3900],'yaw':20,'size':[20,2,4],'steps':8}");
    scene_stand(&world, 3900, 0, 3896);
    float top = 0;
    for (int tick = 0; tick < 55; tick++) {
        assert_near(scene_step(&world, 0, 6, TICK), 0.1, 3e-3);
        assert_true(world.motion.is_grounded);
        top = rp_max(top, world.motion.position.y);
    }
    assert_true(top > 1.7F);
    scene_release(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rest_changes_no_bit),
        cmocka_unit_test(seams_do_not_catch),
        cmocka_unit_test(slopes_up_to_the_limit_are_walked_at_full_speed),
        cmocka_unit_test(steps_up_to_the_limit_are_walked_at_full_speed),
        cmocka_unit_test(steps_may_be_higher_than_the_radius),
        cmocka_unit_test(what_is_no_step_is_a_wall),
        cmocka_unit_test(a_low_ceiling_stops_a_climb),
        cmocka_unit_test(a_steep_slope_is_a_wall),
        cmocka_unit_test(a_wall_of_many_pieces_takes_only_the_speed_into_it),
        cmocka_unit_test(leaning_on_a_wall_does_not_slow_a_climb),
        cmocka_unit_test(corners_hold_still_and_let_go),
        cmocka_unit_test(a_drop_beyond_the_step_height_is_a_fall),
        cmocka_unit_test(a_shove_follows_the_ground_and_stops_at_walls),
        cmocka_unit_test(a_crowd_of_tiny_triangles_is_still_solid),
        cmocka_unit_test(the_far_end_of_the_world_is_no_different),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

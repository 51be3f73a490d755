// Bodies and joints on an endless floor, against closed forms.
#include "physics/physics.h"
#include "support/check.h"

enum { TICK_RATE = 60 };

static int make_physics(void **state) {
    *state = rp_physics_create(NULL);
    return 0;
}

static int destroy_physics(void **state) {
    rp_physics_destroy(*state);
    return 0;
}

static void run(rp_physics *physics, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        rp_physics_step(physics, TICK_RATE);
    }
}

// Of 1,000 kg a cubic metre, with its origin in the middle of its underside.
static rp_rigid *add_block(rp_physics *physics, rp_vec3 size, rp_rigid_options options) {
    rp_carving block;
    rp_carving_begin_box(&block,
                         (rp_box){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}});
    rp_rigid_shape shape = {.hull = rp_carving_view(&block)};
    options.shapes = &shape;
    options.shape_count = 1;
    options.mass = rp_convex_mass(&shape.hull, 1000);
    options.pose.rotation = rp_quat_normalize(options.pose.rotation);
    return rp_rigid_add(physics, &options);
}

static rp_rigid *add_cube(rp_physics *physics, rp_vec3 position) {
    return add_block(physics, (rp_vec3){1, 1, 1}, (rp_rigid_options){.pose.position = position});
}

static void a_body_falls_alike_at_any_tick_rate(void **state) {
    static const uint32_t rates[] = {20, 60, 128};
    for (size_t index = 0; index < 3; index++) {
        rp_rigid *cube = add_cube(*state, (rp_vec3){0, 100, 0});
        for (uint32_t tick = 0; tick < 2 * rates[index]; tick++) {
            rp_physics_step(*state, rates[index]);
        }
        assert_near(rp_rigid_velocity(cube).y, -2 * RP_GRAVITY, 0.01F);
        // A step of t seconds is ahead of the parabola by half of t times the speed.
        assert_near(rp_rigid_pose_of(cube).position.y, 100 - 2 * RP_GRAVITY, 0.17F);
        rp_rigid_remove(*state, cube);
    }
}

static void a_landing_is_reported_once_with_all_its_momentum(void **state) {
    rp_rigid *cube = add_cube(*state, (rp_vec3){0, 10, 0});
    float speed = sqrtf(2 * RP_GRAVITY * 10);
    uint32_t blows = 0;
    for (uint32_t tick = 0, count; tick < 150; tick++) {
        run(*state, 1);
        const rp_rigid_contact *contact = rp_physics_contacts(*state, &count);
        assert_true(rp_rigid_pose_of(cube).position.y > -0.01F);
        if (count > 0 && contact->speed > 1) {
            blows++;
            assert_near(contact->speed, speed, 0.3F);
            assert_near(contact->impulse, 1000 * speed, 500);
        }
    }
    assert_int_equal(blows, 1);
    assert_true(rp_vec3_length(rp_rigid_pose_of(cube).position) < 0.02F);
}

static void the_floor_carries_the_weight_of_a_stack(void **state) {
    rp_rigid *top = NULL;
    for (uint32_t index = 0; index < 5; index++) {
        top = add_cube(*state, (rp_vec3){0.05F * (float)index, (float)index, 0});
    }
    run(*state, 180);
    uint32_t count;
    const rp_rigid_contact *contacts = rp_physics_contacts(*state, &count);
    assert_int_equal(count, 5);
    assert_null(contacts[0].other);
    assert_near(contacts[0].impulse * TICK_RATE, 5000 * RP_GRAVITY, 500);
    assert_near(rp_rigid_centre(top).x, 0.2F, 0.03F);
    assert_near(rp_rigid_centre(top).y, 4.5F, 0.03F);
    assert_near(rp_rigid_centre(top).z, 0, 0.03F);
}

// A block falls over if its centre is beyond its edge: here, past atan(1 / 4), or 14 degrees.
static void a_block_topples_only_past_its_edge(void **state) {
    for (uint32_t degrees = 12; degrees <= 16; degrees += 4) {
        float angle = (float)degrees * RP_RADIANS_PER_DEGREE;
        rp_rigid_pose pose = {{0, rp_sin(angle) / 2, 0}, rp_quat_about((rp_vec3){0, 0, 1}, angle)};
        rp_rigid *block = add_block(*state, (rp_vec3){1, 4, 1}, (rp_rigid_options){.pose = pose});
        run(*state, 420);
        assert_near(rp_rigid_centre(block).y, (degrees < 14 ? 2 : 0.5F), 0.02F);
        rp_rigid_remove(*state, block);
    }
}

static void friction_stops_a_slide_where_it_should(void **state) {
    rp_rigid *slab = add_block(*state, (rp_vec3){2, 0.3F, 2},
                               (rp_rigid_options){.velocity = {6, 0, 0}, .friction = 0.5F});
    run(*state, 120);
    assert_near(rp_rigid_centre(slab).x, 6 * 6 / (2 * 0.5F * RP_GRAVITY), 0.15F);
}

static void a_push_off_centre_gives_spin(void **state) {
    rp_rigid *cube = add_cube(*state, (rp_vec3){0, 10, 0});
    rp_rigid_push(cube, (rp_vec3){1000, 0, 0}, (rp_vec3){0, 11, 0});
    assert_near(rp_rigid_velocity(cube).x, 1, 1e-4F);
    assert_near(rp_rigid_spin(cube).z, -500 / (1000 / 6.0F), 1e-3F);
}

static void classes_and_families_pass_through_each_other(void **state) {
    const rp_vec3 size = {1, 1, 1};
    add_block(*state, size, (rp_rigid_options){.collision_class = RP_CLASS_LIMB, .family = 7});
    const rp_rigid_options upper[] = {
        {.pose.position.y = 1.5F, .family = 7},
        {.pose.position.y = 1.5F, .ignored_classes = RP_CLASS_LIMB},
        {.pose.position.y = 1.5F, .ignored_classes = RP_CLASS_PIECE, .family = 8}};
    for (uint32_t index = 0; index < 3; index++) {
        rp_rigid *cube = add_block(*state, size, upper[index]);
        run(*state, 60);
        assert_near(rp_rigid_pose_of(cube).position.y, (index == 2 ? 1.0F : 0), 0.02F);
        rp_rigid_remove(*state, cube);
    }
}

static void an_overlap_from_the_start_throws_nothing(void **state) {
    rp_rigid *first = add_cube(*state, (rp_vec3){0});
    rp_rigid *second =
        add_block(*state, (rp_vec3){1, 1, 1},
                  (rp_rigid_options){.pose.position.x = 0.5F, .forgives_overlaps = true});
    run(*state, 60);
    assert_near(rp_rigid_centre(first).x, 0, 0.005F);
    assert_near(rp_rigid_centre(second).x, 0.5F, 0.005F);
}

// An arm of 5 kg and 1 m, held out along x from the top of a heavy block.
static rp_rigid *add_arm(rp_physics *physics, rp_joint_options options) {
    rp_rigid_shape shape = {.ends = {{0, 0, 0}, {1, 0, 0}}, .radius = 0.05F};
    options.parent = add_block(physics, (rp_vec3){2, 2, 2}, (rp_rigid_options){0});
    options.child = rp_rigid_add(
        physics,
        &(rp_rigid_options){.shapes = &shape,
                            .shape_count = 1,
                            .mass = rp_capsule_mass(shape.ends[0], shape.ends[1], 0.05F, 5),
                            .pose = {{0, 2, 0}, RP_NO_ROTATION},
                            .spin_drag = 2});
    options.in_parent = (rp_rigid_pose){{0, 2, 0}, RP_NO_ROTATION};
    options.in_child.rotation = RP_NO_ROTATION;
    assert_non_null(rp_joint_add(physics, &options));
    return options.child;
}

static float rise_of(const rp_rigid *arm) {
    return rp_atan2(rp_rigid_centre(arm).y - 2, rp_rigid_centre(arm).x);
}

static void an_arm_drops_to_its_limit(void **state) {
    rp_rigid *arm = add_arm(*state, (rp_joint_options){.lowest.z = -0.6F, .highest.z = 1});
    run(*state, 90);
    assert_near(rise_of(arm), -0.6F, 0.03F);
    assert_true(rp_vec3_distance(rp_rigid_pose_of(arm).position, (rp_vec3){0, 2, 0}) < 0.02F);
}

static void friction_in_a_joint_holds_an_arm_out(void **state) {
    rp_rigid *arm =
        add_arm(*state, (rp_joint_options){.lowest.z = -1, .highest.z = 1, .friction = 40});
    run(*state, 60);
    assert_near(rise_of(arm), 0, 0.1F);
}

static void a_capsule_lies_down(void **state) {
    rp_rigid_shape shape = {.ends = {{0, 0, 0}, {0.4F, 0.6F, 0}}, .radius = 0.1F};
    rp_rigid *capsule = rp_rigid_add(
        *state, &(rp_rigid_options){.shapes = &shape,
                                    .shape_count = 1,
                                    .mass = rp_capsule_mass(shape.ends[0], shape.ends[1], 0.1F, 5),
                                    .pose = {{0, 3, 0}, RP_NO_ROTATION}});
    add_block(*state, (rp_vec3){8, 1, 8}, (rp_rigid_options){0});
    run(*state, 180);
    assert_near(rp_rigid_centre(capsule).y, 1.1F, 0.02F);
}

#define PHYSICS_TEST(test) cmocka_unit_test_setup_teardown(test, make_physics, destroy_physics)

int main(void) {
    const struct CMUnitTest tests[] = {
        PHYSICS_TEST(a_body_falls_alike_at_any_tick_rate),
        PHYSICS_TEST(a_landing_is_reported_once_with_all_its_momentum),
        PHYSICS_TEST(the_floor_carries_the_weight_of_a_stack),
        PHYSICS_TEST(a_block_topples_only_past_its_edge),
        PHYSICS_TEST(friction_stops_a_slide_where_it_should),
        PHYSICS_TEST(a_push_off_centre_gives_spin),
        PHYSICS_TEST(classes_and_families_pass_through_each_other),
        PHYSICS_TEST(an_overlap_from_the_start_throws_nothing),
        PHYSICS_TEST(an_arm_drops_to_its_limit),
        PHYSICS_TEST(friction_in_a_joint_holds_an_arm_out),
        PHYSICS_TEST(a_capsule_lies_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

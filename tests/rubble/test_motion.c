#include "rubble/yard.h"

static const rp_culprit nobody = {0};

static void add_cube(test_field *field, const char *material) {
    yard_add(field, "cube", material, "{`size`: [1, 1, 1]}");
}

static float height_of(const rp_piece *piece) {
    return rp_piece_centre(piece).y;
}

TEST_ON_FIELD(a_loose_piece_falls_freely) {
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 20, 0]}");
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    field_run(field, YARD_RATE);
    assert_near(piece->velocity.y, -RP_GRAVITY, 0.01);
    assert_near(height_of(piece), 20.5 - RP_GRAVITY / 2, 0.1);
    assert_int_equal(rp_rubble_awake_count(field->world), 1);
}

TEST_ON_FIELD(a_piece_at_rest_leaves_the_physics_and_takes_its_resting_pose) {
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 2, 0]}");
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    yard_settle(field, 2);
    assert_true(piece->is_resting);
    assert_null(piece->keeper);
    assert_int_equal(rp_physics_body_count(field->world->physics), 0);
    assert_near(height_of(piece), 0.5, 0.01);
    assert_near(height_of(piece), piece->rest.place[1] / 1024.0, 1e-6);
}

TEST_ON_FIELD(a_push_off_the_centre_gives_the_spin_of_the_closed_form) {
    yard_add(field, "bar", "steel", "{`size`: [4, 0.5, 0.5]}");
    yard_start(field, "{`structure`: `bar`, `at`: [0, 20, 0], `yaw`: 90}");
    rp_piece *piece = yard_loosen(field, 0, nobody);
    const float kilograms = YARD_DENSITY;
    const float inertia = kilograms * (4 * 4 + 0.5F * 0.5F) / 12;
    rp_rubble_push(field->world, piece, (rp_vec3){1000, 0, 0}, (rp_vec3){0, 20.25F, 2});
    assert_near(piece->velocity.x, 1000 / kilograms, 1e-4);
    assert_near(piece->spin.y, 2 * 1000 / inertia, 1e-3);
    field_run(field, 1);
    rp_vec3 centre = rp_piece_centre(piece);
    rp_rubble_push(field->world, piece, (rp_vec3){1000, 0, 0}, (rp_vec3){0, centre.y, 2});
    assert_near(piece->velocity.x, 2000 / kilograms, 1e-4);
    assert_near(piece->spin.y, 4 * 1000 / inertia, 0.01);
}

static rp_vec3 own_moment(const rp_piece *piece) {
    const rp_inertia_tensor *tensor = &piece->mass.inertia;
    rp_vec3 spin = rp_direction_into(piece->spin, &piece->placement);
    rp_vec3 moment = {rp_vec3_dot((rp_vec3){tensor->xx, tensor->xy, tensor->xz}, spin),
                      rp_vec3_dot((rp_vec3){tensor->xy, tensor->yy, tensor->yz}, spin),
                      rp_vec3_dot((rp_vec3){tensor->xz, tensor->yz, tensor->zz}, spin)};
    return rp_matrix_direction(&piece->placement, moment);
}

typedef struct {
    rp_vec3 linear;
    rp_vec3 angular;
} momenta;

static momenta momenta_about(const test_field *field, rp_vec3 point) {
    momenta sum = {0};
    for (uint32_t index = 0; index < yard_piece_count(field, 0); index++) {
        const rp_piece *piece = yard_piece(field, 0, index);
        rp_vec3 linear = rp_vec3_scale(piece->velocity, piece->mass.kilograms);
        rp_vec3 orbit = rp_vec3_cross(rp_vec3_subtract(rp_piece_centre(piece), point), linear);
        sum.linear = rp_vec3_add(sum.linear, linear);
        sum.angular = rp_vec3_add(sum.angular, rp_vec3_add(orbit, own_moment(piece)));
    }
    return sum;
}

static void assert_close(rp_vec3 actual, rp_vec3 expected, float share) {
    assert_near(rp_vec3_distance(actual, expected), 0, share * rp_vec3_length(expected));
}

TEST_ON_FIELD(a_split_in_flight_conserves_momentum_and_angular_momentum) {
    yard_add(field, "hook", "steel",
             "{`size`: [1, 1, 1], `row`: {`count`: 3, `step`: [1, 0, 0]}},"
             "{`size`: [0.6, 2, 0.8], `at`: [2, 1, 0]}");
    yard_start(field, "{`structure`: `hook`, `at`: [0, 50, 0], `yaw`: 30}");
    rp_piece *piece = yard_loosen(field, 0, nobody);
    rp_rubble_push(field->world, piece, (rp_vec3){9000, 20000, -7000}, (rp_vec3){0, 51, 0.4F});
    field_run(field, 20);
    rp_vec3 centre = rp_piece_centre(piece);
    float kilograms = piece->mass.kilograms;
    momenta before = momenta_about(field, centre);
    for (uint32_t bond = 0; bond < rp_ruin_structure(field->world->ruin, 0)->bond_count; bond++) {
        yard_cut(field, (rp_break){RP_BREAK_BOND, 0, bond});
    }
    assert_int_equal(yard_piece_count(field, 0), 4);
    momenta after = momenta_about(field, centre);
    assert_close(after.linear, before.linear, 1e-4F);
    assert_close(after.angular, before.angular, 1e-3F);

    // As bodies, they go on with that: only gravity is added.
    field_run(field, 6);
    before.linear.y -= kilograms * RP_GRAVITY * 6 / YARD_RATE;
    assert_close(momenta_about(field, centre).linear, before.linear, 1e-3F);
}

TEST_ON_FIELD(a_pillar_topples_towards_the_side_that_has_lost_its_foot) {
    yard_add(
        field, "pillar", "steel",
        "{`size`: [0.6, 0.5, 1], `at`: [0.2, 0, 0]}, {`size`: [0.3, 0.5, 1], `at`: [-0.35, 0, 0]},"
        "{`size`: [1, 1, 1], `at`: [0, 0.5, 0], `row`: {`count`: 5, `step`: [0, 1, 0]}}");
    yard_start(field, "{`structure`: `pillar`}");
    yard_cut(field, (rp_break){RP_BREAK_CRUMBLE, 0, 0});
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    yard_settle(field, 8);
    assert_true(rp_piece_centre(piece).x > 2);
    assert_near(height_of(piece), 0.5, 0.03);
}

TEST_ON_FIELD(a_hard_landing_breaks_a_piece_and_a_soft_one_does_not) {
    yard_add(field, "beam", "stone", "{`size`: [1, 1, 1], `row`: {`count`: 6, `step`: [1, 0, 0]}}");
    yard_start(field, "{`structure`: `beam`, `at`: [0, 0.2, 0]},"
                      "{`structure`: `beam`, `at`: [0, 4, 20]}");
    yard_loosen(field, 0, nobody);
    yard_loosen(field, 1, nobody);
    yard_settle(field, 8);
    assert_int_equal(yard_piece(field, 0, 0)->part_count, 6);
    assert_true(yard_piece_count(field, 1) > 1);
}

TEST_ON_FIELD(a_heavy_piece_goes_through_glass_hardly_slowed) {
    add_cube(field, "steel");
    yard_add(field, "skylight", "glass", "{`size`: [3, 0.02, 3]}");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 20, 0]},"
                      "{`structure`: `skylight`, `at`: [0, 17, 0]}");
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    field_run(field, YARD_RATE * 3 / 2);
    assert_true(rp_part_is_broken(field->world->ruin->wrecks[1], 0));
    assert_near(piece->velocity.y, -1.5 * RP_GRAVITY, 0.5);
}

TEST_ON_FIELD(a_ring_is_hollow_to_other_pieces) {
    yard_add(field, "ring", "steel",
             "{`kind`: `arc`, `radius`: 3, `thickness`: 0.5, `height`: 1, `ring`: {`count`: 16}}");
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `ring`, `at`: [0, 3, 0]}, {`structure`: `cube`}");
    const rp_piece *ring = yard_loosen(field, 0, nobody);
    yard_settle(field, 4);
    assert_near(height_of(ring), 0.5, 0.02);
}

TEST_ON_FIELD(a_wheel_does_not_roll_for_long) {
    yard_add(field, "wheel", "steel",
             "{`kind`: `pillar`, `radius`: 2, `height`: 3, `sides`: 40, `tilt`: [90, 0]}");
    yard_start(field, "{`structure`: `wheel`, `at`: [0, 2.05, 0]}");
    rp_piece *wheel = yard_loosen(field, 0, nobody);
    rp_rubble_push(field->world, wheel, (rp_vec3){6 * wheel->mass.kilograms, 0, 0},
                   rp_piece_centre(wheel));
    yard_settle(field, 10);
    assert_true(rp_piece_centre(wheel).x > 6);
}

static void stack_two_cubes(test_field *field) {
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 0.1, 0]},"
                      "{`structure`: `cube`, `at`: [0, 1.5, 0]},"
                      "{`structure`: `cube`, `at`: [1.05, 0.1, 0]}");
    for (uint32_t site = 0; site < 3; site++) {
        yard_loosen(field, site, nobody);
    }
    yard_settle(field, 3);
    assert_near(height_of(yard_piece(field, 1, 0)), 1.5, 0.02);
}

TEST_ON_FIELD(what_lay_on_a_piece_falls_when_that_is_gone_and_what_lay_beside_it_stays) {
    stack_two_cubes(field);
    const rp_piece *beside = yard_piece(field, 2, 0);
    rp_resting_pose rest = beside->rest;
    yard_cut(field, (rp_break){RP_BREAK_CRUMBLE, 0, 0});
    for (uint32_t tick = 0; tick < 2 * YARD_RATE; tick++) {
        field_run(field, 1);
        assert_true(beside->is_resting);
    }
    assert_near(height_of(yard_piece(field, 1, 0)), 0.5, 0.02);
    assert_memory_equal(&beside->rest, &rest, sizeof rest);
    assert_true(rp_rubble_is_idle(field->world));
}

TEST_ON_FIELD(what_lay_on_a_piece_falls_when_that_is_knocked_away) {
    stack_two_cubes(field);
    rp_piece *lower = yard_piece(field, 0, 0);
    rp_rubble_push(field->world, lower, (rp_vec3){-10 * YARD_DENSITY, 0, 0},
                   rp_piece_centre(lower));
    yard_settle(field, 6);
    assert_near(height_of(yard_piece(field, 1, 0)), 0.5, 0.02);
}

TEST_ON_FIELD(a_weak_push_leaves_a_piece_at_rest_and_a_strong_one_slides_it_as_friction_allows) {
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 0.05, 0]}");
    rp_piece *piece = yard_loosen(field, 0, nobody);
    yard_settle(field, 2);
    assert_false(rp_rubble_push(field->world, piece, (rp_vec3){100, 0, 0}, rp_piece_centre(piece)));
    assert_true(piece->is_resting);
    assert_true(rp_rubble_push(field->world, piece, (rp_vec3){4 * YARD_DENSITY, 0, 0},
                               rp_piece_centre(piece)));
    yard_settle(field, 3);
    assert_near(rp_piece_centre(piece).x, 4 * 4 / (2 * 0.7 * RP_GRAVITY), 0.1);
}

TEST_ON_FIELD(a_resting_piece_that_is_hit_takes_its_share_of_the_momentum_and_the_blame) {
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 0.05, 0]},"
                      "{`structure`: `cube`, `at`: [1.1, 0.05, 0]}");
    rp_piece *first = yard_loosen(field, 0, (rp_culprit){.body = 7, .pilot = 3});
    const rp_piece *second = yard_loosen(field, 1, nobody);
    yard_settle(field, 2);
    rp_rubble_push(field->world, first, (rp_vec3){8 * YARD_DENSITY, 0, 0}, rp_piece_centre(first));
    field_run(field, 2);
    double shared_speed = (8 - 0.7 * RP_GRAVITY * 2 / YARD_RATE) / 2;
    assert_near(first->velocity.x, shared_speed, 0.25);
    assert_near(second->velocity.x, shared_speed, 0.25);
    assert_int_equal(rp_breaking_piece_culprit(field->world, second).pilot, 3);
}

TEST_ON_FIELD(chipping_a_resting_piece_does_not_wake_what_is_left) {
    yard_add(field, "beam", "steel", "{`size`: [1, 1, 1], `row`: {`count`: 5, `step`: [1, 0, 0]}}");
    yard_start(field, "{`structure`: `beam`, `at`: [0, 0.1, 0]}");
    yard_loosen(field, 0, nobody);
    yard_settle(field, 2);
    yard_cut(field, (rp_break){RP_BREAK_CRUMBLE, 0, 2});
    for (uint32_t tick = 0; tick < YARD_RATE; tick++) {
        field_run(field, 1);
        assert_true(yard_piece(field, 0, 0)->is_resting && yard_piece(field, 0, 1)->is_resting);
    }
}

TEST_ON_FIELD(small_pieces_and_those_that_leave_the_level_turn_to_debris) {
    add_cube(field, "steel");
    yard_add(field, "chip", "steel", "{`size`: [0.15, 0.15, 0.15]}");
    yard_start(field, "{`structure`: `chip`, `at`: [0, 2, 0]},"
                      "{`structure`: `cube`, `at`: [120, 0, 0]}");
    yard_loosen(field, 0, nobody);
    yard_loosen(field, 1, nobody);
    field_run(field, 1);
    assert_int_equal(yard_piece_count(field, 0), 0);
    assert_int_equal(yard_piece_count(field, 1), 1);
    yard_settle(field, 10);
    assert_int_equal(yard_piece_count(field, 1), 0);
}

TEST_ON_FIELD(with_too_many_pieces_the_heaviest_move_and_the_rest_turn_to_debris) {
    yard_add(field, "hail", "steel",
             "{`kind`: `group`, `row`: {`count`: 20, `step`: [0, 0, 1]}, `parts`: ["
             "{`size`: [0.3, 0.3, 0.3], `row`: {`count`: 20, `step`: [1, 0, 0]}}]}");
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `hail`, `at`: [0, 30, 0]},"
                      "{`structure`: `cube`, `at`: [-5, 30, 0]}");
    yard_loosen(field, 0, nobody);
    field_run(field, 10);
    assert_int_equal(rp_rubble_awake_count(field->world), RP_MAX_MOVING_HULLS);
    assert_int_equal(yard_piece_count(field, 0), RP_MAX_MOVING_HULLS);
    const rp_piece *cube = yard_loosen(field, 1, nobody);
    field_run(field, 1);
    assert_true(cube->velocity.y < 0);
    assert_int_equal(rp_rubble_awake_count(field->world), RP_MAX_MOVING_HULLS);
}

TEST_ON_FIELD(a_new_match_takes_every_body_away) {
    add_cube(field, "steel");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 20, 0]}");
    yard_loosen(field, 0, nobody);
    field_run(field, 5);
    rp_world_begin_match(field->world);
    assert_int_equal(rp_physics_body_count(field->world->physics), 0);
    assert_true(rp_rubble_is_idle(field->world));
}

TEST_ON_FIELD(a_piece_rebounds_to_the_square_of_its_bounce_and_still_comes_to_rest) {
    add_cube(field, "rubber");
    yard_start(field, "{`structure`: `cube`, `at`: [3, 5, 20]}");
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    field_run(field, YARD_RATE * 5 / 4);
    float highest = 0;
    for (uint32_t tick = 0; tick < YARD_RATE; tick++) {
        field_run(field, 1);
        highest = rp_max(highest, height_of(piece));
    }
    assert_near(highest - 0.5, 5 * 0.6 * 0.6, 0.15);
    yard_settle(field, 6);
}

TEST_ON_FIELD(a_piece_without_friction_slides_on) {
    add_cube(field, "ice");
    yard_start(field, "{`structure`: `cube`}");
    rp_piece *piece = yard_loosen(field, 0, nobody);
    rp_rubble_push(field->world, piece, (rp_vec3){3 * YARD_DENSITY, 0, 0}, rp_piece_centre(piece));
    field_run(field, YARD_RATE);
    assert_near(piece->velocity.x, 3, 0.05);
}

// The large slab is slower to come to rest than the cube's trial is to end.
TEST_ON_FIELD(a_piece_whose_trial_ended_on_a_moving_one_falls_when_that_leaves) {
    add_cube(field, "steel");
    yard_add(field, "slab", "ice", "{`size`: [8, 1, 8]}");
    yard_start(field, "{`structure`: `cube`, `at`: [0, 1.1, 0]}, {`structure`: `slab`}");
    const rp_piece *cube = yard_loosen(field, 0, nobody);
    yard_settle(field, 3);
    rp_piece *slab = yard_loosen(field, 1, nobody);
    field_run(field, YARD_RATE * 7 / 10);
    assert_true(cube->keeper == NULL && !slab->is_resting);
    rp_rubble_push(field->world, slab, (rp_vec3){10 * slab->mass.kilograms, 0, 0},
                   rp_piece_centre(slab));
    field_run(field, 3 * YARD_RATE);
    assert_near(height_of(cube), 0.5, 0.25);
}

// The bar lies in the jaws of the clamp, and the clamp's upper jaw on the bar.
TEST_ON_FIELD(two_resting_pieces_do_not_hold_each_other_up) {
    yard_add(field, "clamp", "steel",
             "{`size`: [4, 0.5, 4], `row`: {`count`: 2, `step`: [0, 1.5, 0]}},"
             "{`size`: [0.2, 1, 0.2], `at`: [1.9, 0.5, 0], `ring`: {`count`: 2}}");
    yard_add(field, "bar", "steel", "{`size`: [3, 0.99, 3]}");
    yard_start(
        field,
        "{`structure`: `clamp`, `at`: [0, 5, 0]}, {`structure`: `bar`, `at`: [0, 5.505, 0]}");
    const rp_piece *bar = yard_loosen(field, 1, nobody);
    yard_settle(field, 3);
    rp_piece *clamp = yard_loosen(field, 0, nobody);
    yard_settle(field, 10);
    assert_near(height_of(clamp), 1, 0.1);
    assert_near(height_of(bar), 1, 0.1);
}

TEST_ON_FIELD(a_piece_of_fifty_thousand_tonnes_rests_on_the_floor) {
    yard_add(field, "block", "steel", "{`size`: [30, 30, 30]}");
    yard_start(field, "{`structure`: `block`, `at`: [0, 1, 0]}");
    const rp_piece *piece = yard_loosen(field, 0, nobody);
    yard_settle(field, 6);
    assert_near(height_of(piece), 15, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_loose_piece_falls_freely),
        FIELD_TEST(a_piece_at_rest_leaves_the_physics_and_takes_its_resting_pose),
        FIELD_TEST(a_push_off_the_centre_gives_the_spin_of_the_closed_form),
        FIELD_TEST(a_split_in_flight_conserves_momentum_and_angular_momentum),
        FIELD_TEST(a_pillar_topples_towards_the_side_that_has_lost_its_foot),
        FIELD_TEST(a_hard_landing_breaks_a_piece_and_a_soft_one_does_not),
        FIELD_TEST(a_heavy_piece_goes_through_glass_hardly_slowed),
        FIELD_TEST(a_ring_is_hollow_to_other_pieces),
        FIELD_TEST(a_wheel_does_not_roll_for_long),
        FIELD_TEST(what_lay_on_a_piece_falls_when_that_is_gone_and_what_lay_beside_it_stays),
        FIELD_TEST(what_lay_on_a_piece_falls_when_that_is_knocked_away),
        FIELD_TEST(
            a_weak_push_leaves_a_piece_at_rest_and_a_strong_one_slides_it_as_friction_allows),
        FIELD_TEST(a_resting_piece_that_is_hit_takes_its_share_of_the_momentum_and_the_blame),
        FIELD_TEST(chipping_a_resting_piece_does_not_wake_what_is_left),
        FIELD_TEST(small_pieces_and_those_that_leave_the_level_turn_to_debris),
        FIELD_TEST(with_too_many_pieces_the_heaviest_move_and_the_rest_turn_to_debris),
        FIELD_TEST(a_new_match_takes_every_body_away),
        FIELD_TEST(a_piece_rebounds_to_the_square_of_its_bounce_and_still_comes_to_rest),
        FIELD_TEST(a_piece_without_friction_slides_on),
        FIELD_TEST(a_piece_whose_trial_ended_on_a_moving_one_falls_when_that_leaves),
        FIELD_TEST(two_resting_pieces_do_not_hold_each_other_up),
        FIELD_TEST(a_piece_of_fifty_thousand_tonnes_rests_on_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/hash.h"
#include "ruin/plot.h"

static rp_mass mass_of(const rp_carving *carving, float density) {
    rp_convex convex = rp_carving_view(carving);
    return rp_convex_mass(&convex, density);
}

static void assert_is_cuboid(const rp_mass *mass, double density, rp_vec3 size, rp_vec3 centre) {
    double x = size.x;
    double y = size.y;
    double z = size.z;
    double kilograms = density * x * y * z;
    double tolerance = kilograms * 1e-4;
    assert_near(mass->kilograms, kilograms, tolerance);
    assert_near(rp_vec3_distance(mass->centre, centre), 0, 1e-4);
    assert_near(mass->inertia.xx, kilograms * (y * y + z * z) / 12, tolerance);
    assert_near(mass->inertia.yy, kilograms * (x * x + z * z) / 12, tolerance);
    assert_near(mass->inertia.zz, kilograms * (x * x + y * y) / 12, tolerance);
    assert_near(fabsf(mass->inertia.xy) + fabsf(mass->inertia.xz) + fabsf(mass->inertia.yz), 0,
                tolerance);
}

TEST(a_cuboid_far_from_the_origin_has_its_closed_form) {
    rp_carving carving;
    rp_carving_begin_box(&carving, (rp_box){{500, 20, -300}, {501, 22, -297}});
    rp_mass mass = mass_of(&carving, 700);
    assert_is_cuboid(&mass, 700, (rp_vec3){1, 2, 3}, (rp_vec3){500.5F, 21, -298.5F});
}

// About its centre, the corner of a unit cube has 3 m / 40 on the diagonal and m / 80 off it.
TEST(a_tetrahedron_has_its_closed_form) {
    rp_carving carving;
    rp_carving_begin_box(&carving, (rp_box){{0, 0, 0}, {1, 1, 1}});
    rp_vec3 normal = rp_vec3_normalize((rp_vec3){1, 1, 1});
    assert_true(rp_carving_cut(&carving, (rp_plane){normal, normal.x}, true));
    assert_int_equal(carving.face_count, 4);
    rp_mass mass = mass_of(&carving, 6);
    assert_near(mass.kilograms, 1, 1e-5);
    assert_near(rp_vec3_distance(mass.centre, (rp_vec3){0.25F, 0.25F, 0.25F}), 0, 1e-5);
    assert_near(mass.inertia.yy, 3.0 / 40, 1e-5);
    assert_near(mass.inertia.xz, 1.0 / 80, 1e-5);
}

static rp_vec3 random_offset(uint32_t *seed) {
    float x = rp_random_fraction(seed) - 0.5F;
    float y = rp_random_fraction(seed) - 0.5F;
    return (rp_vec3){x, y, rp_random_fraction(seed) - 0.5F};
}

static rp_mass mass_of_shards(const rp_carving *whole, uint32_t cuts, uint32_t seed) {
    if (cuts == 0 || whole->face_count == 0) {
        return mass_of(whole, 700);
    }
    rp_vec3 normal = rp_vec3_normalize(random_offset(&seed));
    float distance = rp_vec3_dot(normal, random_offset(&seed));
    rp_carving halves[2] = {*whole, *whole};
    assert_true(rp_carving_cut(&halves[0], (rp_plane){normal, distance}, true));
    assert_true(rp_carving_cut(&halves[1], (rp_plane){rp_vec3_scale(normal, -1), -distance}, true));
    rp_mass first = mass_of_shards(&halves[0], cuts - 1, rp_hash_pair(seed, 1));
    rp_mass second = mass_of_shards(&halves[1], cuts - 1, rp_hash_pair(seed, 2));
    return rp_mass_join(&first, &second);
}

TEST(the_shards_of_a_cuboid_add_up_to_it) {
    rp_carving carving;
    rp_carving_begin_box(&carving, (rp_box){{-0.5F, -1, -1.5F}, {0.5F, 1, 1.5F}});
    for (uint32_t seed = 1; seed <= 100; seed++) {
        rp_mass mass = mass_of_shards(&carving, 7, seed);
        assert_is_cuboid(&mass, 700, (rp_vec3){1, 2, 3}, (rp_vec3){0});
    }
}

static rp_ruin *open_loose(const char *parts) {
    rp_arena arena = {0};
    rp_ruin *ruin = plot_open(
        rp_arena_format(&arena, "{`material`: `stone`, `anchored`: false, `parts`: [%s]}", parts),
        "`at`: [3, 5, 7], `yaw`: 30");
    rp_arena_release(&arena);
    const rp_structure *structure = rp_ruin_structure(ruin, 0);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (structure->bonds[bond].leaves[1] == RP_NO_PART) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, 0, bond});
        }
    }
    rp_ruin_sort_out(ruin);
    assert_int_equal(ruin->piece_count, 1);
    return ruin;
}

static rp_ruin *open_loose_slab(void) {
    return open_loose("{`size`: [4, 1, 2], `split`: [[4, 1, 1], [1, 2, 2]]}");
}

static rp_mass mass_of_piece(const char *parts) {
    rp_ruin *ruin = open_loose(parts);
    rp_mass mass = rp_ruin_piece_of(ruin, 0, rp_first_leaf(rp_ruin_structure(ruin, 0), 0))->mass;
    plot_close(ruin);
    return mass;
}

// A regular hexagon of side 1 has the area 3 sqrt(3) / 2, and 5 m / 12 about its axis.
TEST(a_hexagonal_pillar_of_cells_has_its_closed_form) {
    rp_mass mass = mass_of_piece(
        "{`kind`: `pillar`, `radius`: 1, `height`: 3, `sides`: 6, `split`: [{`cells`: 9}]}");
    assert_near(mass.kilograms, STONE_DENSITY * 3 * 1.5 * sqrt(3), 0.5);
    assert_near(rp_vec3_distance(mass.centre, (rp_vec3){0, 1.5F, 0}), 0, 1e-4);
    assert_near(mass.inertia.yy / mass.kilograms, 5.0 / 12, 1e-4);
    assert_near(mass.inertia.xx / mass.kilograms, 5.0 / 24 + 9.0 / 12, 1e-4);
}

// With side a and height h: m a a / 10 about its axis, and m (a a / 20 + 3 h h / 80) across it.
TEST(a_square_pyramid_has_its_closed_form) {
    rp_mass mass =
        mass_of_piece("{`kind`: `pillar`, `radius`: 1, `top_radius`: 0, `height`: 4, `sides`: 4}");
    assert_near(mass.kilograms, STONE_DENSITY * 2 * 4 / 3, 0.5);
    assert_near(rp_vec3_distance(mass.centre, (rp_vec3){0, 1, 0}), 0, 1e-4);
    assert_near(mass.inertia.yy / mass.kilograms, 2.0 / 10, 1e-4);
    assert_near(mass.inertia.zz / mass.kilograms, 2.0 / 20 + 3.0 * 16 / 80, 1e-4);
}

// Two cubes, apart by (0.5, 1, 0). About their common centre, the parallel axes add the reduced
// mass times the square of that.
TEST(a_piece_of_two_materials_follows_the_parallel_axes) {
    rp_mass mass = mass_of_piece(
        "{`size`: [1, 1, 1]}, {`size`: [1, 1, 1], `at`: [0.5, 1, 0], `material`: `wood`}");
    double kilograms = STONE_DENSITY + WOOD_DENSITY;
    double reduced = STONE_DENSITY * WOOD_DENSITY / kilograms;
    assert_near(mass.kilograms, kilograms, 0.01);
    assert_near(rp_vec3_distance(mass.centre, (rp_vec3){0.1F, 0.7F, 0}), 0, 1e-5);
    assert_near(mass.inertia.xx, kilograms / 6 + reduced, 0.01);
    assert_near(mass.inertia.yy, kilograms / 6 + reduced * 0.25, 0.01);
    assert_near(mass.inertia.zz, kilograms / 6 + reduced * 1.25, 0.01);
    assert_near(mass.inertia.xy, -reduced * 0.5, 0.01);
    assert_near(fabsf(mass.inertia.xz) + fabsf(mass.inertia.yz), 0, 0.01);
}

TEST(a_piece_weighs_what_its_parts_do) {
    rp_ruin *ruin = open_loose_slab();
    const rp_piece *piece = rp_ruin_piece_of(ruin, 0, 0);
    assert_is_cuboid(&piece->mass, STONE_DENSITY, (rp_vec3){4, 1, 2}, (rp_vec3){0, 0.5F, 0});
    assert_near(rp_vec3_distance(rp_piece_centre(piece), (rp_vec3){3, 5.5F, 7}), 0, 1e-5);
    plot_close(ruin);
}

typedef struct {
    rp_vec3 linear;
    rp_vec3 angular; // about the world's origin
} momentum;

static momentum momentum_of(const rp_wreck *wreck) {
    momentum sum = {0};
    for (uint32_t index = 0; index < wreck->pieces.count; index++) {
        const rp_piece *piece = wreck->pieces.items[index];
        const rp_inertia_tensor *inertia = &piece->mass.inertia;
        rp_matrix tensor = {.x = {inertia->xx, inertia->xy, inertia->xz},
                            .y = {inertia->xy, inertia->yy, inertia->yz},
                            .z = {inertia->xz, inertia->yz, inertia->zz}};
        rp_vec3 own =
            rp_matrix_direction(&tensor, rp_direction_into(piece->spin, &piece->placement));
        rp_vec3 linear = rp_vec3_scale(piece->velocity, piece->mass.kilograms);
        sum.linear = rp_vec3_add(sum.linear, linear);
        sum.angular = rp_vec3_add(sum.angular, rp_matrix_direction(&piece->placement, own));
        sum.angular = rp_vec3_add(sum.angular, rp_vec3_cross(rp_piece_centre(piece), linear));
    }
    return sum;
}

TEST(splitting_keeps_linear_and_angular_momentum) {
    rp_ruin *ruin = open_loose_slab();
    rp_piece *piece = rp_ruin_piece_of(ruin, 0, 0);
    rp_piece_move(ruin, piece, (rp_rigid_pose){{1, 2, 3}, rp_quat_from_vector((rp_vec3){1, 2, 0})});
    piece->velocity = (rp_vec3){2, -3, 1};
    piece->spin = (rp_vec3){1, 4, -2};
    momentum before = momentum_of(ruin->wrecks[0]);
    for (uint32_t bond = 0; bond < rp_ruin_structure(ruin, 0)->bond_count; bond++) {
        rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, 0, bond});
        rp_ruin_sort_out(ruin);
        momentum after = momentum_of(ruin->wrecks[0]);
        assert_near(rp_vec3_distance(after.linear, before.linear), 0,
                    1e-5 * rp_vec3_length(before.linear));
        assert_near(rp_vec3_distance(after.angular, before.angular), 0,
                    1e-5 * rp_vec3_length(before.angular));
    }
    assert_int_equal(ruin->piece_count, 16);
    plot_close(ruin);
}

TEST(coming_to_rest_moves_a_piece_by_about_a_millimetre) {
    rp_ruin *ruin = open_loose_slab();
    rp_piece *piece = rp_ruin_piece_of(ruin, 0, 0);
    uint32_t seed = 5;
    for (int trial = 0; trial < 1000; trial++) {
        rp_quat turn = rp_quat_from_vector(rp_vec3_scale(random_offset(&seed), 7));
        rp_piece_move(ruin, piece, (rp_rigid_pose){rp_vec3_scale(random_offset(&seed), 99), turn});
        rp_vec3 corner = rp_matrix_point(&piece->placement, piece->own_box.highest);
        rp_piece_rest(ruin, piece, rp_piece_resting_pose(ruin, piece));
        rp_vec3 rested = rp_matrix_point(&piece->placement, piece->own_box.highest);
        assert_near(rp_vec3_distance(corner, rested), 0, 0.0015);
    }
    plot_close(ruin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cuboid_far_from_the_origin_has_its_closed_form),
        cmocka_unit_test(a_tetrahedron_has_its_closed_form),
        cmocka_unit_test(the_shards_of_a_cuboid_add_up_to_it),
        cmocka_unit_test(a_hexagonal_pillar_of_cells_has_its_closed_form),
        cmocka_unit_test(a_square_pyramid_has_its_closed_form),
        cmocka_unit_test(a_piece_of_two_materials_follows_the_parallel_axes),
        cmocka_unit_test(a_piece_weighs_what_its_parts_do),
        cmocka_unit_test(splitting_keeps_linear_and_angular_momentum),
        cmocka_unit_test(coming_to_rest_moves_a_piece_by_about_a_millimetre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

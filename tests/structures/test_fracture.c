// Runs `riposte fracture` on meshes of known volume and area, and measures what a game then loads.
#include "structures/mesh.h"
#include "structures/survey.h"

static const char *fracture(yard *self, const char *options) {
    return workspace_run(
        self->space, 0,
        rp_arena_format(&self->space->arena, "riposte fracture thing.glb --force %s", options));
}

static survey assert_conserved(yard *self, double volume, double area) {
    survey found = survey_of(yard_load(self));
    assert_near(found.leaves.volume, volume, 1e-4 * volume);
    assert_near(found.leaves.outer_area, area, 1e-4 * area);
    assert_near(found.kilograms, STONE_DENSITY * volume, 1e-4 * STONE_DENSITY * volume);
    assert_true(found.leaf_count > 20);
    assert_int_equal(found.resting_count, 0);
    return found;
}

static void assert_conserved_by_seeds(yard *self, double volume, double area) {
    for (int seed = 0; seed < 3; seed++) {
        const char *output =
            fracture(self, rp_arena_format(&self->space->arena, "--seed %d", seed));
        assert_null(strstr(output, "turned"));
        assert_null(strstr(output, "open"));
        assert_conserved(self, volume, area);
    }
}

static mesh cuboid(void) {
    return mesh_of_box((rp_vec3){-1, -3, 0}, (rp_vec3){1, 0, 1});
}

// Each crack is a face of two leaves, and the bond between them.
TEST(a_cuboid_needs_no_options_and_its_bonds_are_its_cracks) {
    yard *self = *state;
    mesh_write(cuboid(), self);
    assert_null(strstr(workspace_run(self->space, 0, "riposte fracture thing.glb"), "warning"));
    survey found = assert_conserved(self, 6, 22);
    assert_int_equal(found.root_count, 8);
    assert_int_equal(found.depth, 2);
    assert_near(found.bond_area, found.leaves.inner_area / 2, 0.002 * found.bond_area);
    assert_near(found.anchor_area, 2, 1e-3);
    const rp_structure *thing = yard_load(self);
    assert_at(thing->box.lowest, -1, 0, 0);
    assert_at(thing->box.highest, 1, 3, 1);
}

TEST(an_arch_keeps_its_volume_and_its_opening) {
    yard *self = *state;
    mesh_write(mesh_of_blocks("#..#/#..#/#..#/####"), self);
    assert_conserved_by_seeds(self, 10, 42);
    fracture(self, "--cells 32 --depth 1");
    assert_near(survey_of(yard_load(self)).anchor_area, 2, 0.01);
}

TEST(a_closed_cavity_stays_empty) {
    mesh_write(mesh_of_blocks("### ### ###/### #.# ###/### ### ###"), *state);
    assert_conserved_by_seeds(*state, 26, 54 + 6);
}

// Most cells take in several teeth, which must not become one part.
TEST(a_comb_keeps_its_volume) {
    mesh_write(mesh_of_blocks("#######/#.#.#.#/#.#.#.#/#.#.#.#"), *state);
    assert_conserved_by_seeds(*state, 19, 6 * 19 - 2 * 18);
}

// Pappus: the section, and its outline, are carried along a polygon through their centre.
TEST(a_ring_without_a_flat_base_keeps_its_volume_and_is_anchored) {
    yard *self = *state;
    mesh_write(mesh_of_ring(2, 0.5F), self);
    double half_turn = RP_PI / 24;
    double path = 48 * 2 * sin(half_turn);
    double half_width = 0.5 * cos(half_turn);
    assert_conserved_by_seeds(self, path * 2 * half_width * 0.5, path * 4 * hypot(half_width, 0.5));
    assert_null(strstr(workspace_run(self->space, 0, "riposte check ."), "floating"));
}

TEST(cells_and_depth_set_the_nesting) {
    yard *self = *state;
    mesh_write(cuboid(), self);
    fracture(self, "--cells 3 --depth 4");
    survey found = assert_conserved(self, 6, 22);
    assert_int_equal(found.root_count, 3);
    assert_int_equal(found.depth, 4);
    fracture(self, "--cells 40 --depth 1");
    assert_int_equal(assert_conserved(self, 6, 22).leaf_count, 40);
}

static bool is_on_side(const rp_part_triangle *triangle, rp_box box) {
    rp_box own = rp_box_around(triangle->corners);
    return !rp_boxes_meet(own, rp_box_grow(box, -1e-4F));
}

TEST(inner_faces_are_inside_and_darker_and_every_normal_points_out) {
    yard *self = *state;
    mesh_write(cuboid(), self);
    fracture(self, "");
    const rp_structure *thing = yard_load(self);
    for (const rp_part *part = thing->parts; part < thing->parts + thing->part_count; part++) {
        assert_true(survey_part(part).inner_area > 0);
        for (uint32_t index = 0; index < part->look->triangle_count; index++) {
            const rp_part_triangle *triangle = &part->look->triangles[index];
            rp_vec3 outwards = rp_vec3_subtract(triangle->corners[0], part->mass.centre);
            assert_true(rp_vec3_dot(triangle->normals[0], outwards) > 0);
            if (triangle->is_inner) {
                assert_in_range(triangle->colours[0], 0x400000, 0xe00000);
            } else {
                assert_int_equal(triangle->colours[0], 0xff0000);
                assert_true(is_on_side(triangle, thing->box));
            }
        }
    }
}

TEST(scale_material_and_anchors_reach_the_structure) {
    yard *self = *state;
    mesh_write(cuboid(), self);
    fracture(self, "--scale 0.5 --material wood --anchors -x,+y");
    survey found = survey_of(yard_load(self));
    assert_near(found.kilograms, WOOD_DENSITY * 6 / 8, 0.1);
    assert_near(found.anchor_area, (3 + 2) / 4.0, 1e-3);
    assert_null(strstr(fracture(self, "--anchors none"), "warning"));
    assert_true(yard_load(self)->is_prop);
}

TEST(the_same_seed_gives_the_same_bytes_and_another_does_not) {
    yard *self = *state;
    mesh_write(mesh_of_ring(2, 0.5F), self);
    fracture(self, "--seed 7 --name first");
    fracture(self, "--seed 7 --name again");
    fracture(self, "--seed 8 --name other");
    workspace_run(self->space, 0, "cmp models/first_parts.glb models/again_parts.glb");
    workspace_run(self->space, 1, "cmp models/first_parts.glb models/other_parts.glb");
}

TEST(a_hole_is_closed) {
    mesh shape = cuboid();
    shape.count -= 6;
    mesh_write(shape, *state);
    assert_contains(fracture(*state, ""), "warning: the mesh is open: closed 1 hole, one at [");
    assert_conserved(*state, 6, 22);
}

TEST(a_mesh_that_is_inside_out_is_turned) {
    mesh shape = cuboid();
    for (uint32_t triangle = 0; triangle < 12; triangle++) {
        mesh_turn(&shape, triangle);
    }
    mesh_write(shape, *state);
    assert_contains(fracture(*state, ""), "turned 1 of its 1 surfaces, which faced inwards");
    assert_conserved(*state, 6, 22);
}

TEST(stray_and_doubled_triangles_are_mended) {
    mesh shape = cuboid();
    mesh_turn(&shape, 0);
    mesh_turn(&shape, 7);
    for (uint32_t corner = 0; corner < 3; corner++) {
        rp_vec3 copy = shape.items[12 + (corner + 1) % 3];
        *RP_LIST_PUSH(shape) = copy;
    }
    mesh_write(shape, *state);
    const char *output = fracture(*state, "");
    assert_contains(output, "left out 1 of its 13 triangles, which repeat others");
    assert_contains(output, "turned 2 of its 13 triangles, which faced against their neighbours");
    assert_null(strstr(output, "open"));
    assert_conserved(*state, 6, 22);
}

TEST(a_sheet_beside_a_solid_is_left_out) {
    mesh shape = cuboid();
    mesh_add_quad(&shape, (rp_vec3[]){{2, 0, 0}, {3, 0, 0}, {3, -1, 0}, {2, -1, 0}});
    mesh_write(shape, *state);
    assert_contains(fracture(*state, ""), "left out 1 of its 2 surfaces, which have no thickness");
    assert_conserved(*state, 6, 22);
}

TEST(a_piece_in_the_air_is_warned_of) {
    yard *self = *state;
    mesh_write(mesh_of_blocks("#/./#"), self);
    assert_contains(fracture(self, ""), "no bonds lead to an anchor from 1 group of parts, one at");
    assert_int_equal(survey_of(yard_load(self)).resting_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_cuboid_needs_no_options_and_its_bonds_are_its_cracks),
        YARD_TEST(an_arch_keeps_its_volume_and_its_opening),
        YARD_TEST(a_closed_cavity_stays_empty),
        YARD_TEST(a_comb_keeps_its_volume),
        YARD_TEST(a_ring_without_a_flat_base_keeps_its_volume_and_is_anchored),
        YARD_TEST(cells_and_depth_set_the_nesting),
        YARD_TEST(inner_faces_are_inside_and_darker_and_every_normal_points_out),
        YARD_TEST(scale_material_and_anchors_reach_the_structure),
        YARD_TEST(the_same_seed_gives_the_same_bytes_and_another_does_not),
        YARD_TEST(a_hole_is_closed),
        YARD_TEST(a_mesh_that_is_inside_out_is_turned),
        YARD_TEST(stray_and_doubled_triangles_are_mended),
        YARD_TEST(a_sheet_beside_a_solid_is_left_out),
        YARD_TEST(a_piece_in_the_air_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

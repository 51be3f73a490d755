// glTF files that were split elsewhere. Mesh 0 is a unit cube from the origin, mesh 1 three such
// in an L, mesh 2 a sheet, and mesh 3 a cube whose +z face is an inner one.
#include "structures/mesh.h"
#include "structures/survey.h"

#define MODEL_PART "`kind`: `model`, `model`: `models/split.glb`"
#define WHOLE_MODEL "`parts`: [{" MODEL_PART "}]"

static void write_model(yard *self, const char *roots, const char *nodes) {
    mesh open_cube = mesh_of_blocks("#");
    mesh lid = {0};
    open_cube.count -= 6;
    mesh_add_quad(&lid, (rp_vec3[]){{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}});
    mesh_add_to(mesh_of_blocks("#"), self->model);
    mesh_add_to(mesh_of_blocks("##/#."), self->model);
    mesh_add_to(lid, self->model);
    mesh_add_to(open_cube, self->model);
    yard_write_model(self, "models/split.glb",
                     rp_arena_format(&self->space->arena,
                                     "`materials`: [{`extras`: {`inner`: true}}], `meshes`: ["
                                     "{`primitives`: [{`attributes`: {`POSITION`: 0}}]},"
                                     "{`primitives`: [{`attributes`: {`POSITION`: 1}}]},"
                                     "{`primitives`: [{`attributes`: {`POSITION`: 2}}]},"
                                     "{`primitives`: [{`attributes`: {`POSITION`: 3}},"
                                     " {`attributes`: {`POSITION`: 2}, `material`: 0}]}],"
                                     "`scenes`: [{`nodes`: [%s]}], `nodes`: [%s]",
                                     roots, nodes));
}

// A node without a mesh, which is no part, stands between the L and two of its cubes.
TEST(nodes_nest_as_parts_and_are_bonded_where_they_touch) {
    yard *self = *state;
    write_model(self, "0",
                "{`mesh`: 1, `children`: [1, 2], `extras`: {`material`: `wood`}},"
                "{`mesh`: 0, `translation`: [0, 1, 0]}, {`children`: [3, 4]}, {`mesh`: 0},"
                "{`mesh`: 0, `translation`: [1, 0, 0], `extras`: {`material`: `stone`}}");
    survey found = survey_of(yard_build(self, WHOLE_MODEL));
    assert_int_equal(found.root_count, 1);
    assert_int_equal(found.leaf_count, 3);
    assert_int_equal(found.depth, 2);
    assert_int_equal(found.bond_count, 2);
    assert_near(found.bond_area, 2, 1e-4);
    assert_int_equal(found.anchor_count, 2);
    assert_near(found.kilograms, 2 * WOOD_DENSITY + STONE_DENSITY, 0.01);
}

TEST(a_concave_node_is_drawn_as_its_mesh_and_weighs_as_its_hull_unless_told) {
    yard *self = *state;
    write_model(self, "0", "{`mesh`: 1}");
    survey found = survey_of(yard_build(self, WHOLE_MODEL));
    assert_near(found.leaves.volume, 3, 1e-5);
    assert_near(found.kilograms, 3.5 * STONE_DENSITY, 0.1);
    write_model(self, "0", "{`mesh`: 1, `extras`: {`volume`: 3}}");
    found = survey_of(yard_build(self, "`parts`: [{" MODEL_PART ", `scale`: 2}]"));
    assert_near(found.kilograms, 8 * 3 * STONE_DENSITY, 1);
}

// The first two touch, but the file does not bond them.
TEST(given_bonds_and_anchors_replace_those_that_would_be_found) {
    yard *self = *state;
    write_model(
        self, "0, 1, 2",
        "{`mesh`: 0, `extras`: {`bonds`: [`far`]}},"
        "{`mesh`: 0, `translation`: [1, 0, 0]},"
        "{`mesh`: 0, `name`: `far`, `translation`: [0, 5, 0], `extras`: {`anchor`: 1,"
        " `bonds`: [0, {`node`: 1, `area`: 0.25, `centre`: [1, 2, 3], `normal`: [0, 0, 2]}]}}");
    const rp_structure *thing =
        yard_build(self, "`parts`: [{" MODEL_PART ", `scale`: 2, `at`: [10, 0, 0]}]");
    survey found = survey_of(thing);
    assert_int_equal(found.bond_count, 2);
    assert_int_equal(found.anchor_count, 1);
    assert_non_null(survey_bond(thing, 2, RP_NO_PART));
    assert_near(survey_bond(thing, 0, 2)->area, 4, 1e-4);
    assert_at(survey_bond(thing, 0, 2)->normal, 0, 1, 0);
    assert_near(survey_bond(thing, 1, 2)->area, 1, 1e-6);
    assert_at(survey_bond(thing, 1, 2)->centre, 12, 4, 6);
    assert_at(survey_bond(thing, 1, 2)->normal, 0, 0, -1);
}

TEST(a_model_is_split_further_and_bonded_to_other_parts) {
    yard *self = *state;
    write_model(self, "0", "{`mesh`: 0}");
    survey found = survey_of(yard_build(self, "`parts`: [{" MODEL_PART ", `split`: [[2, 1, 1]]},"
                                              " {`size`: [1, 1, 1], `at`: [0.5, 1, 0.5]}]"));
    assert_int_equal(found.leaf_count, 3);
    assert_int_equal(found.bond_count, 3);
    assert_near(found.bond_area, 2, 1e-4);
}

TEST(a_material_marks_inner_faces_and_the_structure_may_colour_them) {
    yard *self = *state;
    write_model(self, "0", "{`mesh`: 3}");
    const rp_structure *thing = yard_build(self, "`inner_colour`: `#123456`, " WHOLE_MODEL);
    assert_near(survey_part(thing->parts).inner_area, 1, 1e-6);
    const rp_part_triangle *triangles = thing->parts->look->triangles;
    assert_int_equal(triangles[0].colours[0], 0xffffff);
    assert_int_equal(triangles[11].colours[0], 0x123456);
}

TEST(a_mirrored_node_still_faces_out) {
    yard *self = *state;
    write_model(self, "0", "{`mesh`: 0, `scale`: [-2, 1, 1]}");
    assert_near(survey_of(yard_build(self, WHOLE_MODEL)).leaves.volume, 2, 1e-5);
}

TEST(check_names_a_floating_node) {
    yard *self = *state;
    write_model(self, "0, 1", "{`mesh`: 0}, {`mesh`: 0, `name`: `lamp`, `translation`: [0, 3, 0]}");
    yard_build(self, WHOLE_MODEL);
    assert_contains(workspace_run(self->space, 0, "riposte check ."),
                    "the node \"lamp\" of \"thing\" is floating");
}

TEST(a_bad_node_is_named) {
    static const struct {
        const char *node;
        const char *cause;
    } faults[] = {
        {"`mesh`: 2, `name`: `sheet`", "the node \"sheet\" is flat"},
        {"`mesh`: 0, `translation`: [5000, 0, 0]", "\"nodes[0]\" is too far from the origin"},
        {"`mesh`: 0, `extras`: {`material`: `wod`}", "did you mean \"wood\"?"},
        {"`mesh`: 0, `extras`: {`volume`: -1}", "expected a number above 0"},
        {"`mesh`: 0, `extras`: {`bonds`: [`none`]}", "must name exactly one other node"},
        {"`mesh`: 0, `extras`: {`bonds`: [0]}", "must name exactly one other node"},
        {"`mesh`: 0, `extras`: {`bonds`: [{`area`: 1}]}", "models/split.glb"},
        {"`mesh`: 0, `extras`: {`bonds`: [9]}", "models/split.glb"},
        {"`mesh`: 0, `extras`: {`anchor`: `yes`}", "expected true, false"},
        {"`mesh`: 0, `children`: [1], `extras`: {`anchor`: true}", "without meshes below it"},
        {"", "its scene has no triangles"},
    };
    yard *self = *state;
    for (size_t index = 0; index < RP_COUNT_OF(faults); index++) {
        write_model(self, "0",
                    rp_arena_format(&self->space->arena, "{%s}, {`mesh`: 0}", faults[index].node));
        assert_contains(yard_refusal(self, WHOLE_MODEL), faults[index].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(nodes_nest_as_parts_and_are_bonded_where_they_touch),
        YARD_TEST(a_concave_node_is_drawn_as_its_mesh_and_weighs_as_its_hull_unless_told),
        YARD_TEST(given_bonds_and_anchors_replace_those_that_would_be_found),
        YARD_TEST(a_model_is_split_further_and_bonded_to_other_parts),
        YARD_TEST(a_material_marks_inner_faces_and_the_structure_may_colour_them),
        YARD_TEST(a_mirrored_node_still_faces_out),
        YARD_TEST(check_names_a_floating_node),
        YARD_TEST(a_bad_node_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

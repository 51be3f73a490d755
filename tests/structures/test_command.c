// What `riposte fracture` prints, writes and refuses.
#include "content/folder.h"
#include "disk/walk.h"
#include "structures/mesh.h"
#include "structures/survey.h"
#include "support/samples.h"

#include <stdlib.h>

static void write_cube(yard *self, float side) {
    mesh_write(mesh_of_box((rp_vec3){0}, (rp_vec3){side, side, side}), self);
}

static const rp_value *report_of(yard *self, const char *arguments) {
    const char *command =
        rp_arena_format(&self->space->arena, "riposte fracture %s --json 2>/dev/null", arguments);
    const char *output = workspace_run(self->space, 0, command);
    draft_reset(self->model);
    draft_add_text(self->model, "report.json", output);
    const rp_value *report = rp_content_json(&self->model->content, self->model->files.list.items);
    assert_non_null(report);
    return report;
}

static double number_in(const rp_value *report, const char *key) {
    return rp_value_member(report, key)->number;
}

static void assert_refused(yard *self, int status, const char *arguments, const char *cause) {
    const char *command = rp_arena_format(&self->space->arena, "riposte fracture %s", arguments);
    assert_contains(workspace_run(self->space, status, command), cause);
    workspace_run(self->space, 1, "test -e structures -o -e models");
}

TEST(the_json_report_is_what_a_game_finds) {
    yard *self = *state;
    mesh_write(mesh_of_blocks("##/#."), self);
    const rp_value *report = report_of(self, "thing.glb");
    const rp_structure *thing = yard_load(self);
    survey found = survey_of(thing);
    assert_contains(rp_value_member(report, "model")->text, "models/thing_parts.glb");
    assert_contains(rp_value_member(report, "structure")->text, "structures/thing.json");
    assert_near(number_in(report, "parts"), thing->part_count, 0);
    assert_near(number_in(report, "leaves"), found.leaf_count, 0);
    assert_near(number_in(report, "bonds"), found.bond_count, 0);
    assert_near(number_in(report, "anchors"), found.anchor_count, 0);
    assert_near(number_in(report, "floating"), 0, 0);
    assert_near(number_in(report, "volume_before"), 3, 1e-4);
    assert_near(number_in(report, "volume_after"), 3, 1e-4);
    assert_near(number_in(report, "hull_volume"), 3.25, 0.251);
    assert_near(rp_value_member(report, "size")->first->number, 2, 1e-5);
    assert_near(rp_value_member(report, "size")->last->number, 1, 1e-5);
}

TEST(a_folder_without_materials_is_given_one) {
    yard *self = *state;
    write_cube(self, 1);
    assert_contains(
        workspace_run(self->space, 0, "rm -r materials game.json && riposte fracture thing.glb"),
        "Wrote materials/stone.json");
    workspace_write(self->space, "game.json", "{`format`: 1, `name`: `yard`}");
    assert_near(survey_of(yard_load(self)).kilograms, 2400, 0.1);
}

TEST(the_default_material_is_the_first_that_can_be_named) {
    yard *self = *state;
    write_cube(self, 1);
    workspace_write(self->space, "materials/README.md", "Notes");
    workspace_write(self->space, "materials/base.json", "{`abstract`: true}");
    workspace_write(self->space, "materials/metals/iron.json", "{`density`: 7800}");
    workspace_run(self->space, 0, "rm materials/stone.json materials/wood.json");
    workspace_run(self->space, 0, "cd levels && riposte fracture ../thing.glb");
    assert_near(survey_of(yard_load(self)).kilograms, 7800, 1);
}

TEST(only_force_replaces_what_someone_else_wrote) {
    yard *self = *state;
    write_cube(self, 1);
    const char *const paths[] = {"models/thing_parts.glb", "structures/thing.json"};
    for (size_t index = 0; index < RP_COUNT_OF(paths); index++) {
        workspace_write(self->space, paths[index], "mine");
        const char *output = workspace_run(self->space, 1, "riposte fracture thing.glb");
        assert_contains(output, paths[index]);
        assert_contains(output, "replace it with --force");
        assert_string_equal(workspace_read(self->space, paths[index]), "mine");
        workspace_run(self->space, 0, "riposte fracture thing.glb --force");
    }
    workspace_run(self->space, 0, "riposte fracture thing.glb --force --seed 1");
    workspace_run(self->space, 0, "riposte fracture thing.glb --seed 2");
    assert_contains(workspace_run(self->space, 1,
                                  "riposte fracture models/thing_parts.glb --name thing --force"),
                    "the output would replace this file");
}

TEST(bad_options_are_named) {
    yard *self = *state;
    write_cube(self, 1);
    assert_refused(self, 2, "", "MESH.glb");
    assert_refused(self, 2, "thing.glb --cells 1", "--cells");
    assert_refused(self, 2, "thing.glb --depth 7", "--depth");
    assert_refused(self, 2, "thing.glb --cells 65", "at most 4096");
    assert_refused(self, 2, "thing.glb --scale nan", "--scale needs a number");
    assert_refused(self, 2, "thing.glb --anchors -x,", "--anchors needs");
    assert_refused(self, 2, "thing.glb --name a/b", "letters, digits and underscores");
    assert_refused(self, 1, "thing.glb --material wod", "did you mean \"wood\"?");
    assert_refused(self, 1, "thing.glb --out game.json", "Not a directory");
}

TEST(bad_meshes_are_named) {
    yard *self = *state;
    assert_refused(self, 1, "thing.glb", "thing.glb:1:1: ");
    write_cube(self, 1);
    workspace_run(self->space, 0, "head -c 200 thing.glb > short.glb");
    assert_refused(self, 1, "short.glb", "short.glb:1:1: ");
    mesh sheet = {0};
    mesh_add_quad(&sheet, (rp_vec3[]){{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    mesh_write(sheet, self);
    assert_refused(self, 1, "thing.glb", "thing.glb:1:1: the mesh encloses no volume");
    mesh_write(mesh_of_box((rp_vec3){1, 1, 1}, (rp_vec3){1, 1, 1}), self);
    assert_refused(self, 1, "thing.glb", "the mesh encloses no volume");
    workspace_write(self->space, "empty.gltf", "{`asset`: {`version`: `2.0`}}");
    assert_refused(self, 1, "empty.gltf", "its scene has no triangles");
}

TEST(a_size_in_other_units_is_pointed_out) {
    yard *self = *state;
    write_cube(self, 2000);
    assert_refused(self, 1, "thing.glb",
                   "2000 metres across, but must be from 0.01 to 512; --scale");
    write_cube(self, 0.002F);
    assert_refused(self, 1, "thing.glb", "0.002 metres across, but must be");
    mesh_write(mesh_of_box((rp_vec3){600, 0, 0}, (rp_vec3){601, 1, 1}), self);
    assert_refused(self, 1, "thing.glb", "reaches 601 metres from the file's origin");
    write_cube(self, 180);
    assert_contains(workspace_run(self->space, 0, "riposte fracture thing.glb"),
                    "warning: the mesh is 180 metres across; --scale");
}

TEST(a_result_that_no_game_could_read_is_refused) {
    mesh crowd = {0};
    for (int index = 0; index < 1200; index++) {
        mesh ring = mesh_of_ring(2, 0.1F);
        for (uint32_t corner = 0; corner < ring.count; corner++) {
            *RP_LIST_PUSH(crowd) =
                rp_vec3_along(ring.items[corner], (rp_vec3){0, 0.25F, 0}, (float)index);
        }
        free(ring.items);
    }
    mesh_write(crowd, *state);
    assert_refused(*state, 1, "thing.glb --depth 1", "MiB, but a game's file may have 16");
}

TEST(the_sample_humanoid_keeps_its_volume) {
    const rp_value *report =
        report_of(*state, "'" SOURCE_FOLDER
                          "/tests/games/skirmish/models/humanoid.glb' --out . --name thing");
    double volume = number_in(report, "volume_before");
    assert_near(survey_of(yard_load(*state)).leaves.volume, volume, 1e-3 * volume);
}

TEST(models_from_other_tools_need_no_options) {
    static const struct {
        const char *name;
        double tolerance;
    } samples[] = {{"Fox.glb", 1e-4},
                   {"RiggedFigure.gltf", 1e-4},
                   {"RobotExpressive.glb", 1e-4},
                   {"Knight.glb", 0.05}}; // whose surface passes through itself
    yard *self = *state;
    const char *folder = sample_path(&self->space->arena, "gltf");
    for (size_t index = 0; index < RP_COUNT_OF(samples); index++) {
        const rp_value *report =
            report_of(self, rp_arena_format(&self->space->arena, "'%s/%s' --out .", folder,
                                            samples[index].name));
        assert_near(number_in(report, "volume_after") / number_in(report, "volume_before"), 1,
                    samples[index].tolerance);
        assert_true(number_in(report, "anchors") > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(the_json_report_is_what_a_game_finds),
        YARD_TEST(a_folder_without_materials_is_given_one),
        YARD_TEST(the_default_material_is_the_first_that_can_be_named),
        YARD_TEST(only_force_replaces_what_someone_else_wrote),
        YARD_TEST(bad_options_are_named),
        YARD_TEST(bad_meshes_are_named),
        YARD_TEST(a_size_in_other_units_is_pointed_out),
        YARD_TEST(a_result_that_no_game_could_read_is_refused),
        YARD_TEST(the_sample_humanoid_keeps_its_volume),
        YARD_TEST(models_from_other_tools_need_no_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

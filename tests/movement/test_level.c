// The level format: what shapes enclose, where they are put, and how mistakes are reported.
#include "movement/scene.h"

#include <stdio.h>

#define assert_at(point, x, y, z) assert_near(rp_vec3_distance(point, (rp_vec3){x, y, z}), 0, 1e-5)

// By the divergence theorem, so it is right only for closed surfaces that all face outwards.
static double volume_of(const rp_level *level) {
    double volume = 0;
    for (uint32_t index = 0; index < level->triangle_count; index++) {
        const rp_vec3 *corners = level->triangles[index].corners;
        volume += rp_vec3_dot(corners[0], rp_vec3_cross(corners[1], corners[2])) / 6;
    }
    return volume;
}

TEST(solids_are_closed_and_face_outwards) {
    const struct {
        const char *keys;
        double volume;
    } solids[] = {
        {"'kind':'box','size':[2,3,4]", 24},
        {"'kind':'ramp','size':[2,3,4]", 12},
        {"'kind':'stairs','size':[2,3,4],'steps':4", 15},
        {"'kind':'pillar','radius':2,'height':3,'sides':12", 36},
        {"'kind':'pillar','radius':2,'top_radius':0,'height':3,'sides':4", 8},
        {"'kind':'pillar','radius':2,'top_radius':1,'height':3,'sides':4", 14},
        {"'kind':'mesh','vertices':[[0,0,0],[1,0,0],[0,2,0],[0,0,3]],"
         "'triangles':[[0,2,1],[0,1,3],[0,3,2],[1,2,3]]",
         1},
    };
    for (size_t index = 0; index < RP_COUNT_OF(solids); index++) {
        scene world = scene_of_shapes("{%s,'at':[3,5,7],'yaw':25}", solids[index].keys);
        assert_near(volume_of(world.level), solids[index].volume, 1e-3);
        scene_release(&world);
    }
}

static float height_at(const scene *world, float x, float z) {
    return 10 - 20 * rp_level_trace(world->level, (rp_vec3){x, 10, z}, (rp_vec3){x, -10, z}, 0);
}

TEST(a_ramp_rises_the_way_it_faces) {
    scene world = scene_of_shapes("{'kind':'ramp','at':[10,1,0],'yaw':90,'size':[2,2,4]}");
    assert_at(world.level->lowest, 8, 1, -1);
    assert_at(world.level->highest, 12, 3, 1);
    assert_near(height_at(&world, 11, 0), 2.5, 1e-4);
    assert_near(world.level->kill_height, 1 - 20, 0);
    scene_release(&world);
}

TEST(terrain_rows_run_along_x_and_face_up) {
    scene world = scene_of_shapes("{'kind':'terrain','size':[4,2],'heights':[[1,2,3],[4,5,6]],"
                                  "'colour':'#102030','checker':'#A0b0C0'}");
    assert_near(height_at(&world, 1, -0.5F), 3.25, 1e-4);
    assert_near(volume_of(world.level), 8 * 3.5 / 3, 1e-4);
    assert_int_equal(world.level->triangles[1].colour, 0x102030);
    assert_int_equal(world.level->triangles[2].colour, 0xa0b0c0);
    scene_release(&world);
}

TEST(a_group_places_and_colours_its_shapes) {
    scene world = scene_of_shapes(
        "{'kind':'group','at':[0,0,10],'colour':'#ff0000','ring':{'count':2,'turn':90},'shapes':["
        "{'kind':'box','size':[1,1,1],'colour':'#00ff00'},"
        "{'kind':'box','at':[2,0,0],'size':[1,2,1],'row':{'count':3,'step':[2,1,0]}}]}");
    assert_int_equal(world.level->triangle_count, 2 * 4 * 12);
    assert_near(height_at(&world, 6, 10), 4, 1e-4);
    assert_near(height_at(&world, 10, -4), 3, 1e-4);
    assert_int_equal(world.level->triangles[0].colour, 0x00ff00);
    assert_int_equal(world.level->triangles[12].colour, 0xff0000);
    scene_release(&world);
}

TEST(spawn_points_turn_with_their_ring) {
    scene world = scene_from_text(
        "{'kill_height':-3,'shapes':[],'spawns':[{'at':[0,1,5],'yaw':180,'ring':{'count':4}}]}");
    assert_int_equal(world.report.error_count, 0);
    assert_int_equal(world.level->spawn_count, 4);
    assert_at(world.level->spawns[1].position, 5, 1, 0);
    assert_near(world.level->spawns[1].yaw, -M_PI / 2, 1e-6);
    assert_near(world.level->kill_height, -3, 0);
    scene_release(&world);
}

TEST(the_example_in_the_manual_compiles) {
    char page[1 << 14] = {0};
    FILE *file = fopen(SOURCE_FOLDER "/docs/levels.md", "rb");
    assert_non_null(file);
    assert_in_range(fread(page, 1, sizeof page - 1, file), 1, sizeof page - 2);
    fclose(file);
    char *example = page + strcspn(page, "{");
    example[strcspn(example, "`")] = '\0';
    scene world = scene_from_text(example);
    assert_int_equal(world.report.findings.count, 0);
    assert_int_equal(world.level->triangle_count, 800 + 12 + 52 + 12 * 64 + 4 * 12);
    scene_release(&world);
}

TEST(every_mistake_is_reported_on_its_line) {
    const char *const mistakes[][2] = {
        {"{'kind':'bx'}", "box"},
        {"{'size':[1,1,1]}", "kind"},
        {"7", "object"},
        {"{'kind':'box'}", "size"},
        {"{'kind':'box','size':[1,1]}", "3 numbers"},
        {"{'kind':'box','size':[1,-1,1]}", "-1"},
        {"{'kind':'box','size':[1,1,1],'color':'#000000'}", "colour"},
        {"{'kind':'box','size':[1,1,1],'colour':'#12345g'}", "#rrggbb"},
        {"{'kind':'box','size':[1,1,1],'colour':''}", "#rrggbb"},
        {"{'kind':'box','size':[1,1,1],'row':{'count':2}}", "step"},
        {"{'kind':'box','size':[1,1,1],'ring':{'count':0}}", "count"},
        {"{'kind':'box','size':[4,1,1],'at':[3999,0,0]}", "4000 metres"},
        {"{'kind':'box','size':[1,1,1],'row':{'count':1048576,'step':[0,0,0]},"
         "'ring':{'count':1048576}}",
         "1048576 triangles"},
        {"{'kind':'floor','size':[1,1],'tiles':[1024,1024]}", "1048576 triangles"},
        {"{'kind':'stairs','size':[1,1,1],'steps':1.5}", "steps"},
        {"{'kind':'pillar','radius':1,'height':1,'sides':2}", "sides"},
        {"{'kind':'terrain','size':[1,1],'heights':[[0,0]]}", "2 rows"},
        {"{'kind':'terrain','size':[1,1],'heights':[[0,0],[0,0,0]]}", "2 numbers"},
        {"{'kind':'mesh','vertices':[],'triangles':[[0,1,2]]}", "3 points"},
        {"{'kind':'mesh','vertices':[[0,0,0],[1,0,0],[0,1,0]],'triangles':[[0,1,3]]}", "3"},
        {"{'kind':'group','shapes':{}}", "list"},
    };
    rp_arena scratch = {0};
    const char *text = "{'spawns':[{}],'shapes':[";
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        text = rp_arena_format(&scratch, "%s%s,\n", text, mistakes[index][0]);
    }
    scene world = scene_from_text(rp_arena_format(&scratch, "%s]}", text));
    assert_int_equal(world.report.findings.count, RP_COUNT_OF(mistakes));
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        assert_int_equal(world.report.findings.items[index].place.line, index + 1);
        assert_contains(world.report.findings.items[index].message, mistakes[index][1]);
    }
    scene_release(&world);
    rp_arena_release(&scratch);
}

TEST(a_level_with_mistakes_still_has_a_spawn_point) {
    const char *const texts[] = {"{",
                                 "[]",
                                 "{'shapes':[]}",
                                 "{'shapes':[],'spawns':[]}",
                                 "{'shapes':[],'spawns':[{'ring':{'count':16385}}]}",
                                 "{'shapes':[],'spawns':[{'row':{'count':3,'step':[3000,0,0]}}]}"};
    for (size_t index = 0; index < RP_COUNT_OF(texts); index++) {
        scene world = scene_from_text(texts[index]);
        assert_int_equal(world.report.error_count, 1);
        assert_true(world.level->spawn_count >= 1);
        scene_release(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_closed_and_face_outwards),
        cmocka_unit_test(a_ramp_rises_the_way_it_faces),
        cmocka_unit_test(terrain_rows_run_along_x_and_face_up),
        cmocka_unit_test(a_group_places_and_colours_its_shapes),
        cmocka_unit_test(spawn_points_turn_with_their_ring),
        cmocka_unit_test(the_example_in_the_manual_compiles),
        cmocka_unit_test(every_mistake_is_reported_on_its_line),
        cmocka_unit_test(a_level_with_mistakes_still_has_a_spawn_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each way that glTF has of storing things, with results worked out on paper.
#include "character/game.h"
#include "models/draft.h"

#define TRIANGLE 0, 0, 0, 1, 0, 0, 0, 1, 0
#define MOVES(path)                                                                \
    "`animations`:[{`samplers`:[{`input`:0,`output`:1}],`channels`:[{`sampler`:0," \
    "`target`:{`node`:0,`path`:`" path "`}}]}]"

static rp_vec3 corner_at_rest(draft *file, const rp_model *model, uint32_t corner) {
    rp_matrix *matrices = RP_ARENA_NEW(&file->arena, rp_matrix, model->skeleton.bone_count);
    rp_pose_to_model(rp_pose_create(&file->arena, &model->skeleton), &RP_IDENTITY, matrices);
    const rp_model_vertex *vertex = &model->vertices[model->indices[corner]];
    rp_vec3 sum = {0};
    for (int slot = 0; slot < 4; slot++) {
        const rp_joint *joint = &model->joints[vertex->joints[slot]];
        rp_vec3 bound = rp_matrix_point(&joint->inverse_bind, vertex->position);
        sum = rp_vec3_along(sum, rp_matrix_point(&matrices[joint->bone], bound),
                            vertex->weights[slot]);
    }
    return sum;
}

TEST(normalised_rotations_of_each_type_are_read) {
    draft *file = *state;
    const struct {
        const void *bytes;
        size_t size;
        uint32_t type;
        double turn;
    } cases[] = {{DRAFT_ARRAY(int8_t, 0, 0, 0, 127, 0, 0, -128, 127), 5120, -1},
                 {DRAFT_ARRAY(uint8_t, 0, 0, 0, 255, 0, 0, 180, 180), 5121, 1},
                 {DRAFT_ARRAY(int16_t, 0, 0, 0, 32767, 0, 0, -23170, 23170), 5122, -1},
                 {DRAFT_ARRAY(uint16_t, 0, 0, 0, 65535, 0, 0, 46340, 46340), 5123, 1}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        draft_reset(file);
        DRAFT_FLOATS(file, 1, 0, 3);
        draft_data(file, cases[index].bytes, cases[index].size, cases[index].type, 4,
                   ",`normalized`:true");
        const rp_model *model = draft_load(file, "`nodes`:[{}]," MOVES("rotation"));
        assert_at(draft_pose(file, model, 0, 1)->x, sqrt(0.75), cases[index].turn / 2, 0);
    }
}

TEST(sparse_keys_replace_strided_ones_or_zeros) {
    draft *file = *state;
    for (int has_view = 0; has_view < 2; has_view++) {
        draft_reset(file);
        DRAFT_FLOATS(file, 1, 0, 1, 2);
        draft_view(file, DRAFT_ARRAY(float, 9, 1, 1, 1, 9, 2, 2, 2, 9, 3, 3, 3),
                   ",`byteStride`:16");
        draft_view(file, DRAFT_ARRAY(uint16_t, 7, 1), "");
        draft_view(file, DRAFT_ARRAY(float, 10, 20, 30), "");
        draft_accessor(
            file, rp_arena_format(&file->arena,
                                  "%s`componentType`:5126,`count`:3,`type`:`VEC3`,`sparse`:{"
                                  "`count`:1,`values`:{`bufferView`:3},`indices`:{`bufferView`:2,"
                                  "`byteOffset`:2,`componentType`:5123}}",
                                  has_view ? "`bufferView`:1,`byteOffset`:4," : ""));
        const rp_model *model = draft_load(file, "`nodes`:[{}]," MOVES("translation"));
        double added = 1.5 * has_view;
        assert_near(model->animations[0].seconds, 2, 0);
        assert_at(draft_pose(file, model, 0, 1.5F)->origin, 5 + added, 10 + added, 15 + added);
    }
}

TEST(a_mirroring_matrix_applies_to_a_child_that_comes_first) {
    draft *file = *state;
    DRAFT_FLOATS(file, 1, 0.5F);
    DRAFT_FLOATS(file, 3, 1, 2, 3);
    const rp_model *model = draft_load(
        file, "`nodes`:[{},{`children`:[0],`matrix`:[0,2,0,0, 3,0,0,0, 0,0,4,0, 10,20,30,1]},"
              "{`name`:`lamp`}]," MOVES("translation"));
    assert_int_equal(model->skeleton.bone_count, 2);
    assert_int_equal(model->skeleton.bones[1].parent, 0);
    assert_at(draft_pose(file, model, 0, 0)->origin, 16, 22, 42);
}

TEST(several_skins_and_rigid_meshes_share_one_list_of_joints) {
    draft *file = *state;
    DRAFT_FLOATS(file, 3, TRIANGLE);
    draft_data(file, DRAFT_ARRAY(uint8_t, 0, 1, 99, 0, 1, 0, 0, 0, 0, 0, 0, 0), 5121, 4, "");
    draft_data(file, DRAFT_ARRAY(uint8_t, 30, 90, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0), 5121, 4,
               ",`normalized`:true");
    DRAFT_FLOATS(file, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0,
                 0, 0, 1, 0, 0, 0, 2, 1);
    const rp_model *model = draft_load(
        file,
        "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0,`JOINTS_0`:1,`WEIGHTS_0`:2}}]}],"
        "`skins`:[{`joints`:[3,4]},{`joints`:[4,3],`inverseBindMatrices`:3}],"
        "`nodes`:[{`mesh`:0,`skin`:0,`translation`:[50,0,0]},{`mesh`:0,`skin`:1},{`mesh`:0},"
        "{`translation`:[4,0,0]},{`translation`:[0,8,0],`children`:[2]}]");
    assert_int_equal(model->index_count, 9);
    assert_at(corner_at_rest(file, model, 0), 1, 6, 0);
    assert_at(corner_at_rest(file, model, 1), 1, 8, 0);
    assert_at(corner_at_rest(file, model, 2), 4, 1, 0);
    assert_at(corner_at_rest(file, model, 3), 3, 2, 1.75);
    assert_at(corner_at_rest(file, model, 7), 1, 8, 0);
}

TEST(the_four_heaviest_of_eight_joints_are_kept) {
    draft *file = *state;
    DRAFT_FLOATS(file, 3, TRIANGLE);
    draft_data(file, DRAFT_ARRAY(uint8_t, 0, 0, 0, 0, [11] = 0), 5121, 4, "");
    DRAFT_FLOATS(file, 4, 0.1F, 0.05F, 0.2F, 0.1F, [11] = 0);
    draft_data(file, DRAFT_ARRAY(uint8_t, 1, 1, 1, 1, [11] = 0), 5121, 4, "");
    DRAFT_FLOATS(file, 4, 0.4F, 0.05F, 0.05F, 0.05F, [11] = 0);
    const rp_model *model = draft_load(
        file, "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0,`JOINTS_0`:1,`WEIGHTS_0`:2,"
              "`JOINTS_1`:3,`WEIGHTS_1`:4}}]}],`skins`:[{`joints`:[1,2]}],"
              "`nodes`:[{`mesh`:0,`skin`:0},{},{`translation`:[6,0,0]}]");
    assert_at(corner_at_rest(file, model, 0), 3, 0, 0);
}

TEST(strips_and_fans_get_flat_normals_and_lines_are_left_out) {
    draft *file = *state;
    DRAFT_FLOATS(file, 3, TRIANGLE, 1, 1, 0);
    draft_data(file, DRAFT_ARRAY(uint32_t, 0, 1, 3, 2), 5125, 1, "");
    const rp_model *model = draft_load(
        file,
        "`meshes`:[{`primitives`:[{`mode`:5,`attributes`:{`POSITION`:0}},"
        "{`mode`:6,`indices`:1,`attributes`:{`POSITION`:0},`targets`:[{`POSITION`:0}]},"
        "{`mode`:1,`attributes`:{`POSITION`:0}}]}],`nodes`:[{`mesh`:0},{`mesh`:0}],"
        "`scene`:1,`scenes`:[{`nodes`:[0,1]},{`nodes`:[1]}],`images`:[{`uri`:`../../no.png`}],"
        "`extensionsUsed`:[`EXT_anything`],`extensionsRequired`:[`KHR_texture_transform`]");
    assert_int_equal(model->index_count, 12);
    for (uint32_t corner = 0; corner < model->index_count; corner++) {
        assert_at(model->vertices[model->indices[corner]].normal, 0, 0, 1);
    }
}

static const rp_model *load_with_uri(draft *file, const char *uri) {
    draft_reset(file);
    rp_files_add(&file->files, "models/b\xc3\xa4r data.bin", NULL, "\0\0\x20\x40", 4);
    draft_add_text(
        file, "models/sub/a.gltf",
        rp_arena_format(
            &file->arena,
            "{`asset`:{`version`:`2.0`},`buffers`:[{`byteLength`:4,`uri`:`%s`}],"
            "`bufferViews`:[{`buffer`:0,`byteLength`:4}],`nodes`:[{}],"
            "`accessors`:[{`bufferView`:0,`componentType`:5126,`count`:1,`type`:`SCALAR`}]," MOVES(
                "weights") "}",
            uri));
    return rp_model_load(&file->content, "models/sub/a.gltf", DRAFT_PLACE);
}

TEST(buffers_come_from_data_uris_and_from_files_within_the_game) {
    static const char *const uris[] = {"data:application/octet-stream;base64,AAAgQA==",
                                       "data:;base64,AAAgQA%3D%3d",
                                       "data:,%00%00%20@",
                                       "../b%C3%a4r%20data.bin",
                                       "./x/../..\\\\b\xc3\xa4r data.bin",
                                       "../../models//b\xc3\xa4r data.bin"};
    for (size_t index = 0; index < RP_COUNT_OF(uris); index++) {
        const rp_model *model = load_with_uri(*state, uris[index]);
        assert_non_null(model);
        assert_near(model->animations[0].seconds, 2.5, 0);
    }
}

TEST(a_bad_uri_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"../../../a.bin", "leads outside the game folder"},
        {"%2e%2e/%2E%2E%2f..%5ca.bin", "leads outside the game folder"},
        {"/models/a.bin", "leads outside the game folder"},
        {"C:\\\\a.bin", "leads outside the game folder"},
        {"file:///a.bin", "leads outside the game folder"},
        {"a%00.bin", "holds a NUL"},
        {"a.bin", "the file \"models/sub/a.bin\" is missing"},
        {"data:;base64,AA*gQA==", "character 3 of the data is not base64"},
        {"data:;base64,AAAg", "truncated: it has 3 bytes of 4"}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        assert_null(load_with_uri(*state, cases[index][0]));
        assert_contains(draft_error(*state), ": buffers[0]");
        assert_contains(draft_error(*state), cases[index][1]);
    }
}

static const rp_level *compile_level(draft *file, const char *shape) {
    draft_add_text(file, "levels/a.json",
                   rp_arena_format(&file->arena, "{`spawns`:[{}],`shapes`:[%s]}", shape));
    const rp_file *level = rp_files_find(&file->files, "levels/a.json");
    return rp_level_compile(&file->content, rp_content_json(&file->content, level));
}

// In sRGB a half is 0xbc, and a quarter 0x89.
TEST(a_level_has_the_materials_colours_and_mirrored_nodes_face_outwards) {
    draft *file = *state;
    DRAFT_FLOATS(file, 3, 0, 0, 0, 0, 0, 1, 1, 0, 0);
    DRAFT_FLOATS(file, 3, 1, 0.5F, 1, 1, 0.5F, 1, 1, 0.5F, 1);
    draft_add_glb(
        file, DRAFT_PATH,
        "`materials`:[{`pbrMetallicRoughness`:{`baseColorFactor`:[0.5,0.5,0,1]}}],"
        "`meshes`:[{`primitives`:[{`material`:0,`attributes`:{`POSITION`:0,`COLOR_0`:1}}]}],"
        "`nodes`:[{`mesh`:0},{`mesh`:0},{`children`:[1],`scale`:[-1,1,1]}]");
    const rp_level *level =
        compile_level(file, "{`kind`:`model`,`model`:`" DRAFT_PATH "`,`scale`:4,`at`:[0,2,0]},"
                            "{`kind`:`model`,`model`:`" DRAFT_PATH "`,`colour`:`#123456`}");
    assert_int_equal(file->report.error_count, 0);
    assert_int_equal(level->triangle_count, 4);
    for (int index = 0; index < 2; index++) {
        const rp_vec3 *corners = level->triangles[index].corners;
        assert_at(rp_vec3_cross(rp_vec3_subtract(corners[1], corners[0]),
                                rp_vec3_subtract(corners[2], corners[0])),
                  0, 16, 0);
        assert_int_equal(level->triangles[index].colour, 0xbc8900);
        assert_int_equal(level->triangles[2 + index].colour, 0x123456);
    }
    assert_near(rp_level_trace(level, (rp_vec3){-3, 4, 0.5F}, (rp_vec3){-3, 0, 0.5F}, 0), 0.5,
                1e-5);
}

TEST(a_level_may_have_more_meshes_than_a_skeleton_has_bones) {
    draft *file = *state;
    DRAFT_FLOATS(file, 3, TRIANGLE);
    rp_text members = {0};
    rp_text_add(&members, "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0}}]}],`nodes`:[");
    for (int node = 0; node < 2000; node++) {
        rp_text_add(&members, "{`mesh`:0},");
    }
    rp_text_add(&members, "]");
    draft_add_glb(file, DRAFT_PATH, rp_text_finish(&members, &file->arena));
    const rp_level *level = compile_level(file, "{`kind`:`model`,`model`:`" DRAFT_PATH "`}");
    assert_int_equal(level->triangle_count, 2000);
    assert_null(rp_model_load(&file->content, DRAFT_PATH, DRAFT_PLACE));
    assert_contains(draft_error(file), "make 2000 bones; the limit is 1024");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(normalised_rotations_of_each_type_are_read),
        DRAFT_TEST(sparse_keys_replace_strided_ones_or_zeros),
        DRAFT_TEST(a_mirroring_matrix_applies_to_a_child_that_comes_first),
        DRAFT_TEST(several_skins_and_rigid_meshes_share_one_list_of_joints),
        DRAFT_TEST(the_four_heaviest_of_eight_joints_are_kept),
        DRAFT_TEST(strips_and_fans_get_flat_normals_and_lines_are_left_out),
        DRAFT_TEST(buffers_come_from_data_uris_and_from_files_within_the_game),
        DRAFT_TEST(a_bad_uri_is_named_with_its_cause),
        DRAFT_TEST(a_level_has_the_materials_colours_and_mirrored_nodes_face_outwards),
        DRAFT_TEST(a_level_may_have_more_meshes_than_a_skeleton_has_bones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

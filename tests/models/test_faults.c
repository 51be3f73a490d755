// A bad file gives one error, with its place and its cause, and costs little.
#include "base/limits.h"
#include "character/game.h"
#include "game/load.h"
#include "models/draft.h"

#define MESH(members) "`nodes`:[{`mesh`:0}],`meshes`:[{`primitives`:[{" members "}]}]"
#define CHANNEL(path) "{`sampler`:0,`target`:{`node`:0,`path`:`" path "`}}"
#define POINTER(pointer)                                                                        \
    "{`sampler`:0,`target`:{`path`:`pointer`,`extensions`:{`KHR_animation_pointer`:{`pointer`:" \
    "`" pointer "`}}}}"
#define CLIP(sampler, channels) \
    "`nodes`:[{}],`animations`:[{`samplers`:[{" sampler "}],`channels`:[" channels "]}]"
#define SKINNED(joints)                                                                         \
    "`nodes`:[{`mesh`:0,`skin`:0},{}],`skins`:[{`joints`:" joints "}],`meshes`:[{`primitives`:" \
    "[{`attributes`:{`POSITION`:0,`JOINTS_0`:3,`WEIGHTS_0`:4}}]}]"

static void add_data(draft *file) {
    draft_reset(file);
    DRAFT_FLOATS(file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    DRAFT_FLOATS(file, 1, 0, 1, 2);
    draft_data(file, DRAFT_ARRAY(uint8_t, 0, 3, 3), 5121, 1, "");
    draft_data(file, DRAFT_ARRAY(uint8_t, 0, 0, 0, 0, 1, [11] = 0), 5121, 4, "");
    DRAFT_FLOATS(file, 4, 1, 0, 0, 0, 1, [11] = 0);
    DRAFT_FLOATS(file, 3, 0, 0, 0, 1, NAN, 0, 0, 1, 0);
    DRAFT_FLOATS(file, 1, 0, INFINITY);
}

static const char *error_of(draft *file, const char *members) {
    draft_add_glb(file, DRAFT_PATH, members);
    assert_null(rp_model_load(&file->content, DRAFT_PATH, DRAFT_PLACE));
    assert_contains(draft_error(file), DRAFT_PATH ":1:");
    return draft_error(file);
}

TEST(inconsistent_files_are_refused) {
    static const char *const cases[][2] = {
        {"`extensionsRequired`:[`KHR_draco_mesh_compression`]",
         "extensionsRequired[0]: the required extension \"KHR_draco_mesh_compression\" is not"},
        {"`nodes`:{}", "nodes: expected a list, not an object"},
        {"`nodes`:[{`children`:[0]}]", "nodes[0]: it is its own ancestor"},
        {"`nodes`:[{},{`children`:[0,2]},{`children`:[1]}]", "nodes[1]: it is its own ancestor"},
        {"`nodes`:[{},{`children`:[0]},{`children`:[0]}]",
         "nodes[2].children[0]: nodes[0] is already a child of nodes[1]"},
        {"`nodes`:[{`children`:[1]}]", "nodes[0].children[0]: there is no nodes[1]"},
        {"`nodes`:[{`mesh`:-1}]", "nodes[0].mesh: expected a whole number"},
        {"`nodes`:[{`scale`:[1,1]}]", "nodes[0].scale: expected 3 numbers, not 2"},
        {"`nodes`:[{`scale`:[1,1,1e20]}]", "nodes[0].scale[2]: this number is beyond"},
        {"`nodes`:[{`scale`:[1,1,1e9],`children`:[1]},{`scale`:[1,1,1e9]}]",
         "nodes[1]: with its ancestors' scales it is too large"},
        {"`nodes`:[{`rotation`:[0,0,0,0]}]", "nodes[0]: its rotation is all zeros"},
        {"`nodes`:[{`matrix`:[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}]", "nodes[0]: its matrix shears"},
        {"`scene`:0", "scene: there is no scenes[0]"},
        {MESH(""), "meshes[0].primitives[0]: \"attributes\" is missing"},
        {MESH("`attributes`:{`POSITION`:5}"), "accessors[5]: element 1 is NaN"},
        {MESH("`attributes`:{`POSITION`:1}"), "needs 3 components, but accessors[1] has 1"},
        {MESH("`attributes`:{`POSITION`:0},`indices`:2"), "accessors[2]: index 1 is 3, but there"},
        {MESH("`attributes`:{`POSITION`:0},`indices`:1"), "accessors[1]: indices must be unsigned"},
        {MESH("`attributes`:{`POSITION`:0},`material`:0"), "there is no materials[0]"},
        {SKINNED("[1]"), "accessors[3]: vertex 1 follows joint 1, but its skin has 1"},
        {SKINNED("[1,2]"), "skins[0].joints[1]: there is no nodes[2]"},
        {CLIP("`input`:2,`output`:0", CHANNEL("scale")), "accessors[2]: key 2 is not later"},
        {CLIP("`input`:6,`output`:0", CHANNEL("scale")), "accessors[6]: element 1 is infinite"},
        {CLIP("`input`:1,`output`:4", CHANNEL("rotation")),
         "accessors[4]: rotation 2 is all zeros"},
        {CLIP("`input`:1,`output`:0", POINTER("/nodes/1/scale")),
         "pointer: this points into no node"},
        {CLIP("`input`:1,`output`:0", POINTER("/nodes/0/weights/1")), "unknown path \"weights/1\""},
        {CLIP("`input`:1,`output`:0",
              POINTER("/nodes/0/extras/a") "," POINTER("/materials/0/b") "," POINTER(
                  "/nodes/0/scale") "," CHANNEL("scale")),
         "channels[3]: another channel has the scale of nodes[0]"},
        {CLIP("`input`:1,`output`:0", CHANNEL("size")), "target.path: unknown path \"size\""},
        {CLIP("`input`:1,`output`:0", CHANNEL("scale") "," CHANNEL("scale")),
         "animations[0].channels[1]: another channel has the scale of nodes[0]"},
        {CLIP("`input`:1,`output`:0,`interpolation`:`CUBICSPLINE`", CHANNEL("scale")),
         "animations[0].samplers[0]: its 3 keys need 9 values, but its output has 3"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        add_data(*state);
        assert_contains(error_of(*state, cases[index][0]), cases[index][1]);
    }
}

TEST(bad_accessors_are_refused) {
    static const char *const cases[][2] = {
        {"`count`:3,`bufferView`:0,`byteOffset`:4",
         "ends at byte 40 of bufferViews[0], which has 36"},
        {"`count`:2147483647,`bufferView`:0", "ends at byte 25769803764 of bufferViews[0]"},
        {"`count`:2000000000", "unfolds to more than the limit of 256 MiB"},
        {"`count`:0", "its \"count\" is 0"},
        {"`count`:4", "4 points do not make whole triangles"},
        {"`count`:3,`sparse`:{`count`:2,`indices`:{`bufferView`:2,`componentType`:5121},"
         "`values`:{`bufferView`:0}}",
         "sparse index 1 is 3"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        draft *file = *state;
        add_data(file);
        draft_accessor(file, rp_arena_format(&file->arena, "`componentType`:5126,`type`:`VEC3`,%s",
                                             cases[index][0]));
        assert_contains(error_of(file, MESH("`attributes`:{`POSITION`:7}")), cases[index][1]);
    }
}

TEST(a_game_reads_each_model_once_and_bounds_them_together) {
    draft *file = *state;
    add_data(file);
    rp_model_shelf shelf = {0};
    file->content.models = &shelf;
    const rp_model *model = draft_load(file, CLIP("`input`:1,`output`:0", CHANNEL("scale")));
    assert_ptr_equal(rp_model_load(&file->content, DRAFT_PATH, DRAFT_PLACE), model);
    shelf.spent_bytes = RP_MAX_ALL_MODEL_BYTES;
    assert_null(rp_model_bake(&file->content, model, 0, &model->skeleton, DRAFT_PLACE));
    assert_contains(draft_error(file), "the game's models unfold to more than the limit");
}

// Each file would be just within its own limit, going by its commas.
TEST(loading_a_game_applies_the_bound) {
    enum { COMMAS = 1500000, FILES = 5 };
    draft *file = *state;
    char *commas = memset(rp_arena_take(&file->arena, COMMAS + 1), ',', COMMAS);
    const char *shapes = "";
    for (int index = 0; index < FILES; index++) {
        const char *path = rp_arena_format(&file->arena, "models/%d.gltf", index);
        draft_add_text(file, path, commas);
        shapes = rp_arena_format(&file->arena, "%s{`kind`:`model`,`model`:`%s`},", shapes, path);
    }
    draft_add_text(file, RP_GAME_FILE, "{`format`: 1, `name`: `keep`}");
    draft_add_text(file, "levels/a.json",
                   rp_arena_format(&file->arena, "{`spawns`:[{}],`shapes`:[%s]}", shapes));
    assert_null(rp_game_load(&file->files, &file->report));
    assert_int_equal(file->report.findings.count, FILES);
    assert_contains(file->report.findings.items[FILES - 1].message, "the game's models unfold");
}

TEST(an_unknown_model_is_reported_where_it_is_named) {
    draft *file = *state;
    draft_add_glb(file, DRAFT_PATH, "`nodes`:[]");
    assert_null(rp_model_load(&file->content, "models/tset.glb", DRAFT_PLACE));
    assert_string_equal(draft_error(file), "user.json:3:7: unknown model \"models/tset.glb\"; "
                                           "did you mean \"models/test.glb\"?");
}

static rp_file sound_file(draft *file, rp_arena *arena) {
    add_data(file);
    draft_accessor(file, "`componentType`:5126,`type`:`VEC3`,`count`:3,`sparse`:{`count`:1,"
                         "`indices`:{`bufferView`:2,`componentType`:5121},"
                         "`values`:{`bufferView`:0,`byteOffset`:12}}");
    draft_load(file, SKINNED("[1,0]") ",`animations`:[{`samplers`:[{`input`:1,`output`:7}],"
                                      "`channels`:[" CHANNEL("scale") "]}]");
    rp_file sound = file->files.list.items[0];
    sound.bytes = rp_arena_copy(arena, sound.bytes, sound.size);
    return sound;
}

static const rp_model *load_bytes(draft *file, const uint8_t *bytes, size_t size) {
    draft_reset(file);
    rp_files_add(&file->files, DRAFT_PATH, NULL, bytes, size);
    const rp_model *model = rp_model_load(&file->content, DRAFT_PATH, DRAFT_PLACE);
    assert_true((model == NULL) == (file->report.error_count > 0));
    return model;
}

TEST(every_truncation_is_called_one) {
    rp_arena arena = {0};
    rp_file sound = sound_file(*state, &arena);
    for (size_t size = 4; size < sound.size; size++) {
        assert_null(load_bytes(*state, sound.bytes, size));
        assert_contains(draft_error(*state), "truncated");
    }
    rp_arena_release(&arena);
}

static void assert_usable(draft *file, const rp_model *model) {
    for (uint32_t index = 0; index < model->index_count; index++) {
        assert_true(model->indices[index] < model->vertex_count);
        const rp_model_vertex *vertex = &model->vertices[model->indices[index]];
        float sum = 0;
        for (int slot = 0; slot < 4; slot++) {
            assert_true(vertex->joints[slot] < model->joint_count);
            assert_true(model->joints[vertex->joints[slot]].bone < model->skeleton.bone_count);
            sum += vertex->weights[slot];
        }
        assert_near(sum, 1, 1e-5);
    }
    for (uint32_t index = 0; index < model->animation_count; index++) {
        rp_pose *pose = rp_pose_create(&file->arena, &model->skeleton);
        rp_pose_sample(pose,
                       rp_model_bake(&file->content, model, index, &model->skeleton, DRAFT_PLACE),
                       draft_random(file, -1, 3));
        assert_true(isfinite(rp_pose_get(pose, 0).scale.x));
    }
}

// A digit becomes another digit, so that most of the damage gets past the JSON parser.
TEST(random_damage_gives_an_error_or_a_usable_model) {
    draft *file = *state;
    rp_arena arena = {0};
    rp_file sound = sound_file(file, &arena);
    uint8_t *bytes = rp_arena_take(&arena, sound.size);
    uint32_t loaded = 0;
    for (int round = 0; round < 5000; round++) {
        memcpy(bytes, sound.bytes, sound.size);
        for (int change = 0; change <= round % 3; change++) {
            uint8_t *byte = &bytes[(size_t)draft_random(file, 0, (float)sound.size - 0.5F)];
            *byte = (uint8_t)(rp_is_digit((char)*byte) ? draft_random(file, '0', '9' + 0.9F)
                                                       : draft_random(file, 0, 255.9F));
        }
        const rp_model *model = load_bytes(file, bytes, sound.size);
        if (model != NULL) {
            assert_usable(file, model);
            loaded++;
        }
    }
    assert_in_range(loaded, 100, 4900);
    rp_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(inconsistent_files_are_refused),
        DRAFT_TEST(bad_accessors_are_refused),
        DRAFT_TEST(a_game_reads_each_model_once_and_bounds_them_together),
        DRAFT_TEST(loading_a_game_applies_the_bound),
        DRAFT_TEST(an_unknown_model_is_reported_where_it_is_named),
        DRAFT_TEST(every_truncation_is_called_one),
        DRAFT_TEST(random_damage_gives_an_error_or_a_usable_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

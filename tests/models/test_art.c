// Models as a frontend opens them.
#include "models/draft.h"
#include "riposte/client.h"

static rp_art *art_of(draft *file, const char *members) {
    rp_art *art = rp_art_create(NULL);
    draft_add_glb(file, "art/test.glb", members);
    const rp_file *made = &file->files.list.items[file->files.list.count - 1];
    assert_int_equal(rp_art_add(art, made->path, made->bytes, made->size), RP_OK);
    return art;
}

static const rp_art_model *open_well(rp_art *art) {
    const rp_art_model *model = rp_art_open_model(art, "art/test.glb", NULL);
    const char *problem = rp_art_next_problem(art);
    if (problem != NULL) {
        fail_msg("%s", problem);
    }
    assert_non_null(model);
    return model;
}

// Accessors 0 to 3: places, the same as indices backwards, texture coordinates and offsets.
static void add_triangle(draft *file) {
    DRAFT_FLOATS(file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    draft_data(file, DRAFT_ARRAY(uint16_t, 2, 1, 0), 5123, 1, "");
    DRAFT_FLOATS(file, 2, 0, 0, 0.5F, 0, 0, 0.25F);
    DRAFT_FLOATS(file, 3, 0, 0, 0, 0, 0, 0, 0, 0, 7);
}

#define MESH                                                                            \
    "`meshes`:[{`weights`:[0.25,0.5],`extras`:{`targetNames`:[`rise`]},`primitives`:[{" \
    "`attributes`:{`POSITION`:0,`TEXCOORD_1`:2},`indices`:1,`targets`:[{`POSITION`:3},{}]}]}]"

TEST(coordinates_and_morphs_stay_with_their_vertices_when_flat_shading_reorders_them) {
    add_triangle(*state);
    rp_art *art = art_of(*state, MESH ",`nodes`:[{`name`:`a`,`mesh`:0},{`name`:`b`,`mesh`:0,`"
                                      "weights`:[1,0],`translation`:[0,3,0]}]");
    const rp_art_model *model = open_well(art);
    assert_ptr_equal(open_well(art), model);
    assert_int_equal(model->part_count, 2);
    const rp_art_part *part = &model->parts[1];
    assert_string_equal(part->node, "b");
    assert_near(model->bones[part->bone].rest.values[13], 3, 0);
    assert_int_equal(part->material, model->material_count - 1);
    assert_int_equal(model->indices[part->first_index], part->first_vertex);
    for (size_t index = 0; index < 3; index++) {
        const rp_art_vertex *vertex = &model->vertices[part->first_vertex + index];
        assert_near(vertex->uvs[1][0], vertex->position.x / 2, 0);
        assert_near(vertex->uvs[1][1], vertex->position.y / 4, 0);
        assert_near(part->offsets[index].position.z, 7 * vertex->position.y, 0);
        assert_near(part->offsets[3 + index].position.z, 0, 0);
    }
    assert_int_equal(model->morph_count, 4);
    assert_string_equal(model->morphs[part->first_morph].name, "rise");
    assert_string_equal(model->morphs[1].name, "");
    assert_near(model->morphs[1].weight, 0.5, 0);
    assert_near(model->morphs[2].weight, 1, 0);
    rp_art_destroy(art);
}

#define CLIP(name, interpolation, output, path)                                 \
    "{`name`:`" name "`,`samplers`:[{`input`:4,`interpolation`:`" interpolation \
    "`,`output`:" #output "}],`channels`:[{`sampler`:0,`target`:{`node`:0,`path`:`" path "`}}]}"

static float weight_of(const rp_art_model *model, const char *clip, float seconds, size_t morph) {
    float weights[2];
    assert_int_equal(
        rp_art_morph_weights(model, rp_art_find_clip(model, clip), seconds, weights, 2), 2);
    return weights[morph];
}

TEST(clips_move_joints_and_weights_by_step_line_and_cubic) {
    draft *file = *state;
    add_triangle(file);
    DRAFT_FLOATS(file, 1, 1, 3);
    DRAFT_FLOATS(file, 1, 0, 1, 1, 0);
    DRAFT_FLOATS(file, 1, 9, 9, 0, 0, 2, 0, 1, 0, 1, 1, 9, 9);
    DRAFT_FLOATS(file, 3, 0, 0, 0, 8, 0, 0);
    rp_art *art =
        art_of(file, MESH
               ",`nodes`:[{`mesh`:0}],`animations`:[" CLIP("line", "LINEAR", 5, "weights") "," CLIP(
                   "step", "STEP", 5, "weights") "," CLIP("cubic", "CUBICSPLINE", 6,
                                                          "weights") "," CLIP("slide", "LINEAR", 7,
                                                                              "translation") "]");
    const rp_art_model *model = open_well(art);
    assert_near(weight_of(model, "line", 1.5F, 1), 0.75, 1e-6);
    assert_near(weight_of(model, "line", 0, 1), 1, 0);
    assert_near(weight_of(model, "line", 9, 1), 0, 0);
    assert_near(weight_of(model, "step", 2.9F, 0), 0, 0);
    assert_near(weight_of(model, "step", 3, 0), 1, 0);
    assert_near(weight_of(model, "absent", 2, 1), 0.5, 0);

    // Halfway, Hermite's curve is the mean of the ends plus an eighth of the span times the fall in
    // slope.
    assert_near(weight_of(model, "cubic", 2, 0), 0.5 + 2.0 / 8 * (2 - 1), 1e-6);

    int32_t slide = rp_art_find_clip(model, "slide");
    rp_matrix4 matrix;
    assert_near(model->clips[slide].seconds, 3, 0);
    assert_int_equal(rp_art_skinning(model, slide, 1.5F, &matrix, 1), 1);
    assert_near(matrix.values[12], 2, 1e-5);
    assert_int_equal(rp_art_pose(model, RP_AT_REST, 1.5F, &matrix, 1), 1);
    assert_near(matrix.values[12], 0, 0);
    assert_int_equal(rp_art_skinning(NULL, 0, 0, &matrix, 1) + rp_art_pose(model, 0, 0, NULL, 1),
                     0);
    rp_art_destroy(art);
}

TEST(materials_have_their_factors_and_images_from_a_view_a_uri_or_a_file) {
    draft_view(*state, "view", 4, "");
    rp_art *art = art_of(
        *state,
        "`images`:[{`bufferView`:0},{`uri`:`data:image/png;base64,dXJp`},{`uri`:`a%20b.png`}],"
        "`samplers`:[{`wrapT`:33071}],`textures`:[{`source`:0},{`source`:1,`sampler`:0},{`source`:"
        "2}],"
        "`materials`:[{`name`:`m`,`alphaMode`:`MASK`,`alphaCutoff`:0.25,`doubleSided`:true,"
        "`emissiveFactor`:[1,0.5,0],`extensions`:{`KHR_materials_emissive_strength`:{`"
        "emissiveStrength`:4}},"
        "`pbrMetallicRoughness`:{`roughnessFactor`:0.5,`metallicRoughnessTexture`:{`index`:0}},"
        "`occlusionTexture`:{`index`:1,`texCoord`:1,`strength`:0.75},"
        "`normalTexture`:{`index`:2,`scale`:2,`extensions`:{`KHR_texture_transform`:"
        "{`rotation`:1.5707963,`scale`:[2,3],`offset`:[4,5]}}}}]");
    rp_art_add(art, "art/a b.png", "file", 4);
    const rp_art_material *material = open_well(art)->materials;
    assert_true(material->alpha_mode == RP_ALPHA_MASK && material->is_double_sided &&
                !material->is_unlit);
    const float actual[] = {
        material->alpha_cutoff, material->emission[1],        material->metal,
        material->roughness,    material->occlusion_strength, material->normal_scale};
    assert_memory_equal(actual, ((float[]){0.25F, 2, 1, 0.5F, 0.75F, 2}), sizeof actual);
    assert_null(material->colour_texture.image);
    assert_memory_equal(material->metal_roughness_texture.image->bytes, "view", 4);
    assert_int_equal(material->occlusion_texture.image->size, 3);
    assert_memory_equal(material->occlusion_texture.image->bytes, "uri", 3);
    assert_memory_equal(material->normal_texture.image->bytes, "file", 4);
    assert_int_equal(material->occlusion_texture.uv_set, 1);
    assert_int_equal(material->occlusion_texture.wraps[1], RP_WRAP_CLAMP);
    const float turned[] = {0, 3, 4, -2, 0, 5};
    for (size_t index = 0; index < 6; index++) {
        assert_near(material->normal_texture.transform[index / 3][index % 3], turned[index], 1e-5);
    }
    rp_art_destroy(art);
}

TEST(a_mistake_is_one_problem_with_its_place_and_only_that_of_an_image_spares_the_model) {
    static const struct {
        const char *members;
        const char *problem;
        bool opens;
    } cases[] = {{"`images`:[{`uri`:`gone.png`}]",
                  "images[0].uri: the file \"art/gone.png\" is missing", true},
                 {"`images`:[{`uri`:`../../up.png`}]", "leads outside the game folder", true},
                 {"`materials`:[{`normalTexture`:{`index`:3}}]",
                  "normalTexture.index: there is no textures[3]", false},
                 {"`materials`:[{`alphaMode`:`ADD`}]", "unknown alpha mode \"ADD\"", false},
                 {MESH ",`nodes`:[{`mesh`:0,`weights`:[1]}]",
                  "nodes[0].weights: expected 2 numbers, not 1", false},
                 {MESH ",`nodes`:[{`mesh`:0}],`animations`:[" CLIP("a", "LINEAR", 4, "weights") "]",
                  "its 2 keys need 4 weights, but its output has 2", false},
                 {"`nodes`:[{`mesh`:0}],`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0,`"
                  "TEXCOORD_0`:0}}]}]",
                  "TEXCOORD_0: this needs 2 components", false}};
    add_triangle(*state);
    DRAFT_FLOATS(*state, 1, 1, 3);
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_art *art = art_of(*state, cases[index].members);
        for (int attempt = 0; attempt < 2; attempt++) {
            assert_int_equal(rp_art_open_model(art, "art/test.glb", NULL) != NULL,
                             cases[index].opens);
        }
        assert_contains(rp_art_next_problem(art), cases[index].problem);
        assert_null(rp_art_next_problem(art));
        rp_art_destroy(art);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(coordinates_and_morphs_stay_with_their_vertices_when_flat_shading_reorders_them),
        DRAFT_TEST(clips_move_joints_and_weights_by_step_line_and_cubic),
        DRAFT_TEST(materials_have_their_factors_and_images_from_a_view_a_uri_or_a_file),
        DRAFT_TEST(
            a_mistake_is_one_problem_with_its_place_and_only_that_of_an_image_spares_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

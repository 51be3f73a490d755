// A model, which is the first part, as the server and as a frontend read it.
#include "anim/model.h"
#include "fuzz/playing.h"

enum { ROOM = 256, POSED_CLIPS = 2 };

static void load_for_rules(const rp_files *files, const char *path) {
    const rp_content *content = scratch_content(files);
    rp_place place = {path, 1, 1};
    const rp_model *model = rp_model_load(content, path, place);
    if (model != NULL && model->animation_count > 0) {
        rp_model_bake(content, model, 0, &model->skeleton, place);
    }
    rp_scenery_load(content, path, place);
    rp_node_tree_load(content, path, place);
}

static void check_meshes(const rp_art_model *model) {
    for (uint32_t index = 0; index < model->index_count; index++) {
        FUZZ_REQUIRE(model->indices[index] < model->vertex_count);
    }
    for (const rp_art_part *part = model->parts; part < model->parts + model->part_count; part++) {
        FUZZ_REQUIRE(part->bone < model->bone_count && part->material < model->material_count);
        FUZZ_REQUIRE(part->first_vertex + part->vertex_count <= model->vertex_count);
        FUZZ_REQUIRE(part->first_index + part->index_count <= model->index_count);
        FUZZ_REQUIRE(part->first_morph + part->morph_count <= model->morph_count);
        read_all(part->offsets, sizeof *part->offsets * part->morph_count * part->vertex_count);
    }
    for (uint32_t index = 0; index < model->image_count; index++) {
        read_all(model->images[index].bytes, model->images[index].size);
    }
}

static bool load_as_art(const rp_files *files, const char *path) {
    static rp_matrix4 matrices[ROOM];
    static float weights[ROOM];
    rp_art *art = art_of_files(files);
    const rp_art_model *model = rp_art_open_model(art, path, NULL);
    if (model != NULL && model->part_count > 0) {
        check_meshes(model);
    }
    for (int32_t clip = -1; model != NULL && clip < POSED_CLIPS; clip++) {
        rp_art_pose(model, clip, 0.3F, matrices, ROOM);
        rp_art_skinning(model, clip, 100, matrices, ROOM);
        rp_art_morph_weights(model, clip, 0.3F, weights, ROOM);
    }
    return finish_art(art);
}

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_files files = files_over_backdrop(&parts);
    const char *path = parts.list.count > 0 ? parts.list.items[0].path : "absent.glb";
    load_for_rules(&files, path);
    bool is_sound = load_as_art(&files, path);
    rp_files_release(&files);
    parts_release(&parts);
    return is_sound;
}

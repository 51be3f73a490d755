#include "src/art_model.h"

#include "src/matrices.h"

#include <string.h>

static void copy_element(const rp_gltf_accessor *accessor, size_t element, float *numbers) {
    if (accessor->count > 0) {
        memcpy(numbers, accessor->numbers + element * accessor->width,
               accessor->width * sizeof(float));
    }
}

static void read_vertices(rp_gltf *gltf, const rp_gltf_primitive *primitive,
                          const rp_model_vertex *plain, rp_art_vertex *vertices) {
    const rp_value *attributes = rp_value_member(primitive->value, "attributes");
    uint32_t count = primitive->element_count;
    rp_gltf_accessor colours = rp_gltf_attribute(gltf, attributes, "COLOR_0", 3, 4, count);
    rp_gltf_accessor first_uvs = rp_gltf_attribute(gltf, attributes, "TEXCOORD_0", 2, 2, count);
    rp_gltf_accessor second_uvs = rp_gltf_attribute(gltf, attributes, "TEXCOORD_1", 2, 2, count);
    for (uint32_t index = 0; index < primitive->vertex_count; index++) {
        const rp_model_vertex *from = &plain[index];
        rp_art_vertex *to = &vertices[index];
        *to = (rp_art_vertex){.position = {from->position.x, from->position.y, from->position.z},
                              .normal = {from->normal.x, from->normal.y, from->normal.z},
                              .colour = {1, 1, 1, 1}};
        memcpy(to->joints, from->joints, sizeof to->joints);
        memcpy(to->weights, from->weights, sizeof to->weights);
        size_t element = rp_element_of(primitive, index);
        copy_element(&colours, element, to->colour);
        copy_element(&first_uvs, element, to->uvs[0]);
        copy_element(&second_uvs, element, to->uvs[1]);
    }
}

static rp_art_part part_of(rp_gltf *gltf, const rp_model *model,
                           const rp_gltf_primitive *primitive) {
    uint32_t bone = model->source->node_bones[primitive->node];
    uint32_t material = rp_gltf_link(gltf, primitive->value, "material", RP_GLTF_MATERIALS);
    return (rp_art_part){
        .node = model->skeleton.bones[bone].name,
        .bone = bone,
        .material = material != RP_GLTF_NONE ? material : gltf->tables[RP_GLTF_MATERIALS].count,
        .first_vertex = primitive->first_vertex,
        .vertex_count = primitive->vertex_count,
        .first_index = primitive->first_index,
        .index_count = primitive->index_count};
}

static void read_parts(rp_gltf *gltf, const rp_gltf_meshes *meshes, rp_opened_model *opened) {
    const rp_model *model = opened->model;
    if (!rp_gltf_spend(gltf, NULL, (uint64_t)model->vertex_count * sizeof(rp_art_vertex))) {
        return;
    }
    rp_arena *arena = gltf->content->arena;
    rp_art_vertex *vertices = RP_ARENA_NEW(arena, rp_art_vertex, model->vertex_count);
    rp_art_part *parts = RP_ARENA_NEW(arena, rp_art_part, meshes->primitives.count);
    for (uint32_t index = 0; index < meshes->primitives.count; index++) {
        const rp_gltf_primitive *primitive = &meshes->primitives.items[index];
        read_vertices(gltf, primitive, model->vertices + primitive->first_vertex,
                      vertices + primitive->first_vertex);
        parts[index] = part_of(gltf, model, primitive);
    }
    rp_art_model *shown = &opened->shown;
    shown->vertices = vertices;
    shown->indices = model->indices;
    shown->parts = parts;
    shown->vertex_count = model->vertex_count;
    shown->index_count = model->index_count;
    shown->part_count = meshes->primitives.count;
    rp_art_read_morphs(gltf, meshes, parts, opened);
}

static void list_skeleton(rp_gltf *gltf, const rp_model *model, rp_art_model *shown) {
    rp_arena *arena = gltf->content->arena;
    rp_art_bone *bones = RP_ARENA_NEW(arena, rp_art_bone, model->skeleton.bone_count);
    for (uint32_t index = 0; index < model->skeleton.bone_count; index++) {
        const rp_bone *bone = &model->skeleton.bones[index];
        bones[index] = (rp_art_bone){.name = bone->name,
                                     .parent = bone->parent == RP_NO_BONE ? -1 : bone->parent,
                                     .node = bone->node,
                                     .rest = rp_matrix4_of(&gltf->nodes[bone->node].world)};
    }
    rp_art_joint *joints = RP_ARENA_NEW(arena, rp_art_joint, model->joint_count);
    for (uint32_t index = 0; index < model->joint_count; index++) {
        joints[index].bone = model->joints[index].bone;
        joints[index].inverse_bind = rp_matrix4_of(&model->joints[index].inverse_bind);
    }
    shown->bones = bones;
    shown->joints = joints;
    shown->bone_count = model->skeleton.bone_count;
    shown->joint_count = model->joint_count;
}

static void list_clips(rp_arena *arena, rp_opened_model *opened) {
    const rp_model *model = opened->model;
    rp_art_clip *clips = RP_ARENA_NEW(arena, rp_art_clip, model->animation_count);
    for (uint32_t index = 0; index < model->animation_count; index++) {
        clips[index].name = model->animations[index].name;
        clips[index].seconds = model->animations[index].seconds;
    }
    opened->shown.clips = clips;
    opened->shown.clip_count = model->animation_count;
    opened->clips = RP_ARENA_NEW(arena, rp_opened_clip, model->animation_count);
    opened->pose = rp_pose_create(arena, &model->skeleton);
    opened->matrices = RP_ARENA_NEW(arena, rp_matrix, model->skeleton.bone_count);
}

void rp_art_read_model(rp_opened_model *opened, const rp_content *content, rp_file file) {
    rp_gltf gltf;
    rp_gltf_open(&gltf, content, file);
    gltf.lists_primitives = true;
    rp_gltf_meshes meshes = rp_gltf_read_meshes(&gltf);
    opened->model = gltf.has_failed ? NULL : rp_gltf_make_model(&gltf, &meshes);
    if (opened->model != NULL) {
        list_skeleton(&gltf, opened->model, &opened->shown);
        list_clips(content->arena, opened);
        read_parts(&gltf, &meshes, opened);
        rp_art_read_materials(&gltf, &opened->shown);
    }
    opened->model = gltf.has_failed ? NULL : opened->model;
    rp_gltf_release_meshes(&meshes);
    rp_gltf_close(&gltf);
}

const rp_art_model *rp_inner_art_open_model(rp_inner_art *art, const char *path,
                                            const rp_datum *named_at) {
    if (art == NULL || path == NULL) {
        return NULL;
    }
    const rp_file *file = rp_files_find(&art->files, path);
    if (file == NULL) {
        const rp_value *value = (const rp_value *)named_at;
        rp_report_error(&art->report, value != NULL ? value->place : (rp_place){path, 1, 1},
                        "the model \"%.256s\" is missing", path);
        return NULL;
    }
    rp_opened_model *opened = art->models;
    while (opened != NULL && opened->file_bytes != file->bytes) {
        opened = opened->next;
    }
    if (opened == NULL) {
        opened = RP_ARENA_NEW(&art->arena, rp_opened_model, 1);
        *opened = (rp_opened_model){
            .shown.path = file->path, .next = art->models, .art = art, .file_bytes = file->bytes};
        art->models = opened;
        rp_content content = rp_art_content(art);
        rp_art_read_model(opened, &content, *file);
    }
    return opened->model != NULL ? &opened->shown : NULL;
}

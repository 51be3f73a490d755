// Blend shapes as morph targets. Assimp gives the shapes; their names and weights are the file's
// own.
#include "fbx/meshes.h"

#include <string.h>

// Maya puts the deformer's name and a dot first.
static const char *short_name(const rp_fbx_object *deformer, const rp_fbx_object *channel) {
    size_t length = strlen(deformer->name);
    bool has_prefix =
        strncmp(channel->name, deformer->name, length) == 0 && channel->name[length] == '.';
    return channel->name + (has_prefix ? length + 1 : 0);
}

static double full_weight(rp_fbx_source *source, const rp_fbx_object *channel) {
    rp_fbx_array weights = rp_fbx_child_array(source, channel->record, "FullWeights");
    // Blender writes a number for each vertex there.
    return weights.count == 1 && weights.items[0] > 0 ? weights.items[0] : 100;
}

// Blender writes it as a record, and others as a property.
static double percent_at_rest(const rp_fbx_object *channel) {
    return rp_fbx_number(channel, "DeformPercent", 0,
                         rp_fbx_field_at(rp_fbx_child(channel->record, "DeformPercent"), 0).number);
}

void rp_fbx_find_morphs(const rp_fbx_mesh *mesh, cJSON *json) {
    rp_fbx_source *source = &mesh->conversion->fbx.source;
    if (rp_fbx_child(mesh->geometry->record, "Shape") != NULL) {
        rp_fbx_refuse(source,
                      "\"%s\" has blend shapes of an old form; export it as FBX 2014 or later",
                      mesh->node->model->name);
    }
    cJSON *names = NULL;
    RP_EACH_LINK (deformer, &mesh->geometry->inputs, "Deformer", "BlendShape") {
        RP_EACH_LINK (channel, &deformer->object->inputs, "Deformer", "BlendShapeChannel") {
            if (rp_fbx_count_linked(&channel->object->inputs, "Geometry", "Shape") != 1) {
                rp_fbx_refuse(source,
                              "the blend shape \"%s\" has in-betweens, or no shape; make each "
                              "shape a target of its own",
                              channel->object->name);
            }
            if (names == NULL) {
                names =
                    cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, "extras"), "targetNames");
            }
            cJSON_AddItemToArray(names,
                                 cJSON_CreateString(short_name(deformer->object, channel->object)));
            float weight =
                (float)(percent_at_rest(channel->object) / full_weight(source, channel->object));
            rp_fbx_check_numbers(mesh->conversion, &weight, 1);
            rp_glb_append_number(json, "weights", (double)weight);
            *RP_LIST_PUSH(mesh->node->morphs) = *channel;
        }
    }
}

// Assimp's versions differ in the order of the shapes, and in which of the two names they give.
static const struct aiAnimMesh *take_shape(const rp_fbx_mesh *mesh, const struct aiMesh *part,
                                           const rp_fbx_object *channel, bool *is_taken) {
    const rp_fbx_object *geometry = rp_fbx_linked(&channel->inputs, "Geometry", "Shape");
    for (uint32_t index = 0; index < part->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *shape = part->mAnimMeshes[index];
        if (!is_taken[index] && shape->mNumVertices == part->mNumVertices &&
            (rp_fbx_is_called(mesh, channel, &shape->mName) ||
             rp_fbx_is_called(mesh, geometry, &shape->mName))) {
            is_taken[index] = true;
            return shape;
        }
    }
    rp_fbx_refuse(&mesh->conversion->fbx.source,
                  "Assimp loses the blend shape \"%s\"; give it a plain name, and export again",
                  channel->name);
}

static uint32_t add_difference(const rp_fbx_mesh *mesh, float *shape, const float *base,
                               uint32_t count) {
    for (size_t index = 0; index < 3 * (size_t)count; index++) {
        shape[index] -= base[index];
    }
    return rp_glb_add_offsets(&mesh->conversion->glb, shape, count);
}

void rp_fbx_write_morphs(const rp_fbx_mesh *mesh, const struct aiMesh *part, cJSON *primitive) {
    uint32_t count = part->mNumVertices;
    bool *is_taken = RP_ARENA_NEW(&mesh->conversion->fbx.source.arena, bool, part->mNumAnimMeshes);
    const float *positions = rp_fbx_positions(mesh, part->mVertices, count);
    const float *normals =
        part->mNormals != NULL ? rp_fbx_normals(mesh, part->mNormals, count) : NULL;
    for (uint32_t index = 0; index < mesh->node->morphs.count; index++) {
        const struct aiAnimMesh *shape =
            take_shape(mesh, part, mesh->node->morphs.items[index].object, is_taken);
        cJSON *target = rp_glb_append(primitive, "targets", NULL);
        cJSON_AddNumberToObject(target, "POSITION",
                                add_difference(mesh,
                                               rp_fbx_positions(mesh, shape->mVertices, count),
                                               positions, count));
        if (normals != NULL && shape->mNormals != NULL) {
            cJSON_AddNumberToObject(
                target, "NORMAL",
                add_difference(mesh, rp_fbx_normals(mesh, shape->mNormals, count), normals, count));
        }
    }
}

void rp_fbx_animate_morphs(rp_fbx_clip *clip, const rp_fbx_node *node) {
    rp_fbx *fbx = &clip->conversion->fbx;
    uint32_t count = node->morphs.count;
    rp_fbx_curve *curves = RP_ARENA_NEW(&fbx->source.arena, rp_fbx_curve, count);
    rp_fbx_times times = {0};
    for (uint32_t index = 0; index < count; index++) {
        const rp_fbx_object *channel = node->morphs.items[index].object;
        curves[index] =
            rp_fbx_curve_of(fbx, clip->take, channel, "DeformPercent", 0, percent_at_rest(channel));
        rp_fbx_add_times(&times, &curves[index]);
    }
    if (!rp_fbx_plan_samples(clip, node, &times)) {
        return;
    }
    float *weights = RP_ARENA_NEW(&fbx->source.arena, float, (size_t)count *times.count);
    for (uint32_t index = 0; index < count; index++) {
        double full = full_weight(&fbx->source, node->morphs.items[index].object);
        for (size_t key = 0; key < times.count; key++) {
            weights[key * count + index] =
                (float)(rp_fbx_curve_at(&curves[index], times.items[key]) / full);
        }
    }
    rp_fbx_aim_channel(rp_fbx_add_channel(clip, &times, weights, count, 1), node->index, "weights");
}

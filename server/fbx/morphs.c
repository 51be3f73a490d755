// Blend shapes as morph targets. Assimp gives the shapes; their names and weights are the file's own.
#include "fbx/meshes.h"

#include <string.h>

// Maya puts the deformer's name and a dot first.
static const char *short_name(const rp_fbx_object *deformer, const rp_fbx_object *channel) {
    size_t length = strlen(deformer->name);
    bool has_prefix = strncmp(channel->name, deformer->name, length) == 0 && channel->name[length] == '.';
    return channel->name + (has_prefix ? length + 1 : 0);
}

static double full_weight(rp_fbx_source *source, const rp_fbx_object *channel) {
    rp_fbx_array weights = rp_fbx_child_array(source, channel->record, "FullWeights");
    // Blender writes a number for each vertex there.
    return weights.count == 1 && weights.items[0] > 0 ? weights.items[0] : 100;
}

void rp_fbx_find_morphs(const rp_fbx_mesh *mesh, cJSON *json) {
    rp_fbx_source *source = &mesh->conversion->fbx.source;
    cJSON *names = NULL;
    RP_EACH_LINK(deformer, &mesh->geometry->inputs, "Deformer", "BlendShape") {
        RP_EACH_LINK(channel, &deformer->object->inputs, "Deformer", "BlendShapeChannel") {
            if (rp_fbx_count_linked(&channel->object->inputs, "Geometry", "Shape") != 1) {
                rp_fbx_refuse(source, "the blend shape \"%s\" has in-betweens, or no shape; make each shape a target of its own", channel->object->name);
            }
            if (names == NULL) {
                names = cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, "extras"), "targetNames");
            }
            cJSON_AddItemToArray(names, cJSON_CreateString(short_name(deformer->object, channel->object)));
            float weight = (float)(rp_fbx_number(channel->object, "DeformPercent", 0, 0) / full_weight(source, channel->object));
            rp_fbx_check_numbers(mesh->conversion, &weight, 1);
            rp_glb_append_number(json, "weights", (double)weight);
            *RP_LIST_PUSH(mesh->node->morphs) = *channel;
        }
    }
}

// Assimp's order differs between its versions, so the name decides among those that are left.
static const struct aiAnimMesh *take_shape(const rp_fbx_mesh *mesh, const struct aiMesh *part, const rp_fbx_object *channel, bool *is_taken) {
    for (uint32_t index = 0; index < part->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *shape = part->mAnimMeshes[index];
        if (!is_taken[index] && shape->mNumVertices == part->mNumVertices && rp_fbx_is_called(mesh, channel, &shape->mName)) {
            is_taken[index] = true;
            return shape;
        }
    }
    rp_fbx_refuse(&mesh->conversion->fbx.source, "Assimp loses the blend shape \"%s\"; give it a plain name, and export again", channel->name);
}

static uint32_t add_difference(const rp_fbx_mesh *mesh, float *shape, const float *base, uint32_t count) {
    for (size_t index = 0; index < 3 * (size_t)count; index++) {
        shape[index] -= base[index];
    }
    return rp_glb_add_offsets(&mesh->conversion->glb, shape, count);
}

void rp_fbx_write_morphs(const rp_fbx_mesh *mesh, const struct aiMesh *part, cJSON *primitive) {
    uint32_t count = part->mNumVertices;
    bool *is_taken = RP_ARENA_NEW(&mesh->conversion->fbx.source.arena, bool, part->mNumAnimMeshes);
    const float *positions = rp_fbx_positions(mesh, part->mVertices, count);
    const float *normals = part->mNormals != NULL ? rp_fbx_normals(mesh, part->mNormals, count) : NULL;
    for (uint32_t index = 0; index < mesh->node->morphs.count; index++) {
        const struct aiAnimMesh *shape = take_shape(mesh, part, mesh->node->morphs.items[index].object, is_taken);
        cJSON *target = rp_glb_append(primitive, "targets", NULL);
        cJSON_AddNumberToObject(target, "POSITION", add_difference(mesh, rp_fbx_positions(mesh, shape->mVertices, count), positions, count));
        if (normals != NULL && shape->mNormals != NULL) {
            cJSON_AddNumberToObject(target, "NORMAL", add_difference(mesh, rp_fbx_normals(mesh, shape->mNormals, count), normals, count));
        }
    }
}

void rp_fbx_animate_morphs(rp_fbx_clip *clip, const rp_fbx_node *node) {
    rp_fbx *fbx = &clip->conversion->fbx;
    uint32_t count = node->morphs.count;
    rp_fbx_curve *curves = RP_ARENA_NEW(&fbx->source.arena, rp_fbx_curve, count);
    rp_fbx_times times = {0};
    for (uint32_t index = 0; index < count; index++) {
        curves[index] = rp_fbx_curve_of(fbx, clip->take, node->morphs.items[index].object, "DeformPercent", 0, 0);
        rp_fbx_add_times(&times, &curves[index]);
    }
    if (!rp_fbx_plan_samples(clip, node, &times)) {
        return;
    }
    float *weights = RP_ARENA_NEW(&fbx->source.arena, float, (size_t)count * times.count);
    for (uint32_t index = 0; index < count; index++) {
        double full = full_weight(&fbx->source, node->morphs.items[index].object);
        for (size_t key = 0; key < times.count; key++) {
            weights[key * count + index] = (float)(rp_fbx_curve_at(&curves[index], times.items[key]) / full);
        }
    }
    rp_fbx_aim_channel(rp_fbx_add_channel(clip, &times, weights, count, 1), node->index, "weights");
}

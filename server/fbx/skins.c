// Assimp gives the weights. The joints and their bind matrices are the file's own.
#include "content/text.h"
#include "fbx/meshes.h"

#include <assimp/cimport.h>
#include <string.h>

static const rp_fbx_object *joint_of(const rp_fbx_link *cluster) {
    return rp_fbx_linked(&cluster->object->inputs, "Model", NULL);
}

void rp_fbx_find_joints(rp_fbx_mesh *mesh) {
    rp_fbx_source *source = &mesh->conversion->fbx.source;
    const char *name = mesh->node->model->name;
    const rp_fbx_object *skin = rp_fbx_linked(&mesh->geometry->inputs, "Deformer", "Skin");
    if (skin == NULL) {
        return;
    }
    const char *method = rp_fbx_field_at(rp_fbx_child(skin->record, "SkinningType"), 0).text;
    if (strcmp(method, "DualQuaternion") == 0 || strcmp(method, "Blend") == 0 ||
        rp_fbx_count_linked(&mesh->geometry->inputs, "Deformer", "Skin") > 1) {
        rp_fbx_refuse(source,
                      "\"%s\" has dual quaternions or several skins; give it one skin with classic "
                      "linear skinning",
                      name);
    }
    RP_EACH_LINK (cluster, &skin->inputs, "Deformer", "Cluster") {
        if (joint_of(cluster) == NULL || mesh->clusters.count >= UINT16_MAX) {
            rp_fbx_refuse(source, "the skin of \"%s\" lacks a joint; export the skeleton with it",
                          name);
        }
        for (uint32_t index = 0; index < mesh->clusters.count; index++) {
            if (strcmp(joint_of(&mesh->clusters.items[index])->name, joint_of(cluster)->name) ==
                0) {
                rp_fbx_refuse(source, "\"%s\" has two joints named \"%s\"; rename one", name,
                              joint_of(cluster)->name);
            }
        }
        *RP_LIST_PUSH(mesh->clusters) = *cluster;
    }
}

static uint16_t find_joint(const rp_fbx_mesh *mesh, const struct aiBone *bone) {
    const char *name = rp_text_mend(&mesh->conversion->fbx.source.arena, bone->mName.data);
    for (uint32_t index = 0; index < mesh->clusters.count; index++) {
        if (strcmp(joint_of(&mesh->clusters.items[index])->name, name) == 0) {
            return (uint16_t)index;
        }
    }
    rp_fbx_refuse(&mesh->conversion->fbx.source,
                  "Assimp misreads the name of the joint \"%s\"; rename it", bone->mName.data);
}

// Of each vertex.
typedef struct {
    uint32_t count;
    float sum;
    uint32_t placed;
} tally;

// Gives how many sets of four weights the part needs.
static uint32_t count_weights(const struct aiMesh *part, tally *tallies) {
    uint32_t most = 1;
    for (uint32_t index = 0; index < part->mNumBones; index++) {
        const struct aiBone *bone = part->mBones[index];
        for (uint32_t number = 0; number < bone->mNumWeights; number++) {
            struct aiVertexWeight given = bone->mWeights[number];
            if (given.mWeight > 0 && given.mVertexId < part->mNumVertices) {
                tally *own = &tallies[given.mVertexId];
                own->sum += given.mWeight;
                most = ++own->count > most ? own->count : most;
            }
        }
    }
    return (most + 3) / 4;
}

void rp_fbx_write_weights(rp_fbx_mesh *mesh, const struct aiMesh *part, cJSON *attributes) {
    rp_arena *arena = &mesh->conversion->fbx.source.arena;
    rp_glb *glb = &mesh->conversion->glb;
    tally *tallies = RP_ARENA_NEW(arena, tally, part->mNumVertices);
    uint32_t sets = count_weights(part, tallies);
    size_t set_size = 4 * (size_t)part->mNumVertices;
    uint16_t *joints = RP_ARENA_NEW(arena, uint16_t, sets * set_size);
    float *weights = RP_ARENA_NEW(arena, float, sets *set_size);
    for (uint32_t index = 0; index < part->mNumBones; index++) {
        const struct aiBone *bone = part->mBones[index];
        uint16_t joint = find_joint(mesh, bone);
        for (uint32_t number = 0; number < bone->mNumWeights; number++) {
            struct aiVertexWeight given = bone->mWeights[number];
            if (given.mWeight > 0 && given.mVertexId < part->mNumVertices) {
                tally *own = &tallies[given.mVertexId];
                size_t slot =
                    own->placed / 4 * set_size + 4 * (size_t)given.mVertexId + own->placed % 4;
                joints[slot] = joint;
                weights[slot] = given.mWeight / own->sum;
                own->placed++;
            }
        }
    }
    for (size_t vertex = 0; vertex < part->mNumVertices; vertex++) {
        if (tallies[vertex].count == 0) {
            joints[4 * vertex] = (uint16_t)mesh->clusters.count;
            weights[4 * vertex] = 1;
            mesh->has_loose_vertices = true;
        }
    }
    rp_fbx_check_numbers(mesh->conversion, weights, sets * set_size);
    for (uint32_t set = 0; set < sets; set++) {
        cJSON_AddNumberToObject(
            attributes, rp_arena_format(arena, "JOINTS_%u", set),
            rp_glb_add_joints(glb, joints + set * set_size, part->mNumVertices));
        cJSON_AddNumberToObject(
            attributes, rp_arena_format(arena, "WEIGHTS_%u", set),
            rp_glb_add_floats(glb, weights + set * set_size, part->mNumVertices, 4));
    }
}

void rp_fbx_write_skin(const rp_fbx_mesh *mesh) {
    enum { MATRIX = 16, FIRST_SHIFT = 12, DIAGONAL_STEP = 5 };
    rp_fbx_conversion *self = mesh->conversion;
    uint32_t count = mesh->clusters.count + mesh->has_loose_vertices;
    float *matrices = RP_ARENA_NEW(&self->fbx.source.arena, float, (size_t)MATRIX *count);
    uint32_t number = 0;
    cJSON *skin = rp_glb_append(self->glb.root, "skins", &number);
    for (size_t joint = 0; joint < mesh->clusters.count; joint++) {
        const rp_fbx_link *cluster = &mesh->clusters.items[joint];
        rp_fbx_array given =
            rp_fbx_child_array(&self->fbx.source, cluster->object->record, "Transform");
        if (given.count != MATRIX) {
            rp_fbx_refuse_damage(&self->fbx.source, "a joint has no bind matrix");
        }
        for (size_t index = 0; index < MATRIX; index++) {
            bool is_shift = index >= FIRST_SHIFT && index < MATRIX - 1;
            matrices[joint * MATRIX + index] =
                (float)given.items[index] * (is_shift ? self->metres : 1);
        }
        rp_glb_append_number(skin, "joints", self->nodes[joint_of(cluster)->node - 1].index);
    }
    if (mesh->has_loose_vertices) {
        for (size_t index = 0; index < MATRIX; index += DIAGONAL_STEP) {
            matrices[(size_t)mesh->clusters.count * MATRIX + index] = 1;
        }
        rp_glb_append_number(skin, "joints", mesh->node->index);
    }
    rp_fbx_check_numbers(self, matrices, (size_t)MATRIX * count);
    cJSON_AddNumberToObject(skin, "inverseBindMatrices",
                            rp_glb_add_floats(&self->glb, matrices, count, MATRIX));
    cJSON_AddNumberToObject(mesh->node->json, "skin", number);
}

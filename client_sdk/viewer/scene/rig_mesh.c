#include "scene/rig_mesh.h"

#include "scene/shapes.h"

#include <stdlib.h>

static float linear_of(uint8_t srgb) {
    float level = (float)srgb / 255;
    return level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
}

// Gives how many joints they follow.
static uint32_t convert(const rp_vertex *from, rp_art_vertex *to, size_t count) {
    uint32_t joint_count = 0;
    for (size_t index = 0; index < count; index++) {
        to[index] = (rp_art_vertex){.position = from[index].position, .normal = from[index].normal};
        for (size_t slot = 0; slot < 4; slot++) {
            uint16_t joint = from[index].joints[slot];
            to[index].colour[slot] = linear_of(from[index].colour[slot]);
            to[index].joints[slot] = joint;
            to[index].weights[slot] = from[index].weights[slot];
            joint_count = joint < joint_count ? joint_count : joint + 1U;
        }
    }
    return joint_count;
}

// Its joints' places at rest are not known, and matter only to the levels of detail. Back faces are
// drawn, since it may be open.
static size_t add_model(rp_meshes *meshes, rp_plain_model *plain, uint32_t joint_count) {
    rp_art_joint *joints = calloc(joint_count + 1, sizeof *joints);
    if (joints == NULL) {
        return RP_MESHES;
    }
    rp_plain_model_finish(plain, "");
    for (size_t index = 0; index < joint_count; index++) {
        joints[index] = plain->joint;
    }
    plain->material.is_double_sided = true;
    plain->model.joints = joints;
    plain->model.joint_count = joint_count;
    size_t mesh = rp_meshes_add(
        meshes,
        &(rp_mesh_recipe){.model = &plain->model, .is_look = true, .white_is_team_colour = true});
    free(joints);
    return mesh;
}

size_t rp_meshes_add_rig(rp_meshes *meshes, const rp_client *client, rp_id rig) {
    size_t vertex_count = rp_client_vertices(client, rig, NULL, 0);
    size_t index_count = rp_client_indices(client, rig, NULL, 0);
    rp_vertex *given = calloc(vertex_count + 1, sizeof *given);
    rp_art_vertex *vertices = calloc(vertex_count + 1, sizeof *vertices);
    uint32_t *indices = calloc(index_count + 1, sizeof *indices);
    size_t mesh = RP_MESHES;
    if (given != NULL && vertices != NULL && indices != NULL) {
        rp_client_vertices(client, rig, given, vertex_count);
        rp_client_indices(client, rig, indices, index_count);
        rp_plain_model plain = {.model = {.path = rp_client_rig_model(client, rig),
                                          .vertices = vertices,
                                          .indices = indices,
                                          .vertex_count = (uint32_t)vertex_count,
                                          .index_count = (uint32_t)index_count}};
        mesh = add_model(meshes, &plain, convert(given, vertices, vertex_count));
    }
    free(given);
    free(vertices);
    free(indices);
    return mesh;
}

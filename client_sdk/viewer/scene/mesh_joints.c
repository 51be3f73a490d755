// A look uses few of its model's joints, and a picture has room for only so many.
#include "scene/mesh.h"

#include <stdlib.h>

static bool is_followed(const rp_mesh *mesh, size_t joint) {
    return mesh->joint_bounds[joint].low.x <= mesh->joint_bounds[joint].high.x;
}

bool rp_mesh_drop_idle_joints(rp_mesh *mesh) {
    uint16_t *numbers = calloc(mesh->joint_count, sizeof *numbers);
    uint16_t *sources = calloc(mesh->joint_count, sizeof *sources);
    if (numbers == NULL || sources == NULL) {
        free(numbers);
        free(sources);
        return false;
    }
    uint16_t count = 0;
    for (size_t joint = 0; joint < mesh->joint_count; joint++) {
        if (is_followed(mesh, joint)) {
            mesh->joint_bounds[count] = mesh->joint_bounds[joint];
            sources[count] = (uint16_t)joint;
            numbers[joint] = count++;
        }
    }
    mesh->joint_count = count;
    mesh->joint_sources = sources;
    for (size_t index = 0; index < mesh->vertex_count; index++) {
        uint16_t *joints = mesh->vertices[index].joints;
        for (size_t slot = 0; slot < 4; slot++) {
            joints[slot] = numbers[joints[slot]];
        }
    }
    free(numbers);
    return true;
}

#include "scene/posed_mesh.h"

void rp_picture_add_character(rp_picture *picture, const rp_meshes *meshes, rp_drawn_model model,
                              const mat4s *placement, const rp_matrix4 *skinning) {
    const rp_mesh *mesh = meshes->items[model.mesh];
    if (mesh->joint_count > RP_PICTURE_JOINTS - picture->joint_count ||
        picture->character_count == RP_PICTURE_CHARACTERS) {
        return;
    }
    rp_drawn_joint *joints = picture->joints + picture->joint_count;
    for (size_t index = 0; index < mesh->joint_count; index++) {
        size_t source = mesh->joint_sources != NULL ? mesh->joint_sources[index] : index;
        joints[index] =
            rp_joint_of(glms_mat4_mul(*placement, rp_matrix_from_sdk(&skinning[source])));
    }
    rp_mesh_bound(mesh, joints, &model);
    model.first_joint = picture->joint_count;
    picture->joint_count += mesh->joint_count;
    picture->meshes = meshes;
    picture->characters[picture->character_count++] = model;
}

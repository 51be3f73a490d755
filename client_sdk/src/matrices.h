// Bones and matrices as a frontend is given them.
#ifndef RP_SDK_MATRICES_H
#define RP_SDK_MATRICES_H

#include "anim/model.h"
#include "riposte/poses.h"

static inline rp_matrix4 rp_matrix4_of(const rp_matrix *matrix) {
    rp_vec3 x = matrix->x;
    rp_vec3 y = matrix->y;
    rp_vec3 z = matrix->z;
    rp_vec3 at = matrix->origin;
    return (rp_matrix4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

static inline rp_bone_info rp_bone_info_of(const rp_bone *bone) {
    return (rp_bone_info){.name = bone->name,
                          .role = "",
                          .parent = bone->parent == RP_NO_BONE ? -1 : bone->parent,
                          .node = bone->node};
}

// From the matrices of a model's bones. Gives the number of its joints.
static inline size_t rp_list_skinning(const rp_model *model, const rp_matrix *bones,
                                      rp_matrix4 *matrices, size_t capacity) {
    for (size_t index = 0; index < model->joint_count && index < capacity; index++) {
        const rp_joint *joint = &model->joints[index];
        rp_matrix skin = rp_matrix_multiply(&bones[joint->bone], &joint->inverse_bind);
        matrices[index] = rp_matrix4_of(&skin);
    }
    return model->joint_count;
}

#endif

#include "anim/solver.h"

const rp_subtree *rp_subtrees_of(rp_arena *arena, const rp_skeleton *skeleton) {
    // Until a bone has its number, `end` counts it and its descendants.
    rp_subtree *subtrees = RP_ARENA_NEW(arena, rp_subtree, skeleton->bone_count);
    for (uint32_t bone = skeleton->bone_count; bone-- > 0;) {
        uint16_t parent = skeleton->bones[bone].parent;
        subtrees[bone].end++;
        if (parent != RP_NO_BONE) {
            subtrees[parent].end = (uint16_t)(subtrees[parent].end + subtrees[bone].end);
        }
    }
    uint16_t end_of_roots = 0;
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        uint16_t parent = skeleton->bones[bone].parent;
        uint16_t *next = parent != RP_NO_BONE ? &subtrees[parent].end : &end_of_roots;
        uint16_t size = subtrees[bone].end;
        subtrees[bone] = (rp_subtree){*next, (uint16_t)(*next + 1)};
        *next = (uint16_t)(*next + size);
    }
    return subtrees;
}

void rp_puppet_begin(rp_puppet *puppet, bool has_matrices) {
    puppet->has_moved = !has_matrices;
    memset(puppet->is_stale, !has_matrices, puppet->rig->model->skeleton.bone_count);
}

void rp_puppet_finish(rp_puppet *puppet) {
    if (puppet->has_moved) {
        rp_pose_to_model(puppet->pose, &puppet->rig->placement, puppet->matrices);
        rp_puppet_begin(puppet, true);
    }
}

static const rp_matrix *parent_matrix(rp_puppet *puppet, uint16_t bone) {
    return rp_puppet_matrix(puppet, puppet->rig->model->skeleton.bones[bone].parent);
}

const rp_matrix *rp_puppet_matrix(rp_puppet *puppet, uint16_t bone) {
    if (bone == RP_NO_BONE) {
        return &puppet->rig->placement;
    }
    bool *is_stale = &puppet->is_stale[puppet->subtrees[bone].first];
    if (*is_stale) {
        rp_transform transform = rp_pose_get(puppet->pose, bone);
        rp_matrix local = rp_matrix_of(&transform);
        puppet->matrices[bone] = rp_matrix_multiply(parent_matrix(puppet, bone), &local);
        *is_stale = false;
    }
    return &puppet->matrices[bone];
}

rp_quat rp_puppet_rotation(rp_puppet *puppet, uint16_t bone) {
    return rp_matrix_decompose(rp_puppet_matrix(puppet, bone)).rotation;
}

rp_quat rp_puppet_turn_to(rp_puppet *puppet, uint16_t bone, rp_quat rotation) {
    return rp_quat_multiply(rotation, rp_quat_inverse(rp_puppet_rotation(puppet, bone)));
}

static void set_transform(rp_puppet *puppet, uint16_t bone, const rp_transform *transform) {
    rp_subtree subtree = puppet->subtrees[bone];
    rp_pose_set(puppet->pose, bone, transform);
    memset(&puppet->is_stale[subtree.first], true, (size_t)subtree.end - subtree.first);
    puppet->has_moved = true;
}

void rp_puppet_turn(rp_puppet *puppet, uint16_t bone, rp_quat rotation) {
    const rp_matrix *parent = parent_matrix(puppet, bone);
    // In a mirror, the same turn goes the other way round its axis.
    bool is_mirrored = rp_vec3_dot(parent->x, rp_vec3_cross(parent->y, parent->z)) < 0;
    rp_vec3 axis = {rotation.x, rotation.y, rotation.z};
    rp_quat local = {rp_vec3_dot(axis, rp_vec3_normalize(parent->x)),
                     rp_vec3_dot(axis, rp_vec3_normalize(parent->y)),
                     rp_vec3_dot(axis, rp_vec3_normalize(parent->z)),
                     is_mirrored ? -rotation.w : rotation.w};
    rp_transform transform = rp_pose_get(puppet->pose, bone);
    transform.rotation = rp_quat_normalize(rp_quat_multiply(local, transform.rotation));
    set_transform(puppet, bone, &transform);
}

void rp_puppet_shift(rp_puppet *puppet, uint16_t bone, rp_vec3 offset) {
    rp_matrix inverse = rp_matrix_inverse(parent_matrix(puppet, bone));
    rp_transform transform = rp_pose_get(puppet->pose, bone);
    transform.translation =
        rp_vec3_add(transform.translation, rp_matrix_direction(&inverse, offset));
    set_transform(puppet, bone, &transform);
}

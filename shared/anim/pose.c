#include "anim/pose_channels.h"
#include "base/compiler.h"

_Static_assert(sizeof(rp_transform) == RP_BLOCK_ROWS * sizeof(float), "a row for each number");

rp_row *rp_rows_create(rp_arena *arena, size_t count) {
    char *bytes = rp_arena_take(arena, (count + 1) * sizeof(rp_row));
    return (rp_row *)(bytes + (0 - (uintptr_t)bytes) % sizeof(rp_row));
}

static void put_transform(rp_row *rows, uint32_t bone, const rp_transform *transform) {
    float numbers[RP_BLOCK_ROWS];
    memcpy(numbers, transform, sizeof numbers);
    rp_row *block = rows + bone / RP_LANES * RP_BLOCK_ROWS;
    for (uint32_t row = 0; row < RP_BLOCK_ROWS; row++) {
        block[row].lanes[bone % RP_LANES] = numbers[row];
    }
}

rp_skeleton rp_skeleton_create(rp_arena *arena, const rp_bone *bones, uint32_t bone_count) {
    uint32_t block_count = (bone_count + RP_LANES - 1) / RP_LANES;
    rp_row *rest = rp_rows_create(arena, (size_t)block_count * RP_BLOCK_ROWS);
    rp_row *full_mask = rp_rows_create(arena, block_count);
    uint16_t *parents = RP_ARENA_NEW(arena, uint16_t, block_count * RP_LANES);
    const rp_bone unused = {.parent = RP_NO_BONE,
                            .rest = {.rotation = RP_NO_ROTATION, .scale = {1, 1, 1}}};
    for (uint32_t index = 0; index < block_count * RP_LANES; index++) {
        const rp_bone *bone = index < bone_count ? &bones[index] : &unused;
        put_transform(rest, index, &bone->rest);
        full_mask[index / RP_LANES].lanes[index % RP_LANES] = 1;
        parents[index] = bone->parent;
    }
    rp_skeleton_layout *layout = RP_ARENA_NEW(arena, rp_skeleton_layout, 1);
    *layout = (rp_skeleton_layout){rest, full_mask, parents, bone_count, block_count};
    return (rp_skeleton){bones, bone_count, layout};
}

// It does without rp_pose_use, so that a library holds no kernels that it will never choose.
static const rp_pose_kernels *fastest_kernels(void) {
    if (!RP_HAS_GNU_C) {
        return rp_scalar_kernels();
    }
    const rp_pose_kernels *widest = rp_avx2_kernels();
    return widest != NULL ? widest : rp_vector_kernels();
}

rp_pose *rp_pose_create(rp_arena *arena, const rp_skeleton *skeleton) {
    rp_pose *pose = RP_ARENA_NEW(arena, rp_pose, 1);
    pose->layout = skeleton->layout;
    pose->rows = rp_rows_create(arena, (size_t)pose->layout->block_count * RP_BLOCK_ROWS);
    pose->kernels = fastest_kernels();
    rp_pose_rest(pose);
    return pose;
}

bool rp_pose_use(rp_pose *pose, rp_pose_code code) {
    const rp_pose_kernels *const choices[] = {rp_scalar_kernels(), rp_vector_kernels(),
                                              rp_avx2_kernels()};
    if (choices[code] != NULL) {
        pose->kernels = choices[code];
    }
    return choices[code] != NULL;
}

const rp_mask *rp_mask_create(rp_arena *arena, const rp_skeleton *skeleton, const float *weights) {
    rp_row *rows = rp_rows_create(arena, skeleton->layout->block_count);
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        rows[bone / RP_LANES].lanes[bone % RP_LANES] = weights[bone];
    }
    rp_mask *mask = RP_ARENA_NEW(arena, rp_mask, 1);
    mask->rows = rows;
    return mask;
}

rp_transform rp_pose_get(const rp_pose *pose, uint32_t bone) {
    return (rp_transform){rp_pose_vector(pose, bone, RP_POSE_TRANSLATION),
                          rp_pose_rotation(pose, bone), rp_pose_vector(pose, bone, RP_POSE_SCALE)};
}

void rp_pose_set(rp_pose *pose, uint32_t bone, const rp_transform *transform) {
    put_transform(pose->rows, bone, transform);
}

static size_t size_of(const rp_pose *pose) {
    return (size_t)pose->layout->block_count * RP_BLOCK_ROWS * sizeof(rp_row);
}

void rp_pose_copy(rp_pose *out, const rp_pose *pose) {
    memmove(out->rows, pose->rows, size_of(out));
}

void rp_pose_rest(rp_pose *out) {
    memcpy(out->rows, out->layout->rest, size_of(out));
}

void rp_pose_sample(rp_pose *out, const rp_keys *keys, float seconds) {
    out->kernels->sample(out, keys, rp_clamp(seconds, 0, keys->seconds));
}

static const rp_row *weights_of(const rp_mask *mask, const rp_pose *pose) {
    return mask != NULL ? mask->rows : pose->layout->full_mask;
}

void rp_pose_blend(rp_pose *out, const rp_pose *from, const rp_pose *to, float weight,
                   const rp_mask *mask) {
    out->kernels->blend(out, from, to, weight, weights_of(mask, out));
}

void rp_pose_add(rp_pose *out, const rp_pose *base, const rp_pose *pose, const rp_pose *reference,
                 float weight, const rp_mask *mask) {
    out->kernels->add(out, base, pose, reference, weight, weights_of(mask, out));
}

void rp_pose_to_model(const rp_pose *pose, const rp_matrix *root, rp_matrix *matrices) {
    pose->kernels->to_model(pose, root, matrices);
}

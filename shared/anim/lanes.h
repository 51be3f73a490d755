// How poses and keys lie in memory. Bones go in blocks of eight, and a row holds one number for
// each bone of a block, so that a vector instruction works on a row, or on half of one.
#ifndef RP_ANIM_LANES_H
#define RP_ANIM_LANES_H

#include "anim/pose.h"

enum { RP_LANES = 8 };

typedef struct {
    float lanes[RP_LANES];
} rp_row;

typedef enum { RP_TRANSLATION, RP_ROTATION, RP_SCALE, RP_PROPERTIES } rp_property;

// A block's rows are in the order of rp_transform.
enum { RP_TRANSLATION_ROW = 0, RP_ROTATION_ROW = 3, RP_SCALE_ROW = 7, RP_BLOCK_ROWS = 10 };

static inline uint32_t rp_property_width(rp_property property) {
    return property == RP_ROTATION ? 4 : 3;
}

static inline uint32_t rp_property_row(rp_property property) {
    return property == RP_SCALE ? RP_SCALE_ROW : RP_ROTATION_ROW * property;
}

// One property of one block. It has a key wherever any of its bones has, which loses nothing: a
// part of a line, an arc or a cubic is one again. A step is two keys at the same time.
//
// A key is a row for each component. A rotation adds a row for the square of the arc to the next
// key. A curved track adds the components twice more: how the way to the next key leaves the
// straight line at its start, and at its end.
typedef struct {
    const float *times;
    const rp_row *rows;
    uint32_t key_count;
    uint16_t rows_in_key;
    bool is_curved;
    float keys_in_second; // on average, which finds an evenly spaced key at once
} rp_track;

struct rp_keys {
    const rp_track *tracks; // by block, and then by property
    float seconds;
};

typedef struct {
    void (*sample)(rp_pose *out, const rp_keys *keys, float seconds);
    void (*blend)(rp_pose *out, const rp_pose *from, const rp_pose *to, float weight,
                  const rp_row *mask);
    void (*add)(rp_pose *out, const rp_pose *base, const rp_pose *pose, const rp_pose *reference,
                float weight, const rp_row *mask);
    void (*to_model)(const rp_pose *pose, const rp_matrix *root, rp_matrix *matrices);
} rp_pose_kernels;

// NULL where the processor or the compiler lacks the instructions.
const rp_pose_kernels *rp_scalar_kernels(void);
const rp_pose_kernels *rp_vector_kernels(void);
const rp_pose_kernels *rp_avx2_kernels(void);

struct rp_skeleton_layout {
    const rp_row *rest; // lanes without a bone hold the identity
    const rp_row *full_mask;
    const uint16_t *parents;
    uint32_t bone_count;
    uint32_t block_count;
};

struct rp_pose {
    rp_row *rows;
    const rp_skeleton_layout *layout;
    const rp_pose_kernels *kernels;
};

struct rp_mask {
    const rp_row *rows;
};

// Zeroed, and aligned so that none straddles two cache lines.
rp_row *rp_rows_create(rp_arena *arena, size_t count);

#endif

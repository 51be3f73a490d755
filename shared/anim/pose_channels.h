// Reads a pose one channel at a time.
#ifndef RP_ANIM_POSE_CHANNELS_H
#define RP_ANIM_POSE_CHANNELS_H

#include "anim/lanes.h"
#include "base/floats.h"

typedef enum {
    RP_POSE_TRANSLATION,
    RP_POSE_ROTATION,
    RP_POSE_SCALE,
    RP_POSE_CHANNELS
} rp_pose_channel;

// A channel's rows in a block end where the next one's begin.
static inline uint32_t rp_first_row_of(uint32_t channel) {
    return (const uint32_t[]){0, 3, 7, RP_BLOCK_ROWS}[channel];
}

static inline float rp_pose_number(const rp_pose *pose, uint32_t bone, uint32_t row) {
    return pose->rows[bone / RP_LANES * RP_BLOCK_ROWS + row].lanes[bone % RP_LANES];
}

static inline rp_vec3 rp_pose_vector(const rp_pose *pose, uint32_t bone, rp_pose_channel channel) {
    uint32_t row = rp_first_row_of(channel);
    return (rp_vec3){rp_pose_number(pose, bone, row), rp_pose_number(pose, bone, row + 1),
                     rp_pose_number(pose, bone, row + 2)};
}

static inline rp_quat rp_pose_rotation(const rp_pose *pose, uint32_t bone) {
    rp_vec3 axis = rp_pose_vector(pose, bone, RP_POSE_ROTATION);
    return (rp_quat){axis.x, axis.y, axis.z,
                     rp_pose_number(pose, bone, rp_first_row_of(RP_POSE_ROTATION) + 3)};
}

// A bit for each bone of a block in whose channel the two poses differ.
static inline uint32_t rp_pose_differences(const rp_pose *first, const rp_pose *second,
                                           uint32_t block, rp_pose_channel channel) {
    const rp_row *rows = first->rows + block * RP_BLOCK_ROWS;
    const rp_row *others = second->rows + block * RP_BLOCK_ROWS;
    uint32_t bones = 0;
    for (uint32_t lane = 0; lane < RP_LANES; lane += RP_FLOATS) {
        rp_floats_mask differs = {0};
        for (uint32_t row = rp_first_row_of(channel); row < rp_first_row_of(channel + 1); row++) {
            differs |=
                rp_floats_load(&rows[row].lanes[lane]) != rp_floats_load(&others[row].lanes[lane]);
        }
        bones |= rp_floats_bits(differs) << lane;
    }
    return bones;
}

#endif

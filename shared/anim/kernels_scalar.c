// One bone at a time: what the vector kernels are tested and timed against.
#include "anim/lanes.h"
#include "base/compiler.h"

#define KERNEL static RP_ALWAYS_INLINE

enum { WIDTH = 1 };
typedef float lanes;

KERNEL lanes square_root(lanes value) {
    return sqrtf(value);
}

KERNEL lanes flip_by(lanes value, lanes sign) {
    return rp_float_from_bits(rp_float_to_bits(value) ^ (rp_float_to_bits(sign) & 0x80000000U));
}

#include "anim/kernels.h"

KERNEL rp_vec3 vector_in(const rp_row *rows, uint32_t lane) {
    return (rp_vec3){rows[0].lanes[lane], rows[1].lanes[lane], rows[2].lanes[lane]};
}

KERNEL void chain_block(const rp_row *axes, const rp_row *origins, const uint16_t *parents,
                        uint32_t first, uint32_t count, const rp_matrix *root,
                        rp_matrix *matrices) {
    for (uint32_t lane = 0; lane < count; lane++) {
        uint16_t parent = parents[first + lane];
        const rp_matrix *outer = parent != RP_NO_BONE ? &matrices[parent] : root;
        matrices[first + lane] = (rp_matrix){rp_matrix_direction(outer, vector_in(axes, lane)),
                                             rp_matrix_direction(outer, vector_in(axes + 3, lane)),
                                             rp_matrix_direction(outer, vector_in(axes + 6, lane)),
                                             rp_matrix_point(outer, vector_in(origins, lane))};
    }
}

const rp_pose_kernels *rp_scalar_kernels(void) {
    return &kernels;
}

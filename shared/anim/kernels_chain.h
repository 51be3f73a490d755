// chain_block for the vector kernels. A bone waits for its parent, so here a vector is one column
// of a matrix. Its fourth lane means nothing.
#ifndef RP_ANIM_KERNELS_CHAIN_H
#define RP_ANIM_KERNELS_CHAIN_H

#include "anim/kernels.h"
#include "base/compiler.h"

typedef float column RP_VECTOR_OF(16);

typedef struct {
    column x, y, z, origin;
} columns;

// The origin is read and written with the number before it, to stay within the matrix.
KERNEL columns load_columns(const rp_matrix *matrix) {
    const char *bytes = (const char *)matrix;
    column x;
    column y;
    column z;
    column end;
    memcpy(&x, bytes, sizeof x);
    memcpy(&y, bytes + offsetof(rp_matrix, y), sizeof y);
    memcpy(&z, bytes + offsetof(rp_matrix, z), sizeof z);
    memcpy(&end, bytes + sizeof *matrix - sizeof end, sizeof end);
    return (columns){x, y, z, (column){end[1], end[2], end[3], end[3]}};
}

KERNEL void store_columns(rp_matrix *matrix, columns value) {
    char *bytes = (char *)matrix;
    column end = {value.z[2], value.origin[0], value.origin[1], value.origin[2]};
    memcpy(bytes, &value.x, sizeof(column));
    memcpy(bytes + offsetof(rp_matrix, y), &value.y, sizeof(column));
    memcpy(bytes + offsetof(rp_matrix, z), &value.z, sizeof(column));
    memcpy(bytes + sizeof *matrix - sizeof end, &end, sizeof end);
}

KERNEL column turn_column(columns parent, const rp_row *rows, uint32_t lane) {
    return parent.x * rows[0].lanes[lane] + parent.y * rows[1].lanes[lane] +
           parent.z * rows[2].lanes[lane];
}

KERNEL void chain_block(const rp_row *axes, const rp_row *origins, const uint16_t *parents,
                        uint32_t first, uint32_t count, const rp_matrix *root,
                        rp_matrix *matrices) {
    columns last = {0};
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t parent = parents[first + lane];
        // Most bones follow their parent, which is then still in registers.
        if (lane == 0 || parent + 1 != first + lane) {
            last = load_columns(parent != RP_NO_BONE ? &matrices[parent] : root);
        }
        last = (columns){turn_column(last, axes, lane), turn_column(last, axes + 3, lane),
                         turn_column(last, axes + 6, lane),
                         turn_column(last, origins, lane) + last.origin};
        store_columns(&matrices[first + lane], last);
    }
}

#endif

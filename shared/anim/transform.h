// Rotations and transforms of one bone.
#ifndef RP_ANIM_TRANSFORM_H
#define RP_ANIM_TRANSFORM_H

#include "base/vector.h"

typedef struct {
    float x, y, z, w;
} rp_quat;

// Scales, then rotates, then translates.
typedef struct {
    rp_vec3 translation;
    rp_quat rotation;
    rp_vec3 scale;
} rp_transform;

// By columns: where the three axes and the origin go.
typedef struct {
    rp_vec3 x, y, z, origin;
} rp_matrix;

#define RP_NO_ROTATION ((rp_quat){0, 0, 0, 1})
#define RP_IDENTITY ((rp_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline float rp_quat_dot(rp_quat first, rp_quat second) {
    return first.x * second.x + first.y * second.y + first.z * second.z + first.w * second.w;
}

// `second` turns first.
static inline rp_quat rp_quat_multiply(rp_quat first, rp_quat second) {
    return (rp_quat){
        first.w * second.x + first.x * second.w + first.y * second.z - first.z * second.y,
        first.w * second.y - first.x * second.z + first.y * second.w + first.z * second.x,
        first.w * second.z + first.x * second.y - first.y * second.x + first.z * second.w,
        first.w * second.w - first.x * second.x - first.y * second.y - first.z * second.z};
}

static inline rp_quat rp_quat_inverse(rp_quat unit) {
    return (rp_quat){-unit.x, -unit.y, -unit.z, unit.w};
}

static inline rp_vec3 rp_quat_rotate(rp_quat rotation, rp_vec3 vector) {
    rp_vec3 axis = {rotation.x, rotation.y, rotation.z};
    rp_vec3 twice = rp_vec3_scale(rp_vec3_cross(axis, vector), 2);
    return rp_vec3_add(rp_vec3_along(vector, twice, rotation.w), rp_vec3_cross(axis, twice));
}

// The axis has length 1.
static inline rp_quat rp_quat_about(rp_vec3 axis, float angle) {
    rp_vec3 part = rp_vec3_scale(axis, rp_sin(angle / 2));
    return (rp_quat){part.x, part.y, part.z, rp_cos(angle / 2)};
}

static inline rp_vec3 rp_matrix_direction(const rp_matrix *matrix, rp_vec3 direction) {
    rp_vec3 sum = rp_vec3_along(rp_vec3_scale(matrix->x, direction.x), matrix->y, direction.y);
    return rp_vec3_along(sum, matrix->z, direction.z);
}

static inline rp_vec3 rp_matrix_point(const rp_matrix *matrix, rp_vec3 point) {
    return rp_vec3_add(rp_matrix_direction(matrix, point), matrix->origin);
}

// Zero gives no rotation.
rp_quat rp_quat_normalize(rp_quat rotation);

// To and from the axis scaled by the angle, the shorter way round.
rp_vec3 rp_quat_to_vector(rp_quat unit);
rp_quat rp_quat_from_vector(rp_vec3 vector);

rp_matrix rp_matrix_of(const rp_transform *transform);

// `inner` applies first.
rp_matrix rp_matrix_multiply(const rp_matrix *outer, const rp_matrix *inner);

// The identity if there is no inverse.
rp_matrix rp_matrix_inverse(const rp_matrix *matrix);

// Drops any shear. A mirror gives a negative scale in x.
rp_transform rp_matrix_decompose(const rp_matrix *matrix);

#endif

#include "anim/transform.h"

#include "base/floats.h"

static const float tiny = 1e-18F;

rp_quat rp_quat_normalize(rp_quat rotation) {
    float length = sqrtf(rp_quat_dot(rotation, rotation));
    if (!(length > tiny)) {
        return RP_NO_ROTATION;
    }
    return (rp_quat){rotation.x / length, rotation.y / length, rotation.z / length,
                     rotation.w / length};
}

rp_vec3 rp_quat_to_vector(rp_quat unit) {
    rp_vec3 axis = {unit.x, unit.y, unit.z};
    float sine = rp_vec3_length(axis);
    float scale = sine > 1e-6F ? 2 * rp_atan2(sine, fabsf(unit.w)) / sine : 2;
    return rp_vec3_scale(axis, unit.w < 0 ? -scale : scale);
}

rp_quat rp_quat_from_vector(rp_vec3 vector) {
    float angle = rp_vec3_length(vector);
    return angle > tiny ? rp_quat_about(rp_vec3_scale(vector, 1 / angle), angle) : RP_NO_ROTATION;
}

rp_matrix rp_matrix_of(const rp_transform *transform) {
    rp_quat rotation = transform->rotation;
    return (rp_matrix){rp_quat_rotate(rotation, (rp_vec3){transform->scale.x, 0, 0}),
                       rp_quat_rotate(rotation, (rp_vec3){0, transform->scale.y, 0}),
                       rp_quat_rotate(rotation, (rp_vec3){0, 0, transform->scale.z}),
                       transform->translation};
}

#if RP_HAS_GNU_C

// The same sums as rp_matrix_direction's, three at once. The fourth lane is of no use.
static rp_floats direction_in_lanes(const rp_matrix *matrix, rp_vec3 direction) {
    const float *numbers = (const float *)matrix;
    return rp_floats_load(numbers) * direction.x + rp_floats_load(numbers + 3) * direction.y +
           rp_floats_load(numbers + 6) * direction.z;
}

rp_matrix rp_matrix_multiply(const rp_matrix *outer, const rp_matrix *inner) {
    rp_floats x = direction_in_lanes(outer, inner->x);
    rp_floats y = direction_in_lanes(outer, inner->y);
    rp_floats z = direction_in_lanes(outer, inner->z);
    rp_floats at = direction_in_lanes(outer, inner->origin) +
                   (rp_floats){outer->origin.x, outer->origin.y, outer->origin.z, 0};
    rp_matrix product;
    float *numbers = (float *)&product;
    rp_floats_store(numbers, (rp_floats){x[0], x[1], x[2], y[0]});
    rp_floats_store(numbers + 4, (rp_floats){y[1], y[2], z[0], z[1]});
    rp_floats_store(numbers + 8, (rp_floats){z[2], at[0], at[1], at[2]});
    return product;
}

#else

rp_matrix rp_matrix_multiply(const rp_matrix *outer, const rp_matrix *inner) {
    return (rp_matrix){rp_matrix_direction(outer, inner->x), rp_matrix_direction(outer, inner->y),
                       rp_matrix_direction(outer, inner->z), rp_matrix_point(outer, inner->origin)};
}

#endif

static float determinant_of(const rp_matrix *matrix) {
    return rp_vec3_dot(matrix->x, rp_vec3_cross(matrix->y, matrix->z));
}

rp_matrix rp_matrix_inverse(const rp_matrix *matrix) {
    float determinant = determinant_of(matrix);
    if (!(fabsf(determinant) > tiny * tiny)) {
        return RP_IDENTITY;
    }
    rp_vec3 first = rp_vec3_scale(rp_vec3_cross(matrix->y, matrix->z), 1 / determinant);
    rp_vec3 second = rp_vec3_scale(rp_vec3_cross(matrix->z, matrix->x), 1 / determinant);
    rp_vec3 third = rp_vec3_scale(rp_vec3_cross(matrix->x, matrix->y), 1 / determinant);
    rp_matrix inverse = {.x = {first.x, second.x, third.x},
                         .y = {first.y, second.y, third.y},
                         .z = {first.z, second.z, third.z}};
    inverse.origin = rp_vec3_scale(rp_matrix_direction(&inverse, matrix->origin), -1);
    return inverse;
}

// Each candidate is the rotation times one of its own parts. The one whose part is largest is
// exact.
static rp_quat rotation_of_axes(rp_vec3 x, rp_vec3 y, rp_vec3 z) {
    const float squares[] = {1 + x.x + y.y + z.z, 1 + x.x - y.y - z.z, 1 - x.x + y.y - z.z,
                             1 - x.x - y.y + z.z};
    const rp_quat candidates[] = {{y.z - z.y, z.x - x.z, x.y - y.x, squares[0]},
                                  {squares[1], x.y + y.x, z.x + x.z, y.z - z.y},
                                  {x.y + y.x, squares[2], y.z + z.y, z.x - x.z},
                                  {z.x + x.z, y.z + z.y, squares[3], x.y - y.x}};
    int best = 0;
    for (int index = 1; index < 4; index++) {
        best = squares[index] > squares[best] ? index : best;
    }
    return rp_quat_normalize(candidates[best]);
}

rp_transform rp_matrix_decompose(const rp_matrix *matrix) {
    float handedness = determinant_of(matrix) < 0 ? -1 : 1;
    rp_vec3 x = rp_vec3_scale(rp_vec3_normalize(matrix->x), handedness);
    return (rp_transform){
        matrix->origin,
        rotation_of_axes(x, rp_vec3_normalize(matrix->y), rp_vec3_normalize(matrix->z)),
        {handedness * rp_vec3_length(matrix->x), rp_vec3_length(matrix->y),
         rp_vec3_length(matrix->z)}};
}

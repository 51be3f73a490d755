#include "riposte/axes.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

#define HALF_TURN 3.14159265358979323846

// The engine's axis i is Riposte's axis source[i], times sign[i].
typedef struct {
    int source[3];
    float sign[3];
    float handedness; // -1 if it is a mirror image
    float units_a_metre;
    double yaw_a_radian;
    double yaw_offset; // in radians
    double pitch_a_radian;
} convention;

static const convention *convention_of(rp_axes axes) {
    static const convention conventions[] = {
        [RP_AXES_RIPOSTE] = {{0, 1, 2}, {1, 1, 1}, 1, 1, 1, 0, 1},
        [RP_AXES_UNITY] = {{0, 1, 2}, {-1, 1, 1}, -1, 1, -180 / HALF_TURN, 0, -180 / HALF_TURN},
        [RP_AXES_UNREAL] = {{2, 0, 1}, {1, -1, 1}, -1, 100, -180 / HALF_TURN, 0, 180 / HALF_TURN},
        [RP_AXES_GODOT] = {{0, 1, 2}, {1, 1, 1}, 1, 1, 1, HALF_TURN, 1},
    };
    return &conventions[axes < RP_COUNT_OF(conventions) ? axes : RP_AXES_RIPOSTE];
}

static rp_vector to_engine(const convention *engine, rp_vector vector, float scale) {
    const float ours[3] = {vector.x, vector.y, vector.z};
    float theirs[3];
    for (int axis = 0; axis < 3; axis++) {
        theirs[axis] = ours[engine->source[axis]] * engine->sign[axis] * scale;
    }
    return (rp_vector){theirs[0], theirs[1], theirs[2]};
}

static rp_vector from_engine(const convention *engine, rp_vector vector, float scale) {
    const float theirs[3] = {vector.x, vector.y, vector.z};
    float ours[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        ours[engine->source[axis]] = theirs[axis] * engine->sign[axis] / scale;
    }
    return (rp_vector){ours[0], ours[1], ours[2]};
}

rp_vector rp_position_to_engine(rp_axes axes, rp_vector position) {
    return to_engine(convention_of(axes), position, convention_of(axes)->units_a_metre);
}

rp_vector rp_position_from_engine(rp_axes axes, rp_vector position) {
    return from_engine(convention_of(axes), position, convention_of(axes)->units_a_metre);
}

rp_vector rp_direction_to_engine(rp_axes axes, rp_vector direction) {
    return to_engine(convention_of(axes), direction, 1);
}

rp_vector rp_direction_from_engine(rp_axes axes, rp_vector direction) {
    return from_engine(convention_of(axes), direction, 1);
}

// In a mirror, a turn goes the other way about its axis.
static rp_result convert_rotation(rp_vector (*convert)(const convention *, rp_vector, float),
                                  const convention *engine, const float *rotation,
                                  float *converted) {
    if (rotation == NULL || converted == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    rp_vector axis =
        convert(engine, (rp_vector){rotation[0], rotation[1], rotation[2]}, engine->handedness);
    const float result[4] = {axis.x, axis.y, axis.z, rotation[3]};
    memcpy(converted, result, sizeof result);
    return RP_OK;
}

rp_result rp_rotation_to_engine(rp_axes axes, const float rotation[4], float converted[4]) {
    return convert_rotation(to_engine, convention_of(axes), rotation, converted);
}

rp_result rp_rotation_from_engine(rp_axes axes, const float rotation[4], float converted[4]) {
    return convert_rotation(from_engine, convention_of(axes), rotation, converted);
}

rp_result rp_matrix_to_engine(rp_axes axes, const rp_matrix4 *matrix, rp_matrix4 *converted) {
    if (matrix == NULL || converted == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    const convention *engine = convention_of(axes);
    int source[4] = {[3] = 3};
    float factor[4] = {[3] = 1 / engine->units_a_metre};
    memcpy(source, engine->source, sizeof engine->source);
    memcpy(factor, engine->sign, sizeof engine->sign);
    rp_matrix4 result;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            result.values[4 * column + row] =
                matrix->values[4 * source[column] + source[row]] * (factor[row] / factor[column]);
        }
    }
    *converted = result;
    return RP_OK;
}

float rp_yaw_to_engine(rp_axes axes, float yaw) {
    const convention *engine = convention_of(axes);
    return (float)(remainder(yaw + engine->yaw_offset, 2 * HALF_TURN) * engine->yaw_a_radian);
}

float rp_yaw_from_engine(rp_axes axes, float yaw) {
    const convention *engine = convention_of(axes);
    return (float)remainder(yaw / engine->yaw_a_radian - engine->yaw_offset, 2 * HALF_TURN);
}

float rp_pitch_to_engine(rp_axes axes, float pitch) {
    return (float)(pitch * convention_of(axes)->pitch_a_radian);
}

float rp_pitch_from_engine(rp_axes axes, float pitch) {
    return (float)(pitch / convention_of(axes)->pitch_a_radian);
}

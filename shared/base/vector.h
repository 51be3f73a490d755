// Space is right-handed with y up, in metres. A yaw of 0 faces +z and a positive yaw turns left,
// towards +x. A positive pitch looks up.
#ifndef RP_BASE_VECTOR_H
#define RP_BASE_VECTOR_H

#include "base/compiler.h"
#include "base/scalar.h"

typedef struct {
    float x, y, z;
} rp_vec3;

// A call of one of those that are always inlined would take more bytes than its body.
static RP_ALWAYS_INLINE rp_vec3 rp_vec3_add(rp_vec3 a, rp_vec3 b) {
    return (rp_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static RP_ALWAYS_INLINE rp_vec3 rp_vec3_subtract(rp_vec3 a, rp_vec3 b) {
    return (rp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static RP_ALWAYS_INLINE rp_vec3 rp_vec3_scale(rp_vec3 vector, float factor) {
    return (rp_vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

// start + direction * distance
static RP_ALWAYS_INLINE rp_vec3 rp_vec3_along(rp_vec3 start, rp_vec3 direction, float distance) {
    return rp_vec3_add(start, rp_vec3_scale(direction, distance));
}

static inline rp_vec3 rp_vec3_blend(rp_vec3 from, rp_vec3 to, float fraction) {
    return rp_vec3_along(from, rp_vec3_subtract(to, from), fraction);
}

static RP_ALWAYS_INLINE float rp_vec3_dot(rp_vec3 a, rp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rp_vec3 rp_vec3_cross(rp_vec3 a, rp_vec3 b) {
    return (rp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float rp_vec3_length(rp_vec3 vector) {
    return sqrtf(rp_vec3_dot(vector, vector));
}

static inline float rp_vec3_distance(rp_vec3 a, rp_vec3 b) {
    return rp_vec3_length(rp_vec3_subtract(a, b));
}

// The zero vector stays zero.
static inline rp_vec3 rp_vec3_normalize(rp_vec3 vector) {
    float length = rp_vec3_length(vector);
    return length > 1e-18F ? rp_vec3_scale(vector, 1 / length) : (rp_vec3){0};
}

static inline rp_vec3 rp_vec3_facing(float yaw, float pitch) {
    float level = rp_cos(pitch);
    return (rp_vec3){rp_sin(yaw) * level, rp_sin(pitch), rp_cos(yaw) * level};
}

#endif

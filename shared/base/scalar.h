// Arithmetic that gives the same bits on every platform. Of libm, the rules may call only sqrt,
// floor and fabs, whose results IEEE 754 fixes.
#ifndef RP_BASE_SCALAR_H
#define RP_BASE_SCALAR_H

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#define RP_PI 3.14159265358979323846F
#define RP_RADIANS_PER_DEGREE (RP_PI / 180)

// Angles are radians.
float rp_sin(float angle);
float rp_cos(float angle);

// From -pi to pi, and 0 at the origin.
float rp_atan2(float y, float x);

// The same angle, from -pi to pi.
static inline float rp_wrap_angle(float angle) {
    return angle - floorf(angle / (2 * RP_PI) + 0.5F) * (2 * RP_PI);
}

// Gives 0 where the power is undefined or would divide by zero.
float rp_pow(float base, float exponent);

static inline float rp_min(float first, float second) {
    return first < second ? first : second;
}

static inline float rp_max(float first, float second) {
    return first > second ? first : second;
}

// The minimum wins a conflict.
static inline float rp_clamp(float value, float minimum, float maximum) {
    return rp_max(rp_min(value, maximum), minimum);
}

// Turns NaN and -0 into 0, and infinities into the largest numbers.
static inline float rp_finite(float value) {
    return isnan(value) ? 0.0F : rp_clamp(value, -FLT_MAX, FLT_MAX) + 0.0F;
}

static inline uint32_t rp_min_u32(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

static inline uint32_t rp_max_u32(uint32_t first, uint32_t second) {
    return first > second ? first : second;
}

// To the nearest whole number; `value` must be within the range of the result.
static inline int32_t rp_round(float value) {
    return (int32_t)(value < 0 ? value - 0.5F : value + 0.5F);
}

// Which band of a grid a coordinate lies in. That must be within the range of the result.
static inline int32_t rp_band_of(float coordinate, float cell_size) {
    return (int32_t)floorf(coordinate / cell_size);
}

static inline uint32_t rp_float_to_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float rp_float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif

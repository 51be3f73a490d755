// Places and angles as whole numbers.
#ifndef RP_BASE_QUANTIZE_H
#define RP_BASE_QUANTIZE_H

#include "base/limits.h"
#include "base/vector.h"

// An angle counts 65536ths of a turn.
enum { RP_QUARTER_TURN = 1 << 14, RP_FULL_TURN = 1 << 16 };

static inline float rp_angle_radians(int32_t angle) {
    return (float)angle * (2 * RP_PI / RP_FULL_TURN);
}

// Takes any finite number of radians.
static inline uint16_t rp_angle_of(float radians) {
    double turns = (double)radians / (2 * (double)RP_PI);
    return (uint16_t)(uint32_t)((turns - floor(turns)) * RP_FULL_TURN + 0.5);
}

// A place in steps of 2 cm, so within 1.8 cm of the truth.
typedef struct {
    int32_t x, y, z;
} rp_spot;

enum { RP_SPOTS_IN_METRE = 50 };

static inline int32_t rp_spot_coordinate(float metres) {
    const float limit = 2 * RP_MAX_COORDINATE_METRES;
    return rp_round(rp_clamp(metres, -limit, limit) * RP_SPOTS_IN_METRE);
}

static inline rp_spot rp_spot_of(rp_vec3 position) {
    return (rp_spot){rp_spot_coordinate(position.x), rp_spot_coordinate(position.y),
                     rp_spot_coordinate(position.z)};
}

static inline rp_vec3 rp_spot_position(rp_spot spot) {
    return rp_vec3_scale((rp_vec3){(float)spot.x, (float)spot.y, (float)spot.z},
                         1.0F / RP_SPOTS_IN_METRE);
}

#endif

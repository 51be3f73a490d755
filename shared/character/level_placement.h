// Where a level file puts a shape or a spawn point: "at", "yaw", "row" and "ring".
#ifndef RP_CHARACTER_LEVEL_PLACEMENT_H
#define RP_CHARACTER_LEVEL_PLACEMENT_H

#include "content/read.h"

#define RP_PLACEMENT_KEYS "at", "yaw", "row", "ring"

extern const rp_shape rp_row_shape;
extern const rp_shape rp_ring_shape;

typedef struct {
    rp_vec3 at;
    float yaw_degrees;
    uint32_t row_count;
    rp_vec3 row_step;
    uint32_t ring_count;
    float ring_turn_degrees;
} rp_level_placement;

// A turn about the y axis, then a move.
typedef struct {
    rp_vec3 offset;
    float yaw_degrees; // from -180 up to 180
    float sine;
    float cosine;
} rp_copy_pose;

rp_level_placement rp_placement_read(rp_report *report, const rp_value *object);

static inline uint64_t rp_placement_copies(const rp_level_placement *placement) {
    return (uint64_t)placement->row_count * placement->ring_count;
}

rp_copy_pose rp_placement_pose(const rp_level_placement *placement, uint32_t copy);

// Exact for multiples of 90 degrees, so that shapes which are meant to meet do.
rp_vec3 rp_turn_by_degrees(rp_vec3 point, float degrees);

// Returns false if the result is beyond the limit on coordinates, to which it is then clamped.
bool rp_placement_apply(const rp_copy_pose *pose, rp_vec3 *point);

#endif

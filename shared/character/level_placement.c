#include "character/level_placement.h"

#include "base/limits.h"

const rp_shape rp_row_shape = {"row", RP_WORDS("count", "step")};
const rp_shape rp_ring_shape = {"ring", RP_WORDS("count", "turn")};

static uint32_t read_count(rp_report *report, const rp_value *repeat) {
    return rp_expect_whole(report, rp_expect_member(report, repeat, "count"), 1,
                           RP_MAX_LEVEL_TRIANGLES, 1);
}

rp_level_placement rp_placement_read(rp_report *report, const rp_value *object) {
    rp_level_placement placement = {.row_count = 1, .ring_count = 1};
    placement.at = rp_expect_vector(report, rp_value_member(object, "at"), (rp_vec3){0});
    placement.yaw_degrees = rp_expect_number(report, rp_value_member(object, "yaw"), -360, 360, 0);
    const rp_value *row = rp_value_member(object, "row");
    if (rp_expect_shape(report, row, &rp_row_shape)) {
        placement.row_count = read_count(report, row);
        placement.row_step =
            rp_expect_vector(report, rp_expect_member(report, row, "step"), (rp_vec3){0});
    }
    const rp_value *ring = rp_value_member(object, "ring");
    if (rp_expect_shape(report, ring, &rp_ring_shape)) {
        placement.ring_count = read_count(report, ring);
        placement.ring_turn_degrees = rp_expect_number(report, rp_value_member(ring, "turn"), -360,
                                                       360, 360 / (float)placement.ring_count);
    }
    return placement;
}

static float wrap_degrees(double degrees) {
    return (float)(degrees - 360 * floor(degrees / 360 + 0.5));
}

static rp_vec3 turn(rp_vec3 point, float sine, float cosine) {
    return (rp_vec3){point.x * cosine + point.z * sine, point.y, point.z * cosine - point.x * sine};
}

rp_vec3 rp_turn_by_degrees(rp_vec3 point, float degrees) {
    float quarters = floorf(degrees / 90);
    for (int quarter = (int)(quarters - 4 * floorf(quarters / 4)); quarter > 0; quarter--) {
        point = turn(point, 1, 0);
    }
    float rest = (degrees - quarters * 90) * RP_RADIANS_PER_DEGREE;
    return turn(point, rp_sin(rest), rp_cos(rest));
}

rp_copy_pose rp_placement_pose(const rp_level_placement *placement, uint32_t copy) {
    uint32_t in_row = copy % placement->row_count;
    uint32_t in_ring = copy / placement->row_count;
    float ring_degrees = wrap_degrees((double)placement->ring_turn_degrees * in_ring);
    rp_vec3 at = rp_vec3_along(placement->at, placement->row_step, (float)in_row);
    float yaw_degrees = wrap_degrees((double)placement->yaw_degrees + ring_degrees);
    rp_vec3 forwards = rp_turn_by_degrees((rp_vec3){0, 0, 1}, yaw_degrees);
    return (rp_copy_pose){rp_turn_by_degrees(at, ring_degrees), yaw_degrees, forwards.x,
                          forwards.z};
}

bool rp_placement_apply(const rp_copy_pose *pose, rp_vec3 *point) {
    const float limit = RP_MAX_COORDINATE_METRES;
    rp_vec3 placed = rp_vec3_add(turn(*point, pose->sine, pose->cosine), pose->offset);
    *point = (rp_vec3){rp_clamp(placed.x, -limit, limit), rp_clamp(placed.y, -limit, limit),
                       rp_clamp(placed.z, -limit, limit)};
    return point->x == placed.x && point->y == placed.y && point->z == placed.z;
}

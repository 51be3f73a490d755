#include "sim/minds/funnel.h"

// A corner this near counts as passed.
static const float passed_metres = 0.35F;

typedef struct {
    rp_navmesh_point point;
    uint32_t door;
} post;

// Positive if `second` is on the side of `first` that the funnel calls 0.
static float turn(rp_navmesh_point apex, rp_navmesh_point first, rp_navmesh_point second) {
    return (first.on[0] - apex.on[0]) * (second.on[1] - apex.on[1]) -
           (first.on[1] - apex.on[1]) * (second.on[0] - apex.on[0]);
}

// The middle of the door's outermost cell on that side.
static rp_navmesh_point post_of(const rp_navmesh *navmesh, const rp_door *door, int side) {
    bool goes_up = navmesh->rooms.items[door->room].from[door->axis] == door->line;
    bool is_high_end = (goes_up == (door->axis == 0)) == (side == 0);
    rp_navmesh_point point;
    point.on[door->axis] = door->line;
    point.on[1 - door->axis] = is_high_end ? (float)door->to - 0.5F : (float)door->from + 0.5F;
    return point;
}

// Its `door` is `count` if the end itself is in a straight line.
static post first_corner(const rp_navmesh *navmesh, rp_navmesh_point apex,
                         const rp_door *const *doors, uint32_t count, rp_navmesh_point end) {
    if (count == 0) {
        return (post){end, count};
    }
    post bounds[2] = {{post_of(navmesh, doors[0], 0), 0}, {post_of(navmesh, doors[0], 1), 0}};
    for (uint32_t door = 1; door <= count; door++) {
        for (int side = 0; side < 2; side++) {
            float outwards = side == 0 ? 1 : -1;
            rp_navmesh_point point = door < count ? post_of(navmesh, doors[door], side) : end;
            if (outwards * turn(apex, bounds[side].point, point) > 0) {
                continue;
            }
            if (outwards * turn(apex, bounds[1 - side].point, point) < 0) {
                return bounds[1 - side];
            }
            bounds[side] = (post){point, door};
        }
    }
    // The end may lie behind a funnel that is nearly half a turn wide.
    bool is_straight = bounds[0].door == count && bounds[1].door == count;
    return is_straight ? (post){end, count} : bounds[bounds[0].door == count];
}

rp_vec3 rp_funnel_pull(const rp_navmesh *navmesh, rp_navmesh_spot from, const rp_door *const *doors,
                       uint32_t count, rp_vec3 goal) {
    const rp_room *last = &navmesh->rooms.items[count > 0 ? doors[count - 1]->room : from.room];
    rp_navmesh_point end = rp_room_clamp(last, rp_navmesh_point_of(navmesh, goal));
    rp_navmesh_point start =
        rp_room_clamp(&navmesh->rooms.items[from.room], rp_navmesh_point_of(navmesh, from.place));
    for (rp_navmesh_point apex = start;;) {
        post corner = first_corner(navmesh, apex, doors, count, end);
        if (corner.door == count) {
            return rp_navmesh_place(navmesh, end, goal.y);
        }
        const rp_door *door = doors[corner.door];
        apex = rp_room_clamp(&navmesh->rooms.items[door->room], corner.point);
        if (fabsf(apex.on[0] - start.on[0]) + fabsf(apex.on[1] - start.on[1]) >
            passed_metres / navmesh->cell_size) {
            return rp_navmesh_place(navmesh, apex, door->height);
        }
        doors += corner.door + 1;
        count -= corner.door + 1;
    }
}

#include "sim/minds/navmesh.h"

#include "sim/minds/ground.h"

// The navmesh ends a body's radius short of a wall, and a smaller body may stand in between.
enum { LOCATING_REACH = 4 };

static const float inset = 0.25F;

typedef struct {
    rp_navmesh_point point;
    rp_vec3 feet;
    float tolerance;
    float nearest; // squared, in cells
    uint32_t room;
} search;

static void look_at(const rp_navmesh *navmesh, search *found, int32_t x, int32_t z) {
    float across = (float)x + 0.5F - found->point.on[0];
    float along = (float)z + 0.5F - found->point.on[1];
    float squared = across * across + along * along;
    if (squared >= found->nearest) {
        return;
    }
    rp_column column = rp_navmesh_column(navmesh, (uint32_t)x, (uint32_t)z);
    for (uint32_t index = 0; index < column.count; index++) {
        rp_vec3 middle =
            rp_navmesh_place(navmesh, (rp_navmesh_point){{(float)x + 0.5F, (float)z + 0.5F}},
                             column.items[index].height);
        if (fabsf(middle.y - found->feet.y) <= found->tolerance &&
            (!rp_navmesh_is_coarse(navmesh) || rp_ground_joins(navmesh, found->feet, middle))) {
            found->nearest = squared;
            found->room = column.items[index].room;
        }
    }
}

static uint32_t room_below(const rp_navmesh *navmesh, int32_t x, int32_t z, float height) {
    rp_column column = rp_navmesh_column(navmesh, (uint32_t)x, (uint32_t)z);
    uint32_t room = RP_NO_ROOM;
    for (uint32_t index = 0; index < column.count && column.items[index].height < height; index++) {
        room = column.items[index].room;
    }
    return room;
}

uint32_t rp_navmesh_locate(const rp_navmesh *navmesh, rp_vec3 feet) {
    search found = {rp_navmesh_point_of(navmesh, feet), feet,
                    navmesh->walker.step_height + navmesh->cell_size, FLT_MAX, RP_NO_ROOM};
    int32_t x = (int32_t)floorf(found.point.on[0]);
    int32_t z = (int32_t)floorf(found.point.on[1]);
    look_at(navmesh, &found, x, z);
    for (int32_t reach = 1; reach <= LOCATING_REACH && found.room == RP_NO_ROOM; reach++) {
        for (int32_t step = -reach; step < reach; step++) {
            look_at(navmesh, &found, x + step, z - reach);
            look_at(navmesh, &found, x + reach, z + step);
            look_at(navmesh, &found, x - step, z + reach);
            look_at(navmesh, &found, x - reach, z - step);
        }
    }
    return found.room != RP_NO_ROOM ? found.room : room_below(navmesh, x, z, feet.y);
}

rp_navmesh_point rp_room_clamp(const rp_room *room, rp_navmesh_point point) {
    for (int axis = 0; axis < 2; axis++) {
        point.on[axis] = rp_clamp(point.on[axis], (float)room->from[axis] + inset,
                                  (float)room->to[axis] - inset);
    }
    return point;
}

static uint32_t room_through(const rp_room *room, uint32_t axis, uint32_t line, float place) {
    const rp_door *door = room->doors;
    for (uint32_t index = 0; index < room->door_count; index++, door++) {
        if (door->axis == axis && door->line == line && place >= (float)door->from &&
            place <= (float)door->to && door->room != RP_NO_ROOM) {
            return door->room;
        }
    }
    return RP_NO_ROOM;
}

// Each door is crossed in the line's own direction along its axis, so no room comes twice.
rp_navmesh_walk rp_navmesh_walk_line(const rp_navmesh *navmesh, uint32_t room, rp_vec3 from,
                                     rp_vec3 to) {
    rp_navmesh_point start =
        rp_room_clamp(&navmesh->rooms.items[room], rp_navmesh_point_of(navmesh, from));
    rp_navmesh_point end = rp_navmesh_point_of(navmesh, to);
    float move[2] = {end.on[0] - start.on[0], end.on[1] - start.on[1]};
    for (;;) {
        const rp_room *here = &navmesh->rooms.items[room];
        uint32_t lines[2];
        float exits[2];
        for (int axis = 0; axis < 2; axis++) {
            lines[axis] = move[axis] > 0 ? here->to[axis] : here->from[axis];
            exits[axis] = move[axis] != 0 ? ((float)lines[axis] - start.on[axis]) / move[axis] : 1;
        }
        uint32_t axis = exits[1] < exits[0];
        if (exits[axis] >= 1) {
            return (rp_navmesh_walk){1, room};
        }
        uint32_t side = 1 - axis;
        float place = rp_clamp(start.on[side] + move[side] * exits[axis], (float)here->from[side],
                               (float)here->to[side]);
        uint32_t next = room_through(here, axis, lines[axis], place);
        if (next == RP_NO_ROOM) {
            return (rp_navmesh_walk){rp_max(exits[axis], 0), room};
        }
        room = next;
    }
}

// Flow fields over a navmesh. A field tells every room which door leads towards one goal room, so
// all who are bound there share it. Fields are made a little in each tick. One that a change has
// touched leads as far as it still can, while it is made anew.
#ifndef RP_MINDS_ROUTES_H
#define RP_MINDS_ROUTES_H

#include "sim/minds/navmesh.h"

enum {
    RP_MAX_FIELDS = 256,
    RP_MAX_FIELD_ROOMS = 16384, // the nearest to its goal
};

typedef struct rp_routes rp_routes;

// The navmesh must outlive them, and stay within its `room_limit`.
rp_routes *rp_routes_create(rp_arena *arena, const rp_navmesh *navmesh, uint32_t tick_rate);

// For a room that has gone, or has got a new door.
void rp_routes_note_change(rp_routes *routes, uint32_t room);

// Goes on with the fields that have been asked for.
void rp_routes_tick(rp_routes *routes);

typedef struct {
    rp_vec3 place;
    uint32_t room;
} rp_navmesh_spot;

typedef enum { RP_ROUTE_FOUND, RP_ROUTE_PENDING, RP_ROUTE_NONE } rp_route_answer;

// Finds the furthest point that can be walked to in a straight line on the way.
rp_route_answer rp_routes_lead(rp_routes *routes, rp_navmesh_spot from, rp_navmesh_spot goal,
                               rp_vec3 *waypoint);

#endif

// Flow fields over a navmesh. A field tells every room which door leads towards one goal room, so
// all who are bound there share it, and it never goes stale. Fields are made a little in each tick.
#ifndef RP_MINDS_ROUTES_H
#define RP_MINDS_ROUTES_H

#include "sim/minds/navmesh.h"

enum {
    RP_MAX_FIELDS = 256,
    RP_MAX_FIELD_ROOMS = 16384, // the nearest to its goal
};

typedef struct rp_routes rp_routes;

rp_routes *rp_routes_create(rp_arena *arena, const rp_navmesh *navmesh, uint32_t tick_rate);
const rp_navmesh *rp_routes_navmesh(const rp_routes *routes);

// Goes on with the fields that have been asked for.
void rp_routes_tick(rp_routes *routes);

typedef struct {
    rp_vec3 place;
    uint32_t room;
} rp_navmesh_spot;

// The furthest point that can be walked to in a straight line on the way. False if there is no way,
// or if its field is still being made.
bool rp_routes_lead(rp_routes *routes, rp_navmesh_spot from, rp_navmesh_spot goal,
                    rp_vec3 *waypoint);

#endif

// Pulls a way through doors straight.
#ifndef RP_MINDS_FUNNEL_H
#define RP_MINDS_FUNNEL_H

#include "sim/minds/routes.h"

enum { RP_FUNNEL_DOORS = 24 };

// The first corner of the shortest line from `from` through the doors, and on to as near the goal
// as the last room allows.
rp_vec3 rp_funnel_pull(const rp_navmesh *navmesh, rp_navmesh_spot from, const rp_door *const *doors,
                       uint32_t count, rp_vec3 goal);

#endif

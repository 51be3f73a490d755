// Whether a navmesh's walker can get from one place to another close by.
#ifndef RP_MINDS_GROUND_H
#define RP_MINDS_GROUND_H

#include "sim/minds/navmesh.h"

// What is lower than a step, or only a slope, is not in the way of a sphere at this height.
float rp_knee_height(const rp_walker *walker);

// Of a step or a slope, over that distance.
float rp_steepest_rise(const rp_walker *walker, float run);

// Follows the ground to below or above `to`, whose height it sets. False at a ledge or a wall.
bool rp_ground_leads(const rp_navmesh *navmesh, rp_vec3 from, rp_vec3 *to);

// About how many traces rp_ground_joins makes for two cells that differ so much in height.
uint32_t rp_ground_joining_traces(const rp_navmesh *navmesh, float rise);

// For two places where the body fits.
bool rp_ground_joins(const rp_navmesh *navmesh, rp_vec3 from, rp_vec3 to);

#endif

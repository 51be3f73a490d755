#include "anim/control_terrain.h"

#include "anim/solver_math.h"

enum { CORNERS = 3, MAX_SURFACES = 3 };

// Ground counts in full up to the first multiple of the limits, and not at all from the second.
static const float trusted_reach = 1.4F;
static const float full_reach = 2;

// Levels have their edges at round coordinates, where a ray could fall on either side.
static const float grid_shift = 0.37F;
static const float probe_metres = 0.01F;
static const float steepest_gradient = 2;

typedef struct {
    float x, z;
    float weight;
} corner;

static void find_corners(const rp_terrain *terrain, rp_vec3 point, corner *corners) {
    float cell = terrain->cell;
    float column = floorf(point.x / cell - grid_shift) + grid_shift;
    float row = floorf(point.z / cell - grid_shift) + grid_shift;
    float across = point.x / cell - column;
    float along = point.z / cell - row;
    float east = across > along ? 1 : 0;
    corners[0] = (corner){column * cell, row * cell, 1 - rp_max(across, along)};
    corners[1] = (corner){(column + east) * cell, (row + 1 - east) * cell, fabsf(across - along)};
    corners[2] = (corner){(column + 1) * cell, (row + 1) * cell, rp_min(across, along)};
}

// The height of the first surface below `top`; false if there is none within reach.
static bool find_surface(const rp_terrain *terrain, float x, float z, float top, float *height) {
    const rp_ground *ground = &terrain->stance->ground;
    float base = terrain->stance->position.y;
    float bottom = -full_reach * terrain->max_drop;
    if (top <= bottom) {
        return false;
    }
    float fraction = ground->trace(ground->context, (rp_vec3){x, base + top, z},
                                   (rp_vec3){x, base + bottom, z}, 0);
    *height = top + (bottom - top) * fraction;
    return fraction < 1;
}

// Of the surface that is at `height` here. A probe that passes over an edge tells nothing.
static rp_vec3 gradient_at(const rp_terrain *terrain, float x, float z, float height) {
    float top = height + steepest_gradient * probe_metres;
    float east = 0;
    float north = 0;
    if (!find_surface(terrain, x + probe_metres, z, top, &east) ||
        !find_surface(terrain, x, z + probe_metres, top, &north)) {
        return (rp_vec3){0};
    }
    rp_vec3 gradient = {(east - height) / probe_metres, 0, (north - height) / probe_metres};
    return rp_vec3_scale(gradient, rp_ease_between(rp_vec3_length(gradient), steepest_gradient,
                                                   steepest_gradient / 2));
}

// A surface fades as it leaves the rays' reach, and what lies below it takes over.
static void add_corner(const rp_terrain *terrain, corner at, bool has_gradient, rp_footing *sum) {
    float height = 0;
    float top = full_reach * terrain->max_rise;
    for (int surface = 0; surface < MAX_SURFACES && at.weight > 0; surface++) {
        if (!find_surface(terrain, at.x, at.z, top, &height)) {
            return;
        }
        float reach = height > 0 ? height / terrain->max_rise : -height / terrain->max_drop;
        float share = at.weight * rp_ease_between(reach, full_reach, trusted_reach);
        sum->height += share * rp_clamp(height, -terrain->max_drop, terrain->max_rise);
        if (has_gradient) {
            sum->gradient =
                rp_vec3_along(sum->gradient, gradient_at(terrain, at.x, at.z, height), share);
        }
        at.weight -= share;
        top = height - probe_metres;
    }
}

static rp_footing survey(const rp_terrain *terrain, rp_vec3 point, bool has_gradient) {
    rp_footing sum = {0};
    if (terrain->stance->ground.trace != NULL) {
        corner corners[CORNERS];
        find_corners(terrain, point, corners);
        for (int index = 0; index < CORNERS; index++) {
            add_corner(terrain, corners[index], has_gradient, &sum);
        }
    }
    return sum;
}

float rp_terrain_height(const rp_terrain *terrain, rp_vec3 point) {
    return survey(terrain, point, false).height;
}

rp_footing rp_terrain_footing(const rp_terrain *terrain, rp_vec3 point) {
    return survey(terrain, point, true);
}

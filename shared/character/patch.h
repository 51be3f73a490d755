// The level floor around a body. A pose sends dozens of rays down near its feet, and where there is
// nothing else they need not each search the level.
#ifndef RP_CHARACTER_PATCH_H
#define RP_CHARACTER_PATCH_H

#include "character/body.h"
#include "character/facet.h"

enum { RP_PATCH_FACETS = 18 };

typedef struct {
    const rp_surroundings *surroundings;
    rp_box box;
    uint32_t facet_count; // 0 unless all that the level has in the box is at one height
    const rp_facet *facets[RP_PATCH_FACETS];
} rp_patch;

rp_patch rp_patch_around(const rp_surroundings *surroundings, rp_vec3 feet);

// As rp_surroundings_trace, for any line. It fits an rp_ground.
float rp_patch_trace(const void *patch, rp_vec3 from, rp_vec3 to, float radius);

#endif

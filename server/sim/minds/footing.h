// Finds places where a new body can stand.
#ifndef RP_MINDS_FOOTING_H
#define RP_MINDS_FOOTING_H

#include "character/body.h"

// Where the feet go of a body that is wanted at `place`, coming straight from `anchor`. False if a
// wall is between them, or if there is no ground near.
bool rp_footing_at(const rp_surroundings *surroundings, const rp_walker *walker, rp_vec3 anchor,
                   rp_vec3 place, rp_vec3 *feet);

// `feet` itself, unless a body there would be in a structure or in rubble. Then it is the nearest
// free place that no wall of the level parts from it, or else the top of what is there.
rp_vec3 rp_footing_clear_of_ruin(const rp_surroundings *surroundings, const rp_walker *walker,
                                 rp_vec3 feet);

// A point drawn evenly from the level disc around `centre`.
rp_vec3 rp_draw_near(uint32_t *generator, rp_vec3 centre, float radius);

#endif

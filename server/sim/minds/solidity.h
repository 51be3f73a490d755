// What minds and spawning ask of a level's standing parts and rubble.
#ifndef RP_MINDS_SOLIDITY_H
#define RP_MINDS_SOLIDITY_H

#include "character/motion.h"

// Whether the point is inside one.
bool rp_solids_hold(const rp_level *level, rp_vec3 point);

// Whether a body there would be in one, by more than a body that rests against it.
bool rp_solids_obstruct(const rp_level *level, const rp_walker *walker, rp_vec3 feet);

// Whether neither the level, which may be NULL, nor a part that is not transparent is between.
bool rp_sight_is_clear(const rp_level *level, rp_vec3 from, rp_vec3 to);

#endif

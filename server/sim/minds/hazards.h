// Where the large pieces that are moving will pass in the next moments.
#ifndef RP_MINDS_HAZARDS_H
#define RP_MINDS_HAZARDS_H

#include "character/motion.h"
#include "destruction/ruin.h"

enum { RP_MAX_HAZARDS = 64 }; // any more share the box of the nearest

typedef struct {
    bool may_have_any; // set it when a piece forms or wakes
    uint32_t count;
    rp_box around;
    rp_box boxes[RP_MAX_HAZARDS];
} rp_hazards;

void rp_hazards_find(rp_hazards *hazards, const rp_ruin *ruin);

// The metres that a body must go along a level direction to be out of the way; 0 if it is.
float rp_hazards_depth(const rp_hazards *hazards, const rp_walker *walker, rp_vec3 feet,
                       rp_vec3 direction);

#endif

// Finds the ledge ahead of a body, for a vault or a climb.
#ifndef RP_CHARACTER_LEDGE_H
#define RP_CHARACTER_LEDGE_H

#include "character/body.h"

typedef struct {
    float height; // above the feet; 0 if there is none
    float depth;
    rp_vec3 top;     // where to stand on it
    rp_vec3 landing; // on the ground beyond; the top if there is none
} rp_ledge;

rp_ledge rp_ledge_ahead(const rp_surroundings *surroundings, const rp_state *state);

// ledge.height and ledge.depth. Ends with one that has no name.
extern const rp_term rp_ledge_terms[];

#endif

// What happens when a blow reaches a body.
#ifndef RP_DAMAGE_LANDING_H
#define RP_DAMAGE_LANDING_H

#include "combat/blow.h"
#include "sim/world.h"

typedef struct {
    rp_actor_id victim;
    rp_vec3 place;
    rp_vec3 direction; // that the blow travels in; of length 1
    rp_vec3 approach;  // from the striker, if that is not `direction`, as for a blade; else 0
    uint16_t zone;     // the tag of the hit box, or RP_NONE
    float share;       // what is left of the blow after falloff, cover and penetration, up to 1
    uint32_t cause;    // tells it from every other landing of the blow
    uint16_t view_lag; // how far back the victim was rewound, as in rp_search
} rp_impact;

typedef enum {
    RP_LANDING_HIT,
    RP_LANDING_BLOCKED, // guarded, parried or immune: the blow goes no further
    RP_LANDING_EVADED   // the blow goes on as if the body were not there
} rp_landing;

// Whether a blow can touch those of its own team at all.
bool rp_blow_reaches_allies(const rp_world *world, const rp_blow *blow);

// Deals the damage, applies the effects, and gives the cue and the events.
rp_landing rp_blow_land(rp_world *world, const rp_blow *blow, const rp_impact *impact);

// What a whole blow does to something that is no body.
typedef struct {
    float amount;
    float impulse; // newton seconds: its force times the weight behind it
} rp_heft;

rp_heft rp_blow_heft(rp_world *world, const rp_blow *blow);

#endif

// Finds whom strikes hit, at the moment that their players saw.
#ifndef RP_STRIKES_HITS_H
#define RP_STRIKES_HITS_H

#include "combat/blow.h"
#include "combat/launch.h"
#include "sim/world.h"

typedef struct {
    rp_launch launch;
    rp_flight flight;
    rp_blow blow;
    uint16_t number; // tells it from the others in flight
    uint16_t view_lag;
    uint32_t ticks_flown;
} rp_projectile;

typedef struct rp_hits {
    rp_projectile *projectiles;
    uint32_t projectile_count;
    uint16_t last_projectile;
} rp_hits;

// For a client that has just joined: tells of each strike that is still under way.
void rp_hits_retell(const rp_world *world, void (*tell)(void *context, const rp_news *news),
                    void *context);

#endif

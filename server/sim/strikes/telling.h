// Tells clients of strikes. Each of these does nothing for a strike without a look.
#ifndef RP_STRIKES_TELLING_H
#define RP_STRIKES_TELLING_H

#include "sim/strikes/hits.h"

// These two wait for the next flush, so that pellets go as one. The first numbers the projectile.
void rp_tell_launch(rp_world *world, rp_projectile *projectile);
void rp_tell_leg(rp_world *world, const rp_blow *blow, rp_vec3 from, rp_tracer_leg leg);
void rp_tell_flush(rp_world *world);

void rp_tell_flight(rp_world *world, const rp_projectile *projectile); // again
void rp_tell_bearing(const rp_world *world, const rp_projectile *projectile);
void rp_tell_end(const rp_world *world, const rp_projectile *projectile, rp_actor_id victim,
                 rp_vec3 place);
void rp_tell_area(const rp_world *world, const rp_blow *blow, rp_vec3 centre);
void rp_tell_zone(const rp_world *world, const rp_zone *zone);
void rp_tell_zone_end(const rp_world *world, const rp_zone *zone);

#endif

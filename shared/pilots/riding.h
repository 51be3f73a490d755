// What boarding, riding and getting out do to a rider and its vehicle, on either side.
#ifndef RP_PILOTS_RIDING_H
#define RP_PILOTS_RIDING_H

#include "pilots/possession.h"

// NULL without one, or if it is not on this stage.
static inline rp_actor *rp_rider_of(const rp_stage *stage, const rp_actor *vehicle) {
    return rp_stage_find(stage, rp_ride_of(rp_stage_game(stage), vehicle->state).rider);
}

void rp_ride_stow(rp_stage *stage, rp_actor *rider, rp_actor *vehicle);

// The vehicle must have a rider, as for all below.
void rp_ride_carry(const rp_stage *stage, const rp_actor *vehicle);

// Whether a body other than the vehicle touches a sphere, as far as this side knows.
typedef bool rp_crowding_test(const rp_stage *stage, const rp_actor *vehicle, rp_vec3 centre,
                              float radius);

// The best place around the vehicle for its rider's feet. False if the level leaves none.
bool rp_ride_find_exit(const rp_stage *stage, const rp_actor *vehicle, rp_crowding_test *is_crowded,
                       rp_vec3 *feet);

// The same where the vehicle itself stands.
bool rp_ride_find_room_within(const rp_stage *stage, const rp_actor *vehicle, rp_vec3 *feet);

void rp_ride_put_out(rp_stage *stage, rp_actor *vehicle, rp_vec3 feet);

// Whether two sound states from outside are a vehicle and its rider, or a body and a free vehicle.
bool rp_companion_is_sound(const rp_game *game, const rp_actor *body, const rp_actor *companion);

#endif

// What the server adds to a ride: it watches over the vehicle, and can throw a rider out.
#include "sim/boxes/history.h"
#include "sim/boxes/search.h"
#include "sim/possession/custody.h"
#include "sim/slot_set.h"

void rp_ride_begin(rp_world *world, rp_actor *rider, rp_actor *vehicle) {
    world->custody->tenancies[rp_actor_slot(rider->id)].boarded_at =
        rp_body_of(rider->state)->motion.position;
    rp_set_add(world->custody->watched, rp_actor_slot(vehicle->id));
    rp_ride_stow(&world->stage, rider, vehicle);
}

static bool is_crowded(const rp_stage *stage, const rp_actor *vehicle, rp_vec3 centre,
                       float radius) {
    rp_neighbour neighbour;
    return rp_bodies_near(stage->context, &(rp_search){.seeker = vehicle->id}, centre, radius,
                          &neighbour, 1) != 0;
}

// Where the vehicle stands, or failing that where the rider last stood.
static rp_vec3 last_resort(const rp_world *world, const rp_actor *vehicle, const rp_actor *rider) {
    rp_vec3 feet;
    return rp_ride_find_room_within(&world->stage, vehicle, &feet)
               ? feet
               : world->custody->tenancies[rp_actor_slot(rider->id)].boarded_at;
}

bool rp_ride_end(rp_world *world, rp_actor *vehicle, bool is_forced) {
    rp_actor *rider = rp_rider_of(&world->stage, vehicle);
    rp_vec3 feet;
    bool has_exit = rp_ride_find_exit(&world->stage, vehicle, is_crowded, &feet);
    if (!has_exit && !is_forced) {
        return false;
    }
    rp_ride_put_out(&world->stage, vehicle, has_exit ? feet : last_resort(world, vehicle, rider));
    rp_history_restart(world, rider);
    return true;
}

// What the files of possession, vehicles and interaction share.
#ifndef RP_POSSESSION_CUSTODY_H
#define RP_POSSESSION_CUSTODY_H

#include "pilots/lodging.h"
#include "pilots/riding.h"
#include "sim/possession/pilots.h"

// A step's wish to move control, which waits until every body has stepped.
typedef struct {
    rp_actor_id asker;
    rp_actor_id host;
    const rp_move_deed *deed;
    float gap;
    uint32_t cause;
    uint16_t ability;
} rp_petition;

typedef struct {
    bool is_retired; // it goes when nobody needs it
    rp_vec3 boarded_at;
} rp_tenancy;

typedef struct rp_custody {
    rp_tenancy *tenancies; // by slot
    uint64_t *vessels;     // a set of slots
    uint64_t *vehicles;    // those of them that have a seat
    uint32_t vehicle_count;
    uint64_t *watched; // a set of slots: vehicles with a rider, and retired bodies
    rp_petition *petitions;
    uint32_t petition_count;
    rp_petition *hearing; // those being decided
} rp_custody;

// hosts.c

// The host that a step names, or else the best of a set of slots.
rp_reckoning rp_host_find(rp_world *world, const rp_step *step, const rp_reach *reach,
                          const uint64_t *hosts);

// Where the visitor's player saw it.
rp_host_view rp_host_seen(rp_world *world, const rp_actor *visitor, const rp_actor *host);

// Tells the asker's player.
void rp_tell_denial(const rp_world *world, rp_actor_id asker, uint16_t ability,
                    rp_reckoning refused);

// pilots.c

// Moves a pilot into a body that has none.
void rp_hand_over(rp_world *world, rp_actor *from, rp_actor *to);

// False if there is no slot for a spirit.
bool rp_release_spirit(rp_world *world, rp_actor *body);
bool rp_body_is_needed(const rp_world *world, const rp_actor *body);

// riding.c

void rp_ride_begin(rp_world *world, rp_actor *rider, rp_actor *vehicle);

// Puts the rider out, and leaves the pilot where it is. Unless it is forced, this is false where
// there is no room.
bool rp_ride_end(rp_world *world, rp_actor *vehicle, bool is_forced);

#endif

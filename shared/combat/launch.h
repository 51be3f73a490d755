// A strike's launch, from which both sides compute all that it does in the level.
#ifndef RP_COMBAT_LAUNCH_H
#define RP_COMBAT_LAUNCH_H

#include "base/quantize.h"
#include "combat/strike_flight.h"

enum { RP_AGE_STEPS = 32, RP_VOLLEY_PELLETS = 6, RP_PELLET_TURN_BITS = 12 };

// Already as coarse as it is on the wire.
typedef struct {
    const rp_strike *strike;
    uint32_t tick; // in which it makes the first stretch of its flight
    rp_spot origin;
    uint16_t yaw;
    int16_t pitch;
    uint32_t age;       // in RP_AGE_STEPS of a tick
    rp_actor_id target; // that it homes on, or 0
} rp_launch;

rp_launch rp_launch_of(const rp_strike *strike, const rp_aim *aim, uint32_t tick);
rp_flight rp_launch_flight(const rp_launch *launch);

// How long it has been under way after so many ticks, up to its strike's `seconds`.
float rp_launch_seconds(const rp_launch *launch, float ticks, uint32_t tick_rate);

// Launches that differ only a little in direction, and travel as one. It is empty when zeroed.
typedef struct {
    rp_launch first;
    uint32_t count;
    int16_t turns[RP_VOLLEY_PELLETS][2]; // from the first's yaw and pitch
} rp_volley;

// False if the launch does not fit in with the others. An empty volley takes any.
bool rp_volley_add(rp_volley *volley, const rp_launch *launch);
rp_launch rp_volley_launch(const rp_volley *volley, uint32_t index);

// What a client knows a pellet by, given the cause of its volley's first.
uint32_t rp_pellet_cause(uint32_t cause, uint32_t index);

#endif

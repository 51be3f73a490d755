// A projectile's launch, from which both sides compute its whole flight.
#ifndef RP_COMBAT_LAUNCH_H
#define RP_COMBAT_LAUNCH_H

#include "base/quantize.h"
#include "combat/strike.h"

// Already as coarse as it is on the wire.
typedef struct {
    const rp_strike *strike;
    uint32_t tick; // in which it makes the first stretch of its flight
    rp_spot origin;
    uint16_t yaw;
    int16_t pitch;
} rp_launch;

static inline rp_launch rp_launch_of(const rp_strike_deed *deed, uint32_t tick) {
    return (rp_launch){deed->strike, tick, rp_spot_of(deed->aim.origin), deed->aim.yaw,
                       deed->aim.pitch};
}

typedef struct {
    rp_vec3 origin;
    rp_vec3 velocity;
    float gravity;
} rp_flight;

static inline rp_flight rp_flight_of(const rp_launch *launch) {
    rp_vec3 aim = rp_vec3_facing(rp_angle_radians(launch->yaw), rp_angle_radians(launch->pitch));
    return (rp_flight){.origin = rp_spot_position(launch->origin),
                       .velocity = rp_vec3_scale(aim, launch->strike->speed),
                       .gravity = launch->strike->gravity};
}

static inline rp_vec3 rp_flight_position(const rp_flight *flight, float seconds) {
    rp_vec3 position = rp_vec3_along(flight->origin, flight->velocity, seconds);
    position.y -= flight->gravity * seconds * seconds / 2;
    return position;
}

#endif

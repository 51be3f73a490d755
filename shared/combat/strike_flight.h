// The way of a shot through the level, which is the same on both sides bit for bit. It is a row of
// parabolas: a new one begins at each bounce, wall and turn. A hitscan is a flight of one second.
#ifndef RP_COMBAT_STRIKE_FLIGHT_H
#define RP_COMBAT_STRIKE_FLIGHT_H

#include "combat/strike.h"

typedef struct {
    rp_vec3 origin;
    rp_vec3 velocity;
    float gravity;
    float start; // seconds after the launch
} rp_parabola;

typedef struct {
    rp_parabola parabola;
    float seconds;  // how far it has been flown
    float distance; // likewise, in metres
    float share;    // that bounces and walls have left of the blow
    float thickness_left;
    float scouted_until; // in seconds: how far along this parabola the level has been looked for
    bool is_in_open_air; // none of it is near until then
    uint16_t bounces_left;
    uint16_t is_stopped; // by the level
} rp_flight;

typedef enum {
    RP_STRETCH_OPEN, // it met nothing
    RP_STRETCH_BOUNCED,
    RP_STRETCH_PIERCED,
    RP_STRETCH_STOPPED
} rp_stretch_ending;

// A straight part of a flight.
typedef struct {
    rp_vec3 from;
    rp_vec3 to;
    float distance; // the flight's, at `from`
    float share;    // likewise
    rp_stretch_ending ending;
    rp_vec3 normal; // of the level, unless it is open
} rp_stretch;

static inline float rp_stretch_distance(const rp_stretch *stretch, rp_vec3 point) {
    rp_vec3 travel = rp_vec3_subtract(stretch->to, stretch->from);
    rp_vec3 offset = rp_vec3_subtract(point, stretch->from);
    float along = rp_vec3_dot(offset, travel) / rp_max(rp_vec3_dot(travel, travel), FLT_MIN);
    return rp_vec3_length(rp_vec3_along(offset, travel, -rp_clamp(along, 0, 1)));
}

static inline rp_vec3 rp_parabola_position(const rp_parabola *parabola, float seconds) {
    float time = rp_max(seconds - parabola->start, 0);
    rp_vec3 position = rp_vec3_along(parabola->origin, parabola->velocity, time);
    position.y -= parabola->gravity * time * time / 2;
    return position;
}

static inline rp_vec3 rp_parabola_velocity(const rp_parabola *parabola, float seconds) {
    rp_vec3 velocity = parabola->velocity;
    velocity.y -= parabola->gravity * rp_max(seconds - parabola->start, 0);
    return velocity;
}

static inline rp_vec3 rp_flight_position(const rp_flight *flight) {
    return rp_parabola_position(&flight->parabola, flight->seconds);
}

// Of a projectile, a hitscan or a beam.
rp_flight rp_flight_of(const rp_strike *strike, const rp_aim *aim);

// Flies on towards that time, as far as the level lets it in a straight line. False if it has
// reached the time, or is stopped.
bool rp_flight_advance(rp_flight *flight, const rp_strike *strike,
                       const rp_surroundings *surroundings, float until, rp_stretch *stretch);

// The share of a tick that a projectile loses to slow motion, if it flies on from here in that one.
float rp_flight_loss(const rp_flight *flight, const struct rp_bubbles *bubbles, rp_actor_id striker,
                     uint32_t tick, uint32_t tick_rate);

// Turns a homing flight towards a body, by as much as it can before that time.
void rp_flight_steer(rp_flight *flight, const rp_strike *strike, const rp_capsule *target,
                     float until);

// Forgets that its way was found to be open, for when something may have moved into that.
static inline void rp_flight_expect_obstacles(rp_flight *flight, float until) {
    flight->scouted_until = until;
    flight->is_in_open_air = false;
}

#endif

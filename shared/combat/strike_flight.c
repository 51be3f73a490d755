#include "combat/strike_flight.h"

#include "character/bubbles.h"
#include "combat/strike_surface.h"

// A sphere that starts in touch with the level cannot move, so it is set down this far from it.
static const float skin_metres = 0.005F;

static const float slowest_bounce = 0.5F;

// At a flatter angle, the way between a sphere's touch and its centre's entry is not followed.
static const float flattest_cosine = 0.25F;

static const float scouted_metres = 2;

rp_flight rp_flight_of(const rp_strike *strike, const rp_aim *aim) {
    float speed = strike->kind == RP_STRIKE_PROJECTILE ? strike->speed : strike->reach;
    return (rp_flight){
        .parabola = {aim->origin, rp_vec3_scale(rp_aim_direction(aim), speed), strike->gravity, 0},
        .share = 1,
        .thickness_left = strike->penetration.thickness,
        .bounces_left = (uint16_t)strike->bounce.count};
}

static void begin_parabola(rp_flight *flight, rp_vec3 origin, rp_vec3 velocity) {
    flight->parabola = (rp_parabola){origin, velocity, flight->parabola.gravity, flight->seconds};
    flight->scouted_until = 0;
}

static bool pierce(rp_flight *flight, const rp_strike *strike, const rp_level *level,
                   rp_vec3 place) {
    rp_vec3 velocity = rp_parabola_velocity(&flight->parabola, flight->seconds);
    float speed = rp_vec3_length(velocity);
    rp_vec3 direction = rp_vec3_normalize(velocity);
    rp_vec3 from = rp_vec3_along(place, direction, -skin_metres);
    float longest_approach = (strike->radius + skin_metres) / flattest_cosine;
    rp_wall wall;
    if (speed < slowest_bounce ||
        !rp_surface_wall(level, from, direction, longest_approach, flight->thickness_left, &wall)) {
        return false;
    }
    float cosine = rp_max(rp_vec3_dot(wall.normal, direction), flattest_cosine);
    float length = wall.exit + (strike->radius + skin_metres) / cosine;
    rp_vec3 outside = rp_vec3_along(from, direction, length);
    // The step clear of this wall must not go through another.
    rp_vec3 just_outside = rp_vec3_along(from, direction, wall.exit + skin_metres);
    if (rp_level_trace(level, just_outside, outside, 0) < 1) {
        return false;
    }
    if (wall.thickness > 0) {
        flight->thickness_left =
            rp_max(flight->thickness_left - rp_max(wall.thickness, skin_metres), 0);
        flight->share *= strike->penetration.share;
    }
    flight->distance += length - skin_metres;
    flight->seconds += (length - skin_metres) / speed;
    begin_parabola(flight, outside, velocity);
    return true;
}

static bool bounce(rp_flight *flight, const rp_strike *strike, rp_vec3 place, rp_vec3 normal) {
    rp_vec3 velocity = rp_parabola_velocity(&flight->parabola, flight->seconds);
    // A hop that is shorter than a tick seems to meet the ground while it is still rising.
    float approach = rp_max(-rp_vec3_dot(velocity, normal), 0);
    velocity = rp_vec3_scale(rp_vec3_along(velocity, normal, 2 * approach), strike->bounce.speed);
    if (flight->bounces_left == 0 || rp_vec3_length(velocity) < slowest_bounce) {
        return false;
    }
    flight->bounces_left--;
    flight->share *= strike->bounce.share;
    begin_parabola(flight, place, velocity);
    return true;
}

static rp_stretch_ending meet_level(rp_flight *flight, const rp_strike *strike,
                                    const rp_level *level, const rp_stretch *stretch) {
    rp_vec3 clear = rp_vec3_along(stretch->to, stretch->normal, skin_metres);
    if (pierce(flight, strike, level, stretch->to)) {
        return RP_STRETCH_PIERCED;
    }
    if (bounce(flight, strike, clear, stretch->normal)) {
        return RP_STRETCH_BOUNCED;
    }
    flight->parabola = (rp_parabola){.origin = clear, .start = flight->seconds};
    flight->scouted_until = 0;
    flight->is_stopped = true;
    return RP_STRETCH_STOPPED;
}

// Most of a slow flight is far from the level, which one look then shows for several ticks.
static bool is_in_open_air(rp_flight *flight, const rp_strike *strike, const rp_level *level,
                           float until) {
    if (until <= flight->scouted_until) {
        return flight->is_in_open_air;
    }
    float speed = rp_vec3_length(rp_parabola_velocity(&flight->parabola, flight->seconds));
    float seconds = scouted_metres / rp_max(speed, 4 * scouted_metres);
    if (level == NULL || strike->homing.turn_rate > 0 || seconds < 3 * (until - flight->seconds)) {
        return false;
    }
    flight->scouted_until = flight->seconds + seconds;
    rp_vec3 from = rp_flight_position(flight);
    rp_vec3 to = rp_parabola_position(&flight->parabola, flight->scouted_until);
    float bulge = fabsf(flight->parabola.gravity) * seconds * seconds / 8;
    flight->is_in_open_air =
        rp_level_is_far_from(level, from, to, strike->radius + bulge + skin_metres);
    return flight->is_in_open_air;
}

bool rp_flight_advance(rp_flight *flight, const rp_strike *strike,
                       const rp_surroundings *surroundings, float until, rp_stretch *stretch) {
    if (flight->is_stopped || flight->seconds >= until) {
        return false;
    }
    rp_vec3 from = rp_flight_position(flight);
    rp_vec3 to = rp_parabola_position(&flight->parabola, until);
    float fraction = is_in_open_air(flight, strike, surroundings->level, until)
                         ? 1
                         : rp_surroundings_trace(surroundings, from, to, strike->radius);
    *stretch =
        (rp_stretch){.from = from, .to = to, .distance = flight->distance, .share = flight->share};
    flight->distance += rp_vec3_distance(from, to) * fraction;
    if (fraction == 1) {
        flight->seconds = until;
        return true;
    }
    flight->seconds += (until - flight->seconds) * fraction;
    stretch->to = rp_vec3_blend(from, to, fraction);
    stretch->normal = rp_surface_normal(surroundings->level, from, to, strike->radius, fraction);
    stretch->ending = meet_level(flight, strike, surroundings->level, stretch);
    return true;
}

float rp_flight_loss(const rp_flight *flight, const rp_bubbles *bubbles, rp_actor_id striker,
                     uint32_t tick, uint32_t tick_rate) {
    rp_vec3 velocity = rp_parabola_velocity(&flight->parabola, flight->seconds);
    rp_vec3 travel = rp_vec3_scale(velocity, 1 / (float)tick_rate);
    return 1 - rp_bubbles_share_of_tick(bubbles, striker, rp_flight_position(flight), travel, tick);
}

// Of length 1 and square to `heading`, on the side of `wanted`.
static rp_vec3 side_towards(rp_vec3 heading, rp_vec3 wanted) {
    rp_vec3 side = rp_vec3_along(wanted, heading, -rp_vec3_dot(wanted, heading));
    if (rp_vec3_length(side) < 1e-4F) {
        side = rp_vec3_cross(fabsf(heading.y) < 0.9F ? (rp_vec3){0, 1, 0} : (rp_vec3){1, 0, 0},
                             heading);
    }
    return rp_vec3_normalize(side);
}

void rp_flight_steer(rp_flight *flight, const rp_strike *strike, const rp_capsule *target,
                     float until) {
    if (flight->is_stopped || until <= flight->seconds) {
        return;
    }
    rp_vec3 position = rp_flight_position(flight);
    rp_vec3 velocity = rp_parabola_velocity(&flight->parabola, flight->seconds);
    rp_vec3 heading = rp_vec3_normalize(velocity);
    rp_vec3 wanted = rp_vec3_normalize(rp_vec3_subtract(rp_middle_of(target), position));
    float turn = rp_min(strike->homing.turn_rate * (until - flight->seconds), RP_PI);
    float cosine = rp_cos(turn);
    // Cosines are too flat to tell small angles apart.
    if (rp_vec3_distance(heading, wanted) > 2 * rp_sin(turn / 2)) {
        wanted = rp_vec3_normalize(rp_vec3_along(rp_vec3_scale(heading, cosine),
                                                 side_towards(heading, wanted), rp_sin(turn)));
    }
    begin_parabola(flight, position, rp_vec3_scale(wanted, rp_vec3_length(velocity)));
}

#include "base/hash.h"
#include "sim/strikes/pipeline.h"

// To either side of the middle of the arc.
enum { LINES_FOR_PARTS = 4 };

// Nearest first. Returns how many.
static uint32_t find_touches(rp_world *world, const rp_strike *strike, const rp_search *search,
                             const rp_aim *aim, rp_touch *touches) {
    rp_neighbour near[RP_MAX_NEIGHBOURS];
    uint32_t near_count = rp_bodies_in_reach(
        world, search, aim->origin, strike->reach + strike->radius, near, RP_MAX_NEIGHBOURS);
    rp_hindsight hindsight;
    const rp_surroundings *seen = rp_surroundings_seen(world, search->view_lag, &hindsight);
    uint32_t count = 0;
    for (uint32_t index = 0; index < near_count; index++) {
        rp_vec3 blade = rp_sweep_direction(strike, aim->origin, rp_angle_radians(aim->yaw),
                                           rp_angle_radians(aim->pitch), near[index].capsule.feet);
        rp_stroke stroke = {aim->origin, rp_vec3_along(aim->origin, blade, strike->reach),
                            strike->radius};
        rp_touch touch;
        if (rp_body_along(world, search, near[index].body, &stroke, &touch) &&
            rp_surroundings_trace(seen, aim->origin, touch.place, 0) == 1) {
            uint32_t place = count++;
            for (; place > 0 && touches[place - 1].fraction > touch.fraction; place--) {
                touches[place] = touches[place - 1];
            }
            touches[place] = touch;
        }
    }
    return count;
}

// It strikes one part: the first along the line that is nearest to the middle of its arc.
static void strike_part(rp_world *world, const rp_blow *blow, const rp_aim *aim,
                        uint16_t view_lag) {
    const rp_strike *strike = blow->strike;
    rp_hindsight hindsight;
    const rp_level *level = rp_hindsight_take(world, view_lag, &hindsight)->level;
    uint32_t count = strike->half_arc > 0 ? 1 + 2 * LINES_FOR_PARTS : 1;
    for (uint32_t line = 0; line < count; line++) {
        uint32_t steps = (line + 1) / 2;
        float turn = strike->half_arc * (float)steps / LINES_FOR_PARTS;
        rp_vec3 way = rp_vec3_facing(rp_angle_radians(aim->yaw) + (line % 2 == 0 ? turn : -turn),
                                     rp_angle_radians(aim->pitch));
        rp_vec3 end = rp_vec3_along(aim->origin, way, strike->reach + strike->radius);
        rp_part_touch touch;
        if (rp_part_along(level, aim->origin, end, &touch)) {
            rp_strike_batter(world, blow, &touch, way, 1);
            return;
        }
    }
}

void rp_sweep_start(rp_world *world, rp_payload *payload, const rp_aim *aim, uint16_t view_lag) {
    const rp_blow *blow = payload->blows;
    rp_search search = rp_search_for(world, blow, view_lag);
    rp_touch touches[RP_MAX_NEIGHBOURS];
    uint32_t count = find_touches(world, blow->strike, &search, aim, touches);
    uint32_t left = blow->strike->max_targets;
    for (const rp_touch *touch = touches; touch < touches + count && left > 0; touch++) {
        rp_vec3 way = rp_vec3_normalize(rp_vec3_subtract(touch->place, aim->origin));
        rp_impact impact = {.victim = touch->body,
                            .place = touch->place,
                            .direction = rp_vec3_length(way) > 0 ? way : rp_aim_direction(aim),
                            .zone = touch->zone,
                            .share = 1,
                            .cause = rp_hash_pair(blow->cause, touch->body),
                            .view_lag = view_lag};
        rp_landing landing = rp_strike_land(world, blow, &impact);
        left = landing == RP_LANDING_BLOCKED ? 0 : left - (landing == RP_LANDING_HIT);
    }
    if (world->ruin != NULL && left > 0) {
        strike_part(world, blow, aim, view_lag);
    }
    rp_payload_destroy(world, payload);
}

#include "base/hash.h"
#include "sim/ragdolls/ragdolls.h"
#include "sim/strikes/pipeline.h"
#include "sim/strikes/telling.h"

// Cover is judged at these parts of a body's height.
static const float sighted_heights[] = {1.0F / 6, 3.0F / 6, 5.0F / 6};

static float share_after_cover(const rp_world *world, const rp_strike *strike, rp_vec3 centre,
                               const rp_capsule *capsule, uint16_t view_lag) {
    if (strike->cover == 1) {
        return 1;
    }
    rp_hindsight hindsight;
    const rp_surroundings *seen = rp_surroundings_seen(world, view_lag, &hindsight);
    const size_t count = RP_COUNT_OF(sighted_heights);
    uint32_t hidden = 0;
    for (size_t index = 0; index < count; index++) {
        rp_vec3 point = capsule->feet;
        point.y += capsule->height * sighted_heights[index];
        hidden += rp_surroundings_trace(seen, centre, point, 0) < 1;
    }
    return 1 - (1 - strike->cover) * ((float)hidden / (float)count);
}

rp_impact rp_area_impact(const rp_world *world, const rp_blow *blow, rp_vec3 centre,
                         const rp_neighbour *victim, uint16_t view_lag) {
    rp_vec3 place = rp_capsule_nearest(&victim->capsule, centre);
    rp_vec3 way = rp_vec3_normalize(rp_vec3_subtract(rp_middle_of(&victim->capsule), centre));
    return (rp_impact){
        .victim = victim->body,
        .place = place,
        .direction = rp_vec3_length(way) > 0 ? way : (rp_vec3){0, 1, 0},
        .zone = RP_NONE,
        .share = rp_falloff_share(&blow->strike->falloff, rp_vec3_distance(place, centre)) *
                 share_after_cover(world, blow->strike, centre, &victim->capsule, view_lag),
        .cause = rp_hash_pair(blow->cause, victim->body),
        .view_lag = view_lag};
}

// A player sees its own body in the present, so that is never rewound.
uint32_t rp_area_bodies(rp_world *world, const rp_blow *blow, rp_vec3 centre, uint16_t view_lag,
                        rp_neighbour *found, uint32_t capacity) {
    const rp_game *game = world->surroundings.game;
    rp_search search = rp_search_for(world, blow, view_lag);
    uint32_t count = rp_bodies_near(world, &search, centre, blow->strike->radius, found, capacity);
    const rp_actor *owner = rp_stage_find(&world->stage, blow->striker);
    if (blow->strike->hits_owner && owner != NULL && rp_body_is_tangible(game, owner->state)) {
        rp_capsule capsule = rp_pawn_capsule(rp_pawn_of(game, owner->state),
                                             rp_body_of(owner->state)->motion.position);
        found[count] = (rp_neighbour){owner->id, capsule};
        count +=
            rp_vec3_distance(rp_capsule_nearest(&capsule, centre), centre) <= blow->strike->radius;
    }
    return count;
}

// A guard stops it only for its holder.
static void explode(rp_world *world, const rp_blow *blow, rp_vec3 centre, uint16_t view_lag) {
    rp_neighbour near[RP_MAX_NEIGHBOURS + 1];
    uint32_t count = rp_area_bodies(world, blow, centre, view_lag, near, RP_MAX_NEIGHBOURS);
    uint32_t left = blow->strike->max_targets;
    rp_tell_area(world, blow, centre);
    rp_ragdolls_blast(world, blow, centre);
    rp_area_batter(world, blow, centre);
    for (uint32_t index = 0; index < count; index++) {
        bool is_owner = near[index].body == blow->striker;
        if (left > 0 || is_owner) {
            rp_impact impact =
                rp_area_impact(world, blow, centre, &near[index], is_owner ? 0 : view_lag);
            left -= rp_strike_land(world, blow, &impact) != RP_LANDING_EVADED && !is_owner;
        }
    }
}

void rp_strike_spread(rp_world *world, rp_payload *payload, const rp_blow *blow, rp_vec3 centre,
                      uint16_t view_lag) {
    for (; blow->strike->kind == RP_STRIKE_AREA; blow++) {
        explode(world, blow, centre, view_lag);
        if (blow->strike->then == NULL) {
            rp_payload_destroy(world, payload);
            return;
        }
    }
    rp_zone_start(world, payload, blow, centre);
}

void rp_strike_follow_up(rp_world *world, rp_payload *payload, const rp_blow *blow, rp_vec3 place,
                         uint16_t view_lag) {
    if (blow->strike->then != NULL) {
        rp_strike_spread(world, payload, blow + 1, place, view_lag);
    } else {
        rp_payload_destroy(world, payload);
    }
}

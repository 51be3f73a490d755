#include "base/hash.h"
#include "sim/strikes/pipeline.h"

enum { VICTIM_EVENT_SALT = 0x76696374 };

rp_search rp_search_for(const rp_world *world, const rp_blow *blow, uint16_t view_lag) {
    return (rp_search){.seeker = blow->striker,
                       .team = rp_blow_reaches_allies(world, blow) ? 0 : blow->team,
                       .view_lag = view_lag};
}

static rp_landing land(rp_world *world, const rp_blow *blow, const rp_impact *impact) {
    const rp_actor *victim = rp_stage_find(&world->stage, impact->victim);
    if (impact->share <= 0 || victim == NULL ||
        !rp_body_is_tangible(world->surroundings.game, victim->state)) {
        return RP_LANDING_EVADED;
    }
    rp_landing landing = rp_blow_land(world, blow, impact);
    if (landing == RP_LANDING_HIT && blow->strike->victim_event != RP_NONE) {
        rp_event_send(&world->stage, impact->victim,
                      &(rp_game_event){.tag = blow->strike->victim_event,
                                       .only_ability = RP_NONE,
                                       .sender = blow->striker,
                                       .magnitude = impact->share,
                                       .cause = rp_hash_pair(impact->cause, VICTIM_EVENT_SALT)});
    }
    return landing;
}

rp_landing rp_strike_land(rp_world *world, const rp_blow *blow, const rp_impact *impact) {
    if (blow->strike->by_zone_count == 0) {
        return land(world, blow, impact);
    }
    rp_blow in_zone = *blow;
    in_zone.strike = rp_strike_in_zone(blow->strike, world->stage.rules, impact->zone);
    return land(world, &in_zone, impact);
}

rp_missile rp_missile_of(const rp_world *world, rp_payload *payload, rp_flight flight,
                         uint16_t view_lag) {
    return (rp_missile){.strike = payload->blows->strike,
                        .payload = payload,
                        .flight = flight,
                        .striker = payload->blows->striker,
                        .spared_team = rp_search_for(world, payload->blows, view_lag).team,
                        .view_lag = view_lag};
}

bool rp_missile_has_passed(const rp_missile *missile, rp_actor_id body) {
    for (uint32_t index = 0; index < missile->payload->passed_count; index++) {
        if (missile->payload->passed[index] == body) {
            return true;
        }
    }
    return false;
}

// Most stretches touch nobody, and most touches are the last, so it asks for as few as it can.
static bool find_next(rp_world *world, const rp_missile *missile, const rp_stretch *stretch,
                      rp_touch *next) {
    rp_search search = {missile->striker, missile->spared_team, missile->view_lag};
    rp_stroke stroke = {stretch->from, stretch->to, missile->strike->radius};
    if (rp_bodies_along(world, &search, &stroke, next, 1) == 0) {
        return false;
    }
    if (!rp_missile_has_passed(missile, next->body)) {
        return true;
    }
    rp_touch touches[RP_MAX_PASSED + 1];
    uint32_t count =
        rp_bodies_along(world, &search, &stroke, touches, missile->payload->passed_count + 1);
    for (uint32_t index = 1; index < count; index++) {
        if (!rp_missile_has_passed(missile, touches[index].body)) {
            *next = touches[index];
            return true;
        }
    }
    return false;
}

float rp_missile_share(const rp_missile *missile, const rp_stretch *stretch, float fraction) {
    const rp_strike *strike = missile->strike;
    float distance = stretch->distance + rp_vec3_distance(stretch->to, stretch->from) * fraction;
    float share = stretch->share * rp_falloff_share(&strike->falloff, distance);
    for (uint32_t count = 0; count < missile->payload->pierced_count; count++) {
        share *= strike->penetration.share;
    }
    return share;
}

static rp_impact impact_of(const rp_missile *missile, const rp_stretch *stretch,
                           const rp_touch *touch) {
    rp_vec3 travel = rp_vec3_subtract(stretch->to, stretch->from);
    rp_vec3 direction = rp_vec3_normalize(travel);
    return (rp_impact){.victim = touch->body,
                       .place = touch->place,
                       .direction = rp_vec3_length(direction) > 0 ? direction : (rp_vec3){0, 1, 0},
                       .zone = touch->zone,
                       .share = rp_missile_share(missile, stretch, touch->fraction),
                       .cause = rp_hash_pair(missile->payload->blows->cause, touch->body),
                       .view_lag = missile->view_lag};
}

static bool goes_through(const rp_missile *missile, rp_actor_id body, rp_landing landing) {
    rp_payload *payload = missile->payload;
    payload->pierced_count += landing == RP_LANDING_HIT;
    if (landing == RP_LANDING_BLOCKED || payload->passed_count == RP_MAX_PASSED ||
        payload->pierced_count > missile->strike->penetration.bodies) {
        return false;
    }
    payload->passed[payload->passed_count++] = body;
    return true;
}

rp_actor_id rp_missile_pass(rp_world *world, rp_missile *missile, rp_stretch *stretch) {
    rp_touch touch;
    while (missile->strike->hits_bodies && find_next(world, missile, stretch, &touch)) {
        rp_impact impact = impact_of(missile, stretch, &touch);
        if (!goes_through(missile, touch.body,
                          rp_strike_land(world, missile->payload->blows, &impact))) {
            stretch->to = rp_vec3_blend(stretch->from, stretch->to, touch.fraction);
            return touch.body;
        }
    }
    return 0;
}

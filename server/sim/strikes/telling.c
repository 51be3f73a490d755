#include "sim/strikes/telling.h"

// A tracer that starts this near its owner's aim origin is drawn from wherever that is shown.
static const float muzzle_metres = 1.5F;

static void report(const rp_world *world, const rp_strike *strike, const rp_news *news) {
    if (strike->look != RP_NONE) {
        rp_world_report(world, news, RP_SEEN_BY_ALL);
    }
}

static rp_news news_of_volley(rp_actor_id striker, uint32_t cause, uint16_t number,
                              const rp_volley *volley) {
    return (rp_news){.kind = RP_NEWS_LAUNCH,
                     .actor = striker,
                     .cause = cause,
                     .subject = number,
                     .has_place = true,
                     .place = volley->first.origin,
                     .strike = {.topic = RP_TOLD_VOLLEY, .volley = *volley}};
}

static rp_news news_of_place(const rp_blow *blow, uint16_t number, uint32_t tick, rp_vec3 centre) {
    rp_volley volley = {{.strike = blow->strike, .tick = tick, .origin = rp_spot_of(centre)},
                        .count = 1};
    return news_of_volley(blow->striker, blow->cause, number, &volley);
}

static rp_news news_of_zone(const rp_zone *zone) {
    return news_of_place(zone->blow, zone->number, zone->first_tick, zone->centre);
}

static rp_news news_of_change(rp_strike_topic topic, rp_actor_id striker, uint16_t number,
                              rp_vec3 place) {
    return (rp_news){.kind = RP_NEWS_HIT,
                     .actor = striker,
                     .subject = number,
                     .has_place = true,
                     .place = rp_spot_of(place),
                     .strike.topic = topic};
}

static rp_news news_of_bearing(const rp_projectile *projectile) {
    const rp_flight *flight = &projectile->missile.flight;
    rp_news news = news_of_change(RP_TOLD_BEARING, projectile->missile.striker, projectile->number,
                                  rp_flight_position(flight));
    news.strike.bearing = (rp_bearing){
        .ticks_flown = projectile->ticks_flown,
        .ticks_lost = projectile->ticks_lost,
        .launch_tick = projectile->launch.tick,
        .velocity = rp_spot_of(rp_parabola_velocity(&flight->parabola, flight->seconds)),
        .bounces_left = flight->bounces_left,
        .has_target = projectile->target != 0,
        .is_stopped = flight->is_stopped};
    return news;
}

static void flush_volley(const rp_world *world, rp_striker *striker) {
    uint16_t first = rp_strike_number(striker->projectile_count - striker->volley.count);
    rp_news news =
        news_of_volley(striker->volley_striker, striker->volley_cause, first, &striker->volley);
    rp_world_report(world, &news, RP_SEEN_BY_ALL);
    striker->volley.count = 0;
}

void rp_tell_launch(rp_world *world, rp_projectile *projectile) {
    const rp_blow *blow = projectile->missile.payload->blows;
    if (blow->strike->look == RP_NONE) {
        return;
    }
    rp_hits *hits = world->hits;
    rp_striker *striker = &hits->strikers[rp_actor_slot(blow->striker)];
    if (striker->volley.count == 0) {
        hits->volley_slots[hits->volley_count++] = rp_actor_slot(blow->striker);
    } else if (striker->volley_striker != blow->striker ||
               !rp_volley_add(&striker->volley, &projectile->launch)) {
        flush_volley(world, striker);
    }
    if (striker->volley.count == 0) {
        rp_volley_add(&striker->volley, &projectile->launch);
        striker->volley_striker = blow->striker;
        striker->volley_cause = blow->cause;
    }
    projectile->number = rp_strike_number(striker->projectile_count++);
}

static void flush_tracer(rp_world *world) {
    rp_news *news = &world->hits->tracer;
    if (news->strike.tracer.count > 0) {
        rp_world_report(world, news, RP_SEEN_BY_ALL);
        news->strike.tracer.count = 0;
    }
}

static bool can_join_tracer(const rp_hits *hits, const rp_blow *blow, rp_spot from, bool goes_on) {
    const rp_tracer *tracer = &hits->tracer.strike.tracer;
    return tracer->count > 0 && tracer->strike == blow->strike &&
           hits->tracer.actor == blow->striker &&
           (goes_on ? hits->tracer_cause == blow->cause
                    : memcmp(&hits->tracer_origin, &from, sizeof from) == 0);
}

static bool is_at_muzzle(const rp_world *world, rp_actor_id striker, rp_vec3 place) {
    const rp_actor *actor = rp_stage_find(&world->stage, striker);
    return actor != NULL &&
           rp_vec3_distance(rp_body_aim_origin(world->surroundings.game, actor->state), place) <=
               muzzle_metres;
}

void rp_tell_leg(rp_world *world, const rp_blow *blow, rp_vec3 from, rp_tracer_leg leg) {
    rp_hits *hits = world->hits;
    if (blow->strike->look == RP_NONE) {
        return;
    }
    rp_spot origin = rp_spot_of(from);
    if (!can_join_tracer(hits, blow, origin, leg.goes_on) ||
        !rp_tracer_add(&hits->tracer.strike.tracer, leg)) {
        flush_tracer(world);
        rp_tracer tracer = {.strike = blow->strike,
                            .has_origin = leg.goes_on || !is_at_muzzle(world, blow->striker, from),
                            .origin = origin,
                            .count = 1,
                            .legs = {{leg.end, leg.ending, false}}};
        hits->tracer = (rp_news){.kind = RP_NEWS_LAUNCH,
                                 .actor = blow->striker,
                                 .cause = blow->cause,
                                 .is_fleeting = true,
                                 .strike = {.topic = RP_TOLD_TRACER, .tracer = tracer}};
        hits->tracer_origin = origin;
    }
    hits->tracer_cause = blow->cause;
}

void rp_tell_flush(rp_world *world) {
    rp_hits *hits = world->hits;
    for (uint32_t index = 0; index < hits->volley_count; index++) {
        flush_volley(world, &hits->strikers[hits->volley_slots[index]]);
    }
    hits->volley_count = 0;
    flush_tracer(world);
}

void rp_tell_bearing(const rp_world *world, const rp_projectile *projectile) {
    rp_news news = news_of_bearing(projectile);
    news.is_fleeting = projectile->target != 0;
    report(world, projectile->missile.strike, &news);
}

void rp_tell_end(const rp_world *world, const rp_projectile *projectile, rp_actor_id victim,
                 rp_vec3 place) {
    rp_news news =
        news_of_change(RP_TOLD_END, projectile->missile.striker, projectile->number, place);
    news.other = victim;
    report(world, projectile->missile.strike, &news);
}

void rp_tell_area(const rp_world *world, const rp_blow *blow, rp_vec3 centre) {
    rp_news news = news_of_place(blow, 0, 0, centre);
    report(world, blow->strike, &news);
}

void rp_tell_zone(const rp_world *world, const rp_zone *zone) {
    rp_news news = news_of_zone(zone);
    report(world, zone->blow->strike, &news);
}

void rp_tell_zone_end(const rp_world *world, const rp_zone *zone) {
    rp_news news =
        news_of_change(RP_TOLD_ZONE_END, zone->blow->striker, zone->number, zone->centre);
    report(world, zone->blow->strike, &news);
}

static void retell(const rp_projectile *projectile,
                   void (*tell)(void *context, const rp_news *news), void *context) {
    if (projectile->missile.strike->look == RP_NONE) {
        return;
    }
    rp_volley volley = {.first = projectile->launch, .count = 1};
    rp_news news = news_of_volley(projectile->missile.striker, 0, projectile->number, &volley);
    news.place = rp_spot_of(rp_flight_position(&projectile->missile.flight));
    tell(context, &news);
    if (projectile->launch.target != 0 || projectile->has_met_part || projectile->ticks_lost > 0) {
        news = news_of_bearing(projectile);
        tell(context, &news);
    }
}

static void remind(void *world, const rp_news *news) {
    rp_news reminder = *news;
    reminder.is_fleeting = true;
    reminder.is_reminder = true;
    rp_world_report(world, &reminder, RP_SEEN_BY_ALL);
}

void rp_tell_flight(rp_world *world, const rp_projectile *projectile) {
    retell(projectile, remind, world);
}

// Zones go first, since a joiner's news may not all fit.
void rp_hits_retell(const rp_world *world, void (*tell)(void *context, const rp_news *news),
                    void *context) {
    const rp_hits *hits = world->hits;
    for (uint32_t index = 0; index < hits->zone_count; index++) {
        if (hits->zones[index].blow->strike->look != RP_NONE) {
            rp_news news = news_of_zone(&hits->zones[index]);
            tell(context, &news);
        }
    }
    for (uint32_t index = 0; index < hits->projectile_count; index++) {
        retell(&hits->projectiles[index], tell, context);
    }
}

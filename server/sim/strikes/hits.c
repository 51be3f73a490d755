#include "sim/strikes/hits.h"

#include "base/hash.h"
#include "sim/boxes/search.h"
#include "sim/damage/landing.h"
#include "sim/service.h"

static void create(rp_world *world) {
    world->hits = RP_ARENA_NEW(&world->pool.arena, rp_hits, 1);
    world->hits->projectiles = RP_ARENA_NEW(&world->pool.arena, rp_projectile, RP_MAX_PROJECTILES);
}

static void land(rp_world *world, const rp_blow *blow, const rp_touch *touch, rp_vec3 direction) {
    rp_blow_land(world, blow,
                 &(rp_impact){touch->body, touch->place, direction, touch->zone, 1,
                              rp_hash_pair(blow->cause, touch->body), 0});
}

static void sweep(rp_world *world, const rp_step *step, const rp_strike_deed *deed) {
    const rp_strike *strike = deed->strike;
    rp_blow blow = rp_blow_of(step, strike);
    blow.pilot = world->pilots[rp_actor_slot(blow.striker)];
    rp_search search = rp_search_by(world, step->actor, rp_blow_reaches_allies(world, &blow));
    rp_vec3 from = deed->aim.origin;
    rp_neighbour near[256];
    uint32_t near_count =
        rp_bodies_near(world, &search, from, strike->reach + strike->radius, near, 256);
    rp_touch hits[RP_MAX_SWEEP_TARGETS + 1];
    uint32_t count = 0;
    for (uint32_t index = 0; index < near_count; index++) {
        rp_vec3 blade =
            rp_sweep_direction(strike, from, rp_angle_radians(deed->aim.yaw),
                               rp_angle_radians(deed->aim.pitch), near[index].capsule.feet);
        rp_stroke stroke = {from, rp_vec3_along(from, blade, strike->reach), strike->radius};
        rp_touch touch;
        if (rp_body_along(world, &search, near[index].body, &stroke, &touch) &&
            rp_surroundings_trace(&world->surroundings, from, touch.place, 0) == 1) {
            uint32_t place = count;
            for (; place > 0 && hits[place - 1].fraction > touch.fraction; place--) {
                hits[place] = hits[place - 1];
            }
            hits[place] = touch;
            count = rp_min_u32(count + 1, strike->max_targets);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        land(world, &blow, &hits[index],
             rp_vec3_normalize(rp_vec3_subtract(hits[index].place, from)));
    }
}

static void scan(rp_world *world, const rp_step *step, const rp_strike_deed *deed) {
    rp_blow blow = rp_blow_of(step, deed->strike);
    blow.pilot = world->pilots[rp_actor_slot(blow.striker)];
    rp_search search = rp_search_by(world, step->actor, rp_blow_reaches_allies(world, &blow));
    rp_vec3 way =
        rp_vec3_facing(rp_angle_radians(deed->aim.yaw), rp_angle_radians(deed->aim.pitch));
    rp_stroke stroke = {deed->aim.origin, rp_vec3_along(deed->aim.origin, way, deed->strike->reach),
                        deed->strike->radius};
    float wall = rp_surroundings_trace(&world->surroundings, stroke.from, stroke.to, stroke.radius);
    rp_touch touch;
    if (rp_bodies_along(world, &search, &stroke, &touch, 1) == 1 && touch.fraction < wall) {
        land(world, &blow, &touch, way);
    }
}

static rp_news news_of_launch(const rp_projectile *projectile) {
    return (rp_news){.kind = RP_NEWS_LAUNCH,
                     .actor = projectile->blow.striker,
                     .cause = projectile->blow.cause,
                     .subject = projectile->number,
                     .launch = projectile->launch};
}

static void launch(rp_world *world, const rp_step *step, const rp_strike_deed *deed) {
    rp_hits *hits = world->hits;
    if (hits->projectile_count == RP_MAX_PROJECTILES) {
        rp_world_fault(world, step->actor->id,
                       "a projectile was refused: as many as a session can hold are in flight");
        return;
    }
    rp_projectile *projectile = &hits->projectiles[hits->projectile_count++];
    *projectile =
        (rp_projectile){.launch = rp_launch_of(deed, world->stage.tick),
                        .blow = rp_blow_of(step, deed->strike),
                        .number = ++hits->last_projectile,
                        .view_lag = rp_turn_of(step->stage, step->actor)->controls.view_lag};
    projectile->flight = rp_flight_of(&projectile->launch);
    projectile->blow.pilot = world->pilots[rp_actor_slot(step->actor->id)];
    rp_state *striker = NULL;
    rp_state_copy(&world->pool, &striker, step->actor->state);
    projectile->blow.striker_at_launch = striker;
    rp_news news = news_of_launch(projectile);
    rp_world_report(world, &news, RP_SEEN_BY_ALL);
}

static void perform(rp_world *world, rp_step *step, const void *details) {
    const rp_strike_deed *deed = details;
    if (deed->strike->kind == RP_STRIKE_SWEEP) {
        sweep(world, step, deed);
    } else if (deed->strike->kind == RP_STRIKE_HITSCAN) {
        scan(world, step, deed);
    } else {
        launch(world, step, deed);
    }
}

// Returns whether it flies on.
static bool fly(rp_world *world, rp_projectile *projectile) {
    const rp_blow *blow = &projectile->blow;
    float rate = (float)world->stage.tick_rate;
    rp_stroke stroke = {.radius = blow->strike->radius};
    stroke.from = rp_flight_position(&projectile->flight, (float)projectile->ticks_flown / rate);
    projectile->ticks_flown++;
    stroke.to = rp_flight_position(&projectile->flight, (float)projectile->ticks_flown / rate);
    rp_search search = {blow->striker, rp_blow_reaches_allies(world, blow) ? 0 : blow->team,
                        projectile->view_lag};
    float wall = rp_surroundings_trace(&world->surroundings, stroke.from, stroke.to, stroke.radius);
    rp_touch touch;
    if (rp_bodies_along(world, &search, &stroke, &touch, 1) == 1 && touch.fraction < wall) {
        rp_world_report(world,
                        &(rp_news){.kind = RP_NEWS_HIT,
                                   .actor = blow->striker,
                                   .other = touch.body,
                                   .subject = projectile->number,
                                   .place = rp_spot_of(touch.place)},
                        RP_SEEN_BY_ALL);
        land(world, blow, &touch, rp_vec3_normalize(rp_vec3_subtract(stroke.to, stroke.from)));
        return false;
    }
    return wall == 1 &&
           projectile->ticks_flown < rp_ticks_of(blow->strike->seconds, world->stage.tick_rate);
}

// A hit can launch more. The list never moves, and those wait for the next tick.
static void fly_all(rp_world *world) {
    rp_hits *hits = world->hits;
    uint32_t due_count = hits->projectile_count;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < hits->projectile_count; index++) {
        if (index < due_count && !fly(world, &hits->projectiles[index])) {
            rp_pool_give_back(&world->pool,
                              (void *)hits->projectiles[index].blow.striker_at_launch);
        } else if (kept++ != index) {
            hits->projectiles[kept - 1] = hits->projectiles[index];
        }
    }
    hits->projectile_count = kept;
}

void rp_hits_retell(const rp_world *world, void (*tell)(void *context, const rp_news *news),
                    void *context) {
    for (uint32_t index = 0; index < world->hits->projectile_count; index++) {
        rp_news news = news_of_launch(&world->hits->projectiles[index]);
        tell(context, &news);
    }
}

static uint64_t add_to_hash(const rp_world *world, uint64_t hash) {
    for (uint32_t index = 0; index < world->hits->projectile_count; index++) {
        const rp_projectile *projectile = &world->hits->projectiles[index];
        hash =
            rp_hash_bytes(hash + projectile->ticks_flown, &projectile->flight, sizeof(rp_flight));
    }
    return hash;
}

const rp_service rp_strike_service = {.create = create,
                                      .after_step = fly_all,
                                      .hash = add_to_hash,
                                      .system = RP_SYSTEM_STRIKES,
                                      .perform = perform};

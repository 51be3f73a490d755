#include "character/bubbles.h"
#include "sim/rubble/rubble.h"
#include "sim/strikes/pipeline.h"
#include "sim/strikes/telling.h"

enum { PREFETCHED_PROJECTILES = 4 };

// Clients see a target a little elsewhere, so they are told this often how a homing shot flies.
enum { BEARINGS_IN_SECOND = 4 };

void rp_projectile_start(rp_world *world, rp_payload *payload, const rp_launch *launch,
                         uint16_t view_lag) {
    rp_hits *hits = world->hits;
    if (hits->projectile_count == RP_MAX_PROJECTILES) {
        rp_world_fault(world, payload->blows->striker,
                       "a projectile was refused: as many as a session can hold are in flight");
        rp_payload_destroy(world, payload);
        return;
    }
    rp_projectile *projectile = &hits->projectiles[hits->projectile_count++];
    *projectile = (rp_projectile){
        .missile = rp_missile_of(world, payload, rp_launch_flight(launch), view_lag),
        .launch = *launch,
        .target = launch->target};
    rp_tell_launch(world, projectile);
}

static void home(rp_world *world, rp_projectile *projectile, float until) {
    rp_missile *missile = &projectile->missile;
    rp_search search = {missile->striker, missile->spared_team, missile->view_lag};
    rp_capsule target;
    if (rp_body_seen(world, &search, projectile->target, &target) &&
        !rp_missile_has_passed(missile, projectile->target)) {
        rp_flight_steer(&missile->flight, missile->strike, &target, until);
    } else {
        projectile->target = 0;
    }
}

static void keep_clients_on_course(const rp_world *world, rp_projectile *projectile) {
    if (projectile->missile.flight.is_stopped) {
        projectile->target = 0;
    }
    if (projectile->target == 0 ||
        projectile->ticks_flown % (world->stage.tick_rate / BEARINGS_IN_SECOND) == 0) {
        rp_tell_bearing(world, projectile);
    }
}

// Clients find for themselves where the unbreakable level stops one that has not homed.
static void finish(rp_world *world, rp_projectile *projectile, rp_actor_id victim, rp_vec3 place) {
    rp_missile *missile = &projectile->missile;
    bool has_struck = victim != 0 || (missile->flight.is_stopped && !missile->strike->has_fuse);
    if (victim != 0 ||
        (has_struck && (projectile->launch.target != 0 || projectile->has_met_part))) {
        rp_tell_end(world, projectile, victim, place);
    }
    if (has_struck || missile->strike->has_fuse) {
        rp_strike_follow_up(world, missile->payload, missile->payload->blows, place,
                            missile->view_lag);
    } else {
        rp_payload_destroy(world, missile->payload);
    }
}

// Returns how long it will have been under way at the end of this tick, in its own time.
static float begin_tick(const rp_world *world, rp_projectile *projectile) {
    const rp_stage *stage = &world->stage;
    const rp_bubbles *bubbles = world->surroundings.bubbles;
    if (bubbles->count > 0) {
        projectile->ticks_lost +=
            rp_flight_loss(&projectile->missile.flight, bubbles, projectile->missile.striker,
                           stage->tick, stage->tick_rate);
    }
    projectile->ticks_flown++;
    return rp_launch_seconds(&projectile->launch,
                             (float)projectile->ticks_flown - projectile->ticks_lost,
                             stage->tick_rate);
}

// Returns whether it flies on.
static bool fly(rp_world *world, rp_projectile *projectile) {
    rp_missile *missile = &projectile->missile;
    const rp_strike *strike = missile->strike;
    float until = begin_tick(world, projectile);
    bool was_homing = projectile->target != 0;
    if (was_homing) {
        home(world, projectile, until);
    }
    rp_hindsight hindsight;
    const rp_surroundings *seen = rp_surroundings_seen(world, missile->view_lag, &hindsight);
    if (world->ruin != NULL && rp_rubble_awake_count(world) > 0) {
        rp_flight_expect_obstacles(&missile->flight, until);
    }
    bool meets_part = false;
    rp_stretch stretch;
    while (rp_flight_advance(&missile->flight, strike, seen, until, &stretch)) {
        rp_actor_id victim = rp_missile_pass(world, missile, &stretch);
        if (victim != 0) {
            finish(world, projectile, victim, stretch.to);
            return false;
        }
        meets_part |= world->ruin != NULL && stretch.ending != RP_STRETCH_OPEN &&
                      rp_missile_batter(world, missile, seen->level, &stretch);
    }
    projectile->has_met_part |= meets_part;
    if (until == strike->seconds || (missile->flight.is_stopped && !strike->has_fuse)) {
        finish(world, projectile, 0, rp_flight_position(&missile->flight));
        return false;
    }
    if (was_homing || meets_part) {
        keep_clients_on_course(world, projectile);
    }
    if (projectile->ticks_flown % (RP_RETELLING_SECONDS * world->stage.tick_rate) == 0 &&
        strike->seconds - until >= RP_RETELLING_SECONDS) {
        rp_tell_flight(world, projectile);
    }
    return true;
}

// A landing can launch more. The list never moves, and those wait for their first tick.
void rp_projectiles_run(rp_world *world) {
    rp_hits *hits = world->hits;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < hits->projectile_count; index++) {
        rp_projectile *projectile = &hits->projectiles[index];
        rp_prefetch(projectile + PREFETCHED_PROJECTILES, sizeof *projectile);
        bool flies_on = projectile->launch.tick > world->stage.tick || fly(world, projectile);
        if (flies_on && kept++ != index) {
            hits->projectiles[kept - 1] = *projectile;
        }
    }
    hits->projectile_count = kept;
}

void rp_projectiles_clear(rp_world *world) {
    rp_hits *hits = world->hits;
    for (uint32_t index = 0; index < hits->projectile_count; index++) {
        rp_payload_destroy(world, hits->projectiles[index].missile.payload);
    }
    hits->projectile_count = 0;
}

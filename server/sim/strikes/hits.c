#include "base/hash.h"
#include "combat/strike_start.h"
#include "sim/service.h"
#include "sim/strikes/pipeline.h"
#include "sim/strikes/telling.h"

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum {
    BYTES_FOR_STRIKES = 256 << 10,
    BYTES_FOR_SLOT = 16 << 10,
    BYTES_FOR_PROJECTILE = 1536,
    BYTES_FOR_ZONE = 40 << 10,
};

// With so many, payloads lie on thousands of small pages.
enum { HORDE_SLOTS = 512 };

static void create(rp_world *world) {
    const rp_strikes *strikes = world->surroundings.game->strikes;
    rp_hits *hits = RP_ARENA_NEW(&world->pool.arena, rp_hits, 1);
    world->hits = hits;
    if (strikes->list.count == 0) {
        return;
    }
    size_t slots = world->slot_count;
    size_t projectiles = strikes->has_kind[RP_STRIKE_PROJECTILE] ? RP_MAX_PROJECTILES : 0;
    size_t zones = strikes->has_kind[RP_STRIKE_ZONE] ? RP_MAX_ZONES : 0;
    rp_arena *arena = &hits->pool.arena;
    rp_arena_reserve(arena, BYTES_FOR_STRIKES + slots * BYTES_FOR_SLOT +
                                projectiles * BYTES_FOR_PROJECTILE + zones * BYTES_FOR_ZONE);
    if (slots >= HORDE_SLOTS) {
        rp_arena_use_large_pages(arena, SIZE_MAX);
    }
    hits->projectiles = RP_ARENA_NEW(arena, rp_projectile, projectiles);
    hits->zones = RP_ARENA_NEW(arena, rp_zone, zones);
    hits->strikers = RP_ARENA_NEW(arena, rp_striker, slots);
    hits->wields = RP_ARENA_NEW(arena, bool, slots);
    hits->occupancy = RP_ARENA_NEW(arena, uint16_t, slots);
    hits->volley_slots = RP_ARENA_NEW(arena, uint32_t, slots);
}

static void release(rp_world *world) {
    rp_pool_release(&world->hits->pool);
}

void rp_hits_clear(rp_world *world) {
    rp_tell_flush(world);
    rp_projectiles_clear(world);
    rp_zones_clear(world);
}

static void body_removed(rp_world *world, rp_actor *actor) {
    if (world->hits->strikers != NULL) {
        rp_striker *striker = &world->hits->strikers[rp_actor_slot(actor->id)];
        rp_beams_run(world, striker, NULL);
        rp_blades_run(world, striker, NULL);
        rp_keepsake_drop(world, &striker->keepsake);
    }
}

// Where a strike that is being made starts, and whom it homes on.
typedef struct {
    rp_aim aim;
    rp_actor_id target;
    uint16_t view_lag;
} outset;

static bool find_outset(rp_world *world, const rp_step *step, const rp_strike_deed *deed,
                        outset *found) {
    rp_search search = rp_search_by(world, step->actor, true);
    rp_actor_id target = rp_strike_target(step, deed->strike);
    rp_capsule capsule;
    const rp_capsule *seen =
        target != 0 && rp_body_seen(world, &search, target, &capsule) ? &capsule : NULL;
    *found = (outset){.aim = deed->aim, .view_lag = search.view_lag};
    if (!rp_strike_place(step, deed->strike, seen, &found->aim)) {
        return false;
    }
    found->target = rp_strike_locks_on(step, deed->strike, seen, &found->aim) ? target : 0;
    return true;
}

static void launch(rp_world *world, rp_payload *payload, const outset *start) {
    rp_launch launch = rp_launch_of(payload->blows->strike, &start->aim, rp_first_tick(world));
    launch.target = start->target;
    rp_projectile_start(world, payload, &launch, start->view_lag);
}

static void perform(rp_world *world, rp_step *step, const void *details) {
    const rp_strike_deed *deed = details;
    outset start;
    if (!find_outset(world, step, deed, &start)) {
        return;
    }
    rp_payload *payload = rp_payload_create(world, step, deed->strike);
    switch (deed->strike->kind) {
    case RP_STRIKE_SWEEP:
        rp_sweep_start(world, payload, &start.aim, start.view_lag);
        break;
    case RP_STRIKE_PROJECTILE:
        launch(world, payload, &start);
        break;
    case RP_STRIKE_HITSCAN:
        rp_hitscan_start(world, payload, &start.aim, start.view_lag);
        break;
    case RP_STRIKE_BLADE:
        rp_blade_start(world, payload);
        break;
    case RP_STRIKE_BEAM:
        rp_beam_start(world, payload, deed);
        break;
    default:
        rp_strike_spread(world, payload, payload->blows, start.aim.origin, start.view_lag);
        break;
    }
}

static void run_wielded(rp_world *world) {
    rp_hits *hits = world->hits;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_actor *actor = &world->stage.actors[slot];
        if (hits->wields[slot] && actor->state != NULL) {
            hits->wields[slot] = false;
            bool has_beams = rp_beams_run(world, &hits->strikers[slot], actor);
            bool has_blades = rp_blades_run(world, &hits->strikers[slot], actor);
            hits->wields[slot] |= has_beams || has_blades;
        }
    }
}

static void run(rp_world *world) {
    const bool *has_kind = world->surroundings.game->strikes->has_kind;
    world->hits->finished_tick = world->stage.tick;
    // A launch must be told before its end.
    rp_tell_flush(world);
    if (has_kind[RP_STRIKE_BEAM] || has_kind[RP_STRIKE_BLADE]) {
        run_wielded(world);
    }
    rp_projectiles_run(world);
    rp_zones_run(world);
    rp_tell_flush(world);
}

static uint64_t add_to_hash(const rp_world *world, uint64_t hash) {
    const rp_hits *hits = world->hits;
    for (uint32_t index = 0; index < hits->projectile_count; index++) {
        const rp_projectile *projectile = &hits->projectiles[index];
        hash = rp_hash_bytes(hash + projectile->ticks_flown, &projectile->missile.flight,
                             sizeof(rp_flight));
    }
    for (uint32_t index = 0; index < hits->zone_count; index++) {
        const rp_zone *zone = &hits->zones[index];
        hash = rp_hash_bytes(hash + zone->first_tick + zone->hit_count, &zone->centre,
                             sizeof zone->centre);
    }
    return hash;
}

const rp_service rp_strike_service = {.create = create,
                                      .release = release,
                                      .begin_match = rp_hits_clear,
                                      .body_removed = body_removed,
                                      .after_step = run,
                                      .phase = RP_WORK_STRIKES,
                                      .hash = add_to_hash,
                                      .system = RP_SYSTEM_STRIKES,
                                      .perform = perform};

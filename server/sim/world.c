#include "sim/world.h"

#include "base/hash.h"
#include "character/animator.h"
#include "sim/crowd.h"
#include "sim/hits.h"

#include <stdlib.h>

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum {
    POOL_BYTES = 6 << 20,
    POOL_BYTES_FOR_SLOT = 128 << 10,
    QUEUED_MESSAGES = 4096,
};

// A tick starts with cold caches, and a crowd's data lies on hundreds of small pages.
enum { CROWDED_SLOTS = 32 };

static void pass_on(void *context, const rp_notice *notice) {
    const rp_observer *observer = &((rp_world *)context)->observer;
    if (observer->notice != NULL) {
        observer->notice(observer->context, notice, NULL);
    }
}

static float widest_radius(const rp_game *game) {
    float radius = 0;
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        radius = rp_max(radius, game->pawns[pawn].walker.radius);
    }
    return radius;
}

rp_world *rp_world_create(const rp_world_options *options) {
    const rp_game *game = options->game;
    uint32_t slot_count = options->slot_count;
    rp_world *world = rp_allocate(1, sizeof *world);
    rp_arena *arena = &world->pool.arena;
    rp_arena_reserve(arena, POOL_BYTES + (size_t)slot_count * POOL_BYTES_FOR_SLOT);
    if (slot_count >= CROWDED_SLOTS) {
        rp_arena_use_large_pages(arena);
    }
    world->observer = options->observer;
    world->slot_count = slot_count;
    world->widest_radius = widest_radius(game);
    world->turns = RP_ARENA_NEW(arena, rp_turn, slot_count);
    world->generations = RP_ARENA_NEW(arena, uint16_t, slot_count);
    world->trail = rp_trail_create(arena, slot_count,
                                   rp_ticks_of(game->max_rewind_seconds, options->tick_rate));
    world->surroundings = (rp_surroundings){
        {rp_hits_strike}, game, rp_game_level(game, options->level), world->turns};
    world->stage = (rp_stage){.rules = &game->rules,
                              .pool = &world->pool,
                              .tick_rate = options->tick_rate,
                              .is_authority = true,
                              .actors = RP_ARENA_NEW(arena, rp_actor, slot_count),
                              .context = world,
                              .notice = pass_on,
                              .surroundings = &world->surroundings,
                              .generator = options->seed};
    RP_LIST_RESERVE(world->stage.queue, QUEUED_MESSAGES);
    RP_LIST_RESERVE(world->footprints, slot_count);
    RP_LIST_RESERVE(world->projectiles, RP_MAX_PROJECTILES);
    return world;
}

void rp_world_destroy(rp_world *world) {
    if (world == NULL) {
        return;
    }
    rp_stage_release(&world->stage);
    rp_pool_release(&world->pool);
    free(world->footprints.items);
    free(world->projectiles.items);
    free(world);
}

rp_actor *rp_world_spawn(rp_world *world, const rp_arrangement *arrangement) {
    rp_stage *stage = &world->stage;
    uint32_t slot = 0;
    while (slot < world->slot_count && stage->actors[slot].state != NULL) {
        slot++;
    }
    if (slot == world->slot_count) {
        return NULL;
    }
    rp_actor *actor = &stage->actors[slot];
    stage->actor_count = rp_max_u32(stage->actor_count, slot + 1);
    rp_actor_create(stage, actor, rp_actor_id_of(slot, world->generations[slot]++),
                    rp_body_words(&world->surroundings.game->pawns[arrangement->pawn]));
    *rp_body_of(actor->state) = (rp_body){.motion.position = arrangement->position,
                                          .steering.yaw = rp_angle_of(arrangement->yaw),
                                          .pawn = (uint8_t)arrangement->pawn,
                                          .team = (uint8_t)arrangement->team};
    world->turns[slot] = (rp_turn){0};
    rp_trail_begin(&world->trail, slot, arrangement->position);
    rp_crowd_add(world, slot);
    rp_performer performer = rp_performer_of(stage, actor);
    if (performer.rig != NULL) {
        rp_animator_start(&performer);
    }
    return actor;
}

void rp_world_remove(rp_world *world, rp_actor *actor) {
    rp_stage *stage = &world->stage;
    rp_crowd_remove(world, rp_actor_slot(actor->id));
    rp_actor_destroy(stage, actor);
    while (stage->actor_count > 0 && stage->actors[stage->actor_count - 1].state == NULL) {
        stage->actor_count--;
    }
}

static void record_trail(rp_world *world) {
    rp_vec3 *row = rp_trail_record(&world->trail, world->stage.tick);
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_state *state = world->stage.actors[slot].state;
        if (state != NULL) {
            row[slot] = rp_body_of(state)->motion.position;
        }
    }
}

void rp_world_tick(rp_world *world) {
    rp_characters_step(&world->stage);
    rp_crowd_push_apart(world);
    record_trail(world);
    rp_hits_fly(world);
}

uint64_t rp_world_hash(const rp_world *world) {
    const rp_stage *stage = &world->stage;
    uint64_t hash =
        rp_scramble((uint64_t)stage->tick << 32 | stage->generator) + stage->server_events;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        if (stage->actors[slot].state != NULL) {
            hash = rp_state_hash(hash + stage->actors[slot].id, stage->actors[slot].state);
        }
    }
    for (uint32_t index = 0; index < world->projectiles.count; index++) {
        const rp_projectile *projectile = &world->projectiles.items[index];
        hash =
            rp_hash_bytes(hash + projectile->ticks_flown, &projectile->flight, sizeof(rp_flight));
    }
    return hash;
}

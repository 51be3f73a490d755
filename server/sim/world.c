#include "sim/world.h"

#include "base/hash.h"
#include "character/bubbles.h"
#include "game/step.h"
#include "game/systems.h"
#include "pilots/mind.h"
#include "sim/service.h"

#include <stdlib.h>

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum {
    POOL_BYTES = 6 << 20,
    POOL_BYTES_FOR_SLOT = 128 << 10,
    QUEUED_MESSAGES = 4096,
};

// A tick starts with cold caches, and a crowd's data lies on hundreds of small pages.
enum { CROWDED_SLOTS = 32, USUAL_BYTES_FOR_SLOT = 60 << 10 };

// The slots for what abilities may summon are mostly empty.
static void use_large_pages(rp_arena *arena, const rp_game *game, uint32_t slot_count) {
    uint32_t spare_slots = game->minds != NULL ? game->minds->spawned_room : 0;
    if (slot_count >= CROWDED_SLOTS + spare_slots) {
        rp_arena_use_large_pages(arena, (size_t)(slot_count - spare_slots) * USUAL_BYTES_FOR_SLOT);
    }
}

static void pass_on(void *context, const rp_notice *notice) {
    rp_world *world = context;
    EACH_SERVICE_WITH (service, hear) {
        (*service)->hear(world, notice);
    }
    if (world->observer.notice != NULL) {
        world->observer.notice(world->observer.context, notice, NULL);
    }
}

static void perform(rp_step *step, rp_system_id system, const void *deed) {
    EACH_SERVICE_WITH (service, perform) {
        if ((*service)->system == system) {
            (*service)->perform(step->stage->context, step, deed);
        }
    }
}

rp_world *rp_world_create(const rp_world_options *options) {
    const rp_game *game = options->game;
    uint32_t slot_count = options->slot_count;
    rp_world *world = rp_allocate(1, sizeof *world);
    rp_arena *arena = &world->pool.arena;
    rp_arena_reserve(arena, POOL_BYTES + (size_t)slot_count * POOL_BYTES_FOR_SLOT);
    use_large_pages(arena, game, slot_count);
    world->observer = options->observer;
    world->slot_count = slot_count;
    world->turns = RP_ARENA_NEW(arena, rp_turn, slot_count);
    world->pilots = RP_ARENA_NEW(arena, uint32_t, slot_count);
    world->generations = RP_ARENA_NEW(arena, uint16_t, slot_count);
    world->surroundings = (rp_surroundings){perform,
                                            game,
                                            rp_game_level(game, options->level),
                                            world->turns,
                                            RP_ARENA_NEW(arena, rp_bubbles, 1),
                                            NULL};
    rp_bubbles_obey(world->surroundings.bubbles, &rp_game_match(game, options->level)->slow_motion,
                    options->tick_rate);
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
    EACH_SERVICE_WITH (service, create) {
        (*service)->create(world);
    }
    return world;
}

void rp_world_destroy(rp_world *world) {
    if (world == NULL) {
        return;
    }
    EACH_SERVICE_WITH (service, release) {
        (*service)->release(world);
    }
    rp_stage_release(&world->stage);
    rp_pool_release(&world->pool);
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
    const rp_pawn *pawn = &world->surroundings.game->pawns[arrangement->pawn];
    uint32_t team = arrangement->team != 0 ? arrangement->team : pawn->team;
    rp_actor *actor = &stage->actors[slot];
    stage->actor_count = rp_max_u32(stage->actor_count, slot + 1);
    rp_actor_create(stage, actor, rp_actor_id_of(slot, world->generations[slot]++),
                    pawn->body_words);
    *rp_body_of(actor->state) = (rp_body){.motion.position = arrangement->position,
                                          .steering.yaw = rp_angle_of(arrangement->yaw),
                                          .first_yaw = rp_angle_of(arrangement->yaw),
                                          .pawn = (uint8_t)arrangement->pawn,
                                          .team = (uint8_t)team};
    world->turns[slot] = (rp_turn){0};
    rp_systems_start(stage, actor);
    EACH_SERVICE_WITH (service, body_added) {
        (*service)->body_added(world, actor);
    }
    return actor;
}

void rp_world_remove(rp_world *world, rp_actor *actor) {
    rp_stage *stage = &world->stage;
    EACH_SERVICE_WITH (service, body_removed) {
        (*service)->body_removed(world, actor);
    }
    world->pilots[rp_actor_slot(actor->id)] = 0;
    rp_actor_destroy(stage, actor);
    while (stage->actor_count > 0 && stage->actors[stage->actor_count - 1].state == NULL) {
        stage->actor_count--;
    }
}

uint32_t rp_world_extra_slots(const rp_game *game, uint16_t level, uint32_t max_players) {
    uint32_t count = 0;
    EACH_SERVICE_WITH (service, extra_slots) {
        count += (*service)->extra_slots(game, level, max_players);
    }
    return rp_min_u32(count, RP_MAX_ACTORS - max_players);
}

void rp_world_begin_match(rp_world *world) {
    while (world->stage.actor_count > 0) {
        rp_world_remove(world, &world->stage.actors[world->stage.actor_count - 1]);
    }
    EACH_SERVICE_WITH (service, begin_match) {
        (*service)->begin_match(world);
    }
}

void rp_world_tick_timed(rp_world *world, const rp_stopwatch *stopwatch) {
    EACH_SERVICE_WITH (service, before_step) {
        rp_stopwatch_enter(stopwatch, (*service)->phase);
        (*service)->before_step(world);
    }
    rp_stopwatch_enter(stopwatch, RP_WORK_ABILITIES);
    rp_characters_act(&world->stage);
    rp_stopwatch_enter(stopwatch, RP_WORK_MOVEMENT);
    rp_characters_move(&world->stage);
    EACH_SERVICE_WITH (service, after_step) {
        rp_stopwatch_enter(stopwatch, (*service)->phase);
        (*service)->after_step(world);
    }
}

void rp_world_tick(rp_world *world) {
    rp_world_tick_timed(world, NULL);
}

void rp_world_report(const rp_world *world, const rp_news *news, rp_visibility audience) {
    if (world->observer.news != NULL) {
        world->observer.news(world->observer.context, news, audience);
    }
}

void rp_world_fault(rp_world *world, rp_actor_id actor, const char *text) {
    world->stage.fault_count++;
    pass_on(world, &(rp_notice){.kind = RP_NOTICE_FAULT, .actor = actor, .text = text});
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
    EACH_SERVICE_WITH (service, hash) {
        hash = (*service)->hash(world, hash);
    }
    return hash;
}

#include "sim/inspection/inspection.h"

#include "character/speech.h"

static rp_sketched_actor sketch_actor(const rp_world *world, const rp_actor *actor) {
    const rp_body *body = rp_body_of(actor->state);
    return (rp_sketched_actor){.id = actor->id,
                               .player = world->pilots[rp_actor_slot(actor->id)],
                               .position = body->motion.position,
                               .yaw = rp_angle_radians(body->steering.yaw),
                               .pawn = body->pawn,
                               .team = body->team,
                               .is_dead = body->is_dead,
                               .is_stowed = body->is_stowed};
}

static void sketch_actors(rp_sketch *sketch, const rp_world *world, rp_arena *arena) {
    const rp_stage *stage = &world->stage;
    sketch->actors = RP_ARENA_NEW(arena, rp_sketched_actor, stage->actor_count);
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        rp_body_prefetch_ahead(stage, slot);
        if (stage->actors[slot].state != NULL) {
            sketch->actors[sketch->actor_count++] = sketch_actor(world, &stage->actors[slot]);
        }
    }
}

// The first solid part from that one on, or the structure's count of parts.
static uint32_t next_solid(const rp_wreck *wreck, uint32_t part) {
    while (part < wreck->structure->part_count && rp_part_is_broken(wreck, part)) {
        part++;
    }
    return part;
}

#define EACH_SOLID(part, wreck)                                                         \
    for (uint32_t part = next_solid(wreck, 0); (part) < (wreck)->structure->part_count; \
         (part) = next_solid(wreck, (wreck)->structure->parts[part].end))

// Stops counting just past `limit`.
static uint32_t count_solids(const rp_wreck *wreck, uint32_t limit) {
    uint32_t count = 0;
    EACH_SOLID (part, wreck) {
        if (++count > limit) {
            break;
        }
    }
    return count;
}

static rp_sketched_part sketch_part(const rp_ruin *ruin, const rp_wreck *wreck, uint32_t number,
                                    rp_arena *arena) {
    const rp_part *part = &wreck->structure->parts[number];
    const rp_piece *piece = wreck->parts[number].piece;
    return (rp_sketched_part){
        // Shards belong to the ruin, and every other part to the game.
        .convex = wreck->is_shattered ? rp_convex_copy(arena, &part->convex) : part->convex,
        .placement = piece != NULL ? piece->placement : ruin->plan->sites[wreck->site].placement,
        .colour = part->colour,
        .is_loose = piece != NULL};
}

static void sketch_wrecks(rp_sketch *sketch, const rp_ruin *ruin, rp_arena *arena) {
    uint32_t wreck_count = rp_min_u32(ruin->touched.count, RP_MAX_SKETCHED_PARTS);
    sketch->wrecks = RP_ARENA_NEW(arena, rp_sketched_wreck, wreck_count);
    uint32_t room = RP_MAX_SKETCHED_PARTS;
    while (sketch->wreck_count < wreck_count) {
        const rp_wreck *wreck = ruin->touched.items[sketch->wreck_count];
        uint32_t count = count_solids(wreck, room);
        if (count > room) {
            break;
        }
        room -= count;
        rp_sketched_part *parts = RP_ARENA_NEW(arena, rp_sketched_part, count);
        sketch->wrecks[sketch->wreck_count++] = (rp_sketched_wreck){wreck->site, parts, count};
        EACH_SOLID (part, wreck) {
            *parts++ = sketch_part(ruin, wreck, part, arena);
        }
    }
    sketch->omitted_wreck_count = ruin->touched.count - sketch->wreck_count;
}

rp_sketch rp_world_sketch(const rp_world *world, rp_arena *arena) {
    rp_sketch sketch = {.game = world->surroundings.game, .tick = world->stage.tick};
    sketch_actors(&sketch, world, arena);
    if (world->ruin != NULL) {
        sketch_wrecks(&sketch, world->ruin, arena);
    }
    return sketch;
}

rp_portrait rp_world_portray(const rp_world *world, rp_actor_id id, rp_arena *arena) {
    const rp_actor *actor = rp_stage_find(&world->stage, id);
    if (actor == NULL) {
        return (rp_portrait){0};
    }
    size_t size = rp_state_bytes(actor->state->starts[RP_SECTION_COUNT]);
    return (rp_portrait){.game = world->surroundings.game,
                         .tick = world->stage.tick,
                         .tick_rate = world->stage.tick_rate,
                         .actor = sketch_actor(world, actor),
                         .state = rp_arena_copy(arena, actor->state, size),
                         .refusals = world->refusals[rp_actor_slot(id)],
                         .line = rp_spoken_line(&world->stage, actor->state)};
}

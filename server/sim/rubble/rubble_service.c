#include "base/hash.h"
#include "sim/rubble/chunks.h"
#include "sim/service.h"

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum { RESERVE_BYTES = 2 << 20, RESERVE_BYTES_FOR_PART = 384 };

void rp_world_need_physics(rp_world *world) {
    if (world->physics == NULL) {
        world->physics = rp_physics_create(world->surroundings.level);
    }
}

uint32_t rp_rubble_awake_count(const rp_world *world) {
    return world->rubble != NULL ? world->rubble->lists[RP_CHUNK_MOVING].count : 0;
}

bool rp_rubble_is_idle(const rp_world *world) {
    const rp_rubble *rubble = world->rubble;
    uint32_t count = rubble != NULL ? rubble->changed_count : 0;
    for (uint32_t state = 0; rubble != NULL && state < RP_CHUNK_STATES; state++) {
        count += rubble->lists[state].count;
    }
    return count == 0;
}

static void create(rp_world *world) {
    if (world->ruin == NULL) {
        return;
    }
    rp_world_need_physics(world);
    world->rubble = RP_ARENA_NEW(&world->pool.arena, rp_rubble, 1);
    world->rubble->bruises = RP_ARENA_NEW(&world->pool.arena, rp_bruise, world->slot_count);
    rp_arena_reserve(&world->rubble->pool.arena,
                     RESERVE_BYTES +
                         (size_t)world->ruin->plan->part_count * RESERVE_BYTES_FOR_PART);
}

static void release(rp_world *world) {
    if (world->rubble != NULL) {
        rp_pool_release(&world->rubble->pool);
    }
    rp_physics_destroy(world->physics);
    world->rubble = NULL;
}

static void begin_match(rp_world *world) {
    if (world->rubble != NULL) {
        world->rubble->changed_count = 0;
    }
}

static void piece_formed(void *context, rp_piece *piece, const rp_piece *parent) {
    const rp_chunk *elder = parent != NULL ? parent->keeper : NULL;
    bool was_at_rest = (parent != NULL && parent->is_resting) ||
                       (elder != NULL && elder->state == RP_CHUNK_ORPHANED);
    rp_chunk_create(context, piece, was_at_rest ? RP_CHUNK_ORPHANED : RP_CHUNK_WAITING);
}

static void piece_ended(void *context, rp_piece *piece) {
    rp_world *world = context;
    if (world->rubble != NULL && piece->keeper != NULL) {
        rp_chunk_destroy(world, piece->keeper);
    }
}

static void ground_changed(void *context, rp_box box) {
    rp_world *world = context;
    if (world->rubble != NULL) {
        rp_rubble_note_change(world, box);
    }
}

static void prepare_step(rp_world *world) {
    rp_rubble_rest_orphans(world);
    rp_rubble_stir_changed(world);
    rp_rubble_drop_unsupported(world);
    world->rubble->changed_count = 0;
    rp_rubble_admit(world);
    rp_ruin_sort_out(world->ruin);
    rp_rubble_crush(world);
}

static void after_step(rp_world *world) {
    if (world->ruin != NULL) {
        rp_ruin_sort_out(world->ruin);
    }
    bool has_work = !rp_rubble_is_idle(world);
    if (has_work) {
        prepare_step(world);
    }
    if (world->physics != NULL) {
        rp_physics_step(world->physics, world->stage.tick_rate);
    }
    if (has_work) {
        rp_rubble_follow_impacts(world);
        rp_rubble_settle(world);
    }
}

static uint64_t add_to_hash(const rp_world *world, uint64_t hash) {
    for (uint32_t state = 0; world->rubble != NULL && state < RP_CHUNK_STATES; state++) {
        RP_EACH_CHUNK (chunk, world, state) {
            const rp_piece *piece = chunk->piece;
            hash = rp_scramble(hash + ((uint64_t)piece->first_leaf << 32 | chunk->still_tick));
            hash = rp_hash_bytes(hash + state, &piece->velocity, sizeof piece->velocity);
        }
    }
    return world->physics != NULL ? rp_physics_hash(world->physics, hash) : hash;
}

const rp_service rp_rubble_service = {.create = create,
                                      .release = release,
                                      .begin_match = begin_match,
                                      .after_step = after_step,
                                      .phase = RP_WORK_PHYSICS,
                                      .hash = add_to_hash,
                                      .ruin = {.piece_formed = piece_formed,
                                               .piece_ended = piece_ended,
                                               .ground_changed = ground_changed}};

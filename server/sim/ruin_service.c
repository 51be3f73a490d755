// Keeps the world's ruin, and passes on what happens in it to the services and the observer.
#include "base/hash.h"
#include "sim/service.h"

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum { RESERVE_BYTES = 4 << 20, RESERVE_BYTES_FOR_PART = 512, RESERVE_BYTES_FOR_SHARD = 2048 };

static void will_break(void *context, const rp_break *change) {
    const rp_ruin_listener *observer = &((const rp_world *)context)->observer.ruin;
    EACH_SERVICE_WITH (service, ruin.will_break) {
        (*service)->ruin.will_break(context, change);
    }
    if (observer->will_break != NULL) {
        observer->will_break(observer->context, change);
    }
}

static void crumbled(void *context, uint32_t site, uint32_t leaf, const rp_piece *piece) {
    const rp_ruin_listener *observer = &((const rp_world *)context)->observer.ruin;
    EACH_SERVICE_WITH (service, ruin.crumbled) {
        (*service)->ruin.crumbled(context, site, leaf, piece);
    }
    if (observer->crumbled != NULL) {
        observer->crumbled(observer->context, site, leaf, piece);
    }
}

static void piece_formed(void *context, rp_piece *piece, const rp_piece *parent) {
    const rp_ruin_listener *observer = &((const rp_world *)context)->observer.ruin;
    EACH_SERVICE_WITH (service, ruin.piece_formed) {
        (*service)->ruin.piece_formed(context, piece, parent);
    }
    if (observer->piece_formed != NULL) {
        observer->piece_formed(observer->context, piece, parent);
    }
}

static void piece_ended(void *context, rp_piece *piece) {
    const rp_ruin_listener *observer = &((const rp_world *)context)->observer.ruin;
    EACH_SERVICE_WITH (service, ruin.piece_ended) {
        (*service)->ruin.piece_ended(context, piece);
    }
    if (observer->piece_ended != NULL) {
        observer->piece_ended(observer->context, piece);
    }
}

static void ground_changed(void *context, rp_box box) {
    const rp_ruin_listener *observer = &((const rp_world *)context)->observer.ruin;
    EACH_SERVICE_WITH (service, ruin.ground_changed) {
        (*service)->ruin.ground_changed(context, box);
    }
    if (observer->ground_changed != NULL) {
        observer->ground_changed(observer->context, box);
    }
}

static size_t bytes_to_reserve(const rp_site_plan *plan) {
    size_t bytes = RESERVE_BYTES + (size_t)plan->part_count * RESERVE_BYTES_FOR_PART;
    for (uint32_t site = 0; site < plan->site_count; site++) {
        bytes += (size_t)plan->sites[site].structure->shard_count * RESERVE_BYTES_FOR_SHARD;
    }
    return bytes;
}

static void create(rp_world *world) {
    rp_surroundings *surroundings = &world->surroundings;
    const rp_site_plan *plan = rp_site_plan_of(surroundings->game, surroundings->level);
    if (plan == NULL) {
        return;
    }
    rp_ruin_listener listener = {world,        will_break,  crumbled,
                                 piece_formed, piece_ended, ground_changed};
    world->ruin =
        rp_ruin_create(surroundings->game, surroundings->level, listener, bytes_to_reserve(plan));
    surroundings->level = &world->ruin->level;
}

static void release(rp_world *world) {
    rp_ruin_destroy(world->ruin);
}

static void begin_match(rp_world *world) {
    if (world->ruin != NULL) {
        rp_ruin_mend(world->ruin);
    }
}

static void before_step(rp_world *world) {
    if (world->ruin != NULL) {
        world->ruin->tick = world->stage.tick + 1;
    }
}

static uint64_t hash_ruin(const rp_world *world, uint64_t hash) {
    return world->ruin != NULL ? rp_scramble(hash + rp_ruin_hash(world->ruin)) : hash;
}

const rp_service rp_ruin_service = {.create = create,
                                    .release = release,
                                    .begin_match = begin_match,
                                    .before_step = before_step,
                                    .phase = RP_WORK_DESTRUCTION,
                                    .hash = hash_ruin};

#include "base/hash.h"
#include "destruction/ruin_parts.h"
#include "destruction/shatter.h"

void *rp_ruin_grow(rp_ruin *ruin, void *block, size_t size) {
    size_t room = block != NULL ? rp_pool_block_size(block) : 0;
    if (block != NULL && size <= room) {
        return block;
    }
    void *larger = rp_pool_take(&ruin->pool, size + size / 2);
    if (block != NULL) {
        memcpy(larger, block, room);
        rp_pool_give_back(&ruin->pool, block);
    }
    return larger;
}

void rp_pointers_insert(rp_ruin *ruin, rp_pointers *list, uint32_t place, void *item) {
    list->items = rp_ruin_grow(ruin, list->items, sizeof item * (list->count + 1));
    memmove(list->items + place + 1, list->items + place, sizeof item * (list->count++ - place));
    list->items[place] = item;
}

void rp_ruin_tell_of_ground(const rp_ruin *ruin, rp_box box) {
    if (ruin->listener.ground_changed != NULL) {
        ruin->listener.ground_changed(ruin->listener.context, box);
    }
}

rp_ruin *rp_ruin_create(const rp_game *game, const rp_level *level, rp_ruin_listener listener,
                        size_t reserve_bytes) {
    const rp_site_plan *plan = rp_site_plan_of(game, level);
    if (plan == NULL) {
        return NULL;
    }
    rp_ruin *ruin = rp_allocate(1, sizeof *ruin);
    *ruin = (rp_ruin){.level = *level, .game = game, .plan = plan, .listener = listener};
    ruin->level.obstacles = (rp_obstacles){&rp_ruin_queries, ruin, RP_PRESENT, false};
    rp_box bounds = rp_box_join((rp_box){level->lowest, level->highest}, plan->tree.nodes[0].box);
    ruin->level.lowest = bounds.lowest;
    ruin->level.highest = bounds.highest;
    rp_arena_reserve(&ruin->pool.arena, reserve_bytes + sizeof(void *) * plan->site_count);
    ruin->wrecks = RP_ARENA_NEW(&ruin->pool.arena, rp_wreck *, plan->site_count);
    return ruin;
}

void rp_ruin_destroy(rp_ruin *ruin) {
    if (ruin != NULL) {
        rp_pool_release(&ruin->pool);
        rp_free(ruin);
    }
}

static uint32_t bond_words(const rp_structure *structure) {
    return (structure->bond_count + 63) / 64;
}

void rp_wreck_begin(rp_ruin *ruin, rp_wreck *wreck, const rp_structure *structure) {
    rp_pool *pool = &ruin->pool;
    rp_pool_give_back(pool, wreck->parts);
    rp_pool_give_back(pool, wreck->broken_bonds);
    wreck->structure = structure;
    wreck->parts = rp_pool_take(pool, sizeof(rp_part_state) * structure->part_count);
    wreck->broken_bonds = rp_pool_take_zeroed(pool, sizeof(uint64_t) * bond_words(structure));
    for (uint32_t part = 0; part < structure->part_count; part++) {
        wreck->parts[part] = (rp_part_state){.broken_tick = RP_NEVER, .loosed_tick = RP_NEVER};
    }
}

rp_wreck *rp_ruin_touch(rp_ruin *ruin, uint32_t site) {
    if (ruin->wrecks[site] != NULL) {
        return ruin->wrecks[site];
    }
    rp_wreck *wreck = rp_pool_take(&ruin->pool, sizeof *wreck);
    *wreck = (rp_wreck){.site = site, .rubble_box = RP_NO_BOX};
    rp_wreck_begin(ruin, wreck, ruin->plan->sites[site].structure);
    uint32_t place = ruin->touched.count;
    while (place > 0 && ((rp_wreck *)ruin->touched.items[place - 1])->site > site) {
        place--;
    }
    rp_pointers_insert(ruin, &ruin->touched, place, wreck);
    ruin->wrecks[site] = wreck;
    return wreck;
}

static void mend_wreck(rp_ruin *ruin, rp_wreck *wreck) {
    const rp_site *site = &ruin->plan->sites[wreck->site];
    while (wreck->pieces.count > 0) {
        rp_piece_end(ruin, wreck->pieces.items[--wreck->pieces.count]);
    }
    ruin->wrecks[wreck->site] = NULL;
    if (wreck->is_shattered) {
        rp_shards_release(ruin, wreck->structure);
    }
    rp_pool_give_back(&ruin->pool, wreck->parts);
    rp_pool_give_back(&ruin->pool, wreck->broken_bonds);
    rp_pool_give_back(&ruin->pool, wreck->pieces.items);
    rp_pool_give_back(&ruin->pool, wreck->suspects);
    rp_pool_give_back(&ruin->pool, wreck);
    rp_ruin_tell_of_ground(ruin, rp_box_out_of(site->structure->box, &site->placement));
}

void rp_ruin_mend(rp_ruin *ruin) {
    ruin->unsorted.count = 0;
    while (ruin->touched.count > 0) {
        mend_wreck(ruin, ruin->touched.items[--ruin->touched.count]);
    }
    rp_rubble_tree_clear(ruin);
}

static uint64_t mix(uint64_t hash, uint32_t first, uint32_t second) {
    return rp_scramble(hash + ((uint64_t)first << 32 | second));
}

static uint64_t hash_piece(uint64_t hash, const rp_piece *piece) {
    hash = mix(hash, piece->first_leaf, piece->is_resting);
    for (int axis = 0; piece->is_resting && axis < 3; axis++) {
        hash = mix(hash, (uint32_t)piece->rest.place[axis],
                   (uint32_t)piece->rest.largest << 16 | (uint16_t)piece->rest.rotation[axis]);
    }
    return hash;
}

// A wreck that is only touched counts for nothing.
static uint64_t hash_wreck(uint64_t hash, const rp_wreck *wreck) {
    hash = wreck->is_shattered ? mix(~hash, wreck->site, wreck->shatter_seed) : hash;
    for (uint32_t part = 0; part < wreck->structure->part_count; part++) {
        hash = rp_part_is_broken(wreck, part) ? mix(hash, wreck->site, part) : hash;
    }
    for (uint32_t bond = 0; bond < wreck->structure->bond_count; bond++) {
        hash = rp_bond_holds(wreck, bond) ? hash : mix(hash, ~wreck->site, bond);
    }
    for (uint32_t index = 0; index < wreck->pieces.count; index++) {
        hash = hash_piece(hash, wreck->pieces.items[index]);
    }
    return hash;
}

uint64_t rp_ruin_hash(const rp_ruin *ruin) {
    uint64_t hash = 0;
    for (uint32_t index = 0; index < ruin->touched.count; index++) {
        hash = hash_wreck(hash, ruin->touched.items[index]);
    }
    return hash;
}

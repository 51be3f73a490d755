// How worn each part is, and who is to blame.
#include "base/hash.h"
#include "sim/breaking/works.h"

static void *lengthen(rp_pool *pool, void *items, size_t size, size_t new_size) {
    void *longer = rp_pool_take_zeroed(pool, new_size);
    if (items != NULL) {
        memcpy(longer, items, size);
        rp_pool_give_back(pool, items);
    }
    return longer;
}

// Shattering adds parts to a site.
static void make_room(rp_pool *pool, rp_record *record, uint32_t count) {
    record->wear =
        lengthen(pool, record->wear, sizeof(float) * record->part_count, sizeof(float) * count);
    if (record->culprits != NULL) {
        record->culprits = lengthen(pool, record->culprits, sizeof(rp_culprit) * record->part_count,
                                    sizeof(rp_culprit) * count);
    }
    record->part_count = count;
}

rp_record *rp_record_of(rp_world *world, uint32_t site) {
    rp_breaking *breaking = world->breaking;
    uint32_t count = rp_ruin_touch(world->ruin, site)->structure->part_count;
    if (breaking->records[site] == NULL) {
        breaking->records[site] = rp_pool_take_zeroed(&breaking->pool, sizeof(rp_record));
    }
    if (breaking->records[site]->part_count < count) {
        make_room(&breaking->pool, breaking->records[site], count);
    }
    return breaking->records[site];
}

void rp_records_clear(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    for (uint32_t site = 0; site < world->ruin->plan->site_count; site++) {
        rp_record *record = breaking->records[site];
        if (record != NULL) {
            rp_pool_give_back(&breaking->pool, record->wear);
            rp_pool_give_back(&breaking->pool, record->culprits);
            rp_pool_give_back(&breaking->pool, record);
            breaking->records[site] = NULL;
        }
    }
}

uint64_t rp_records_hash(const rp_world *world, uint64_t hash) {
    for (uint32_t index = 0; index < world->ruin->touched.count; index++) {
        const rp_wreck *wreck = world->ruin->touched.items[index];
        const rp_record *record = world->breaking->records[wreck->site];
        if (record == NULL) {
            continue;
        }
        hash = rp_hash_bytes(hash + wreck->site, &record->culprit, sizeof record->culprit);
        hash = rp_hash_bytes(hash, record->wear, sizeof(float) * record->part_count);
        if (record->culprits != NULL) {
            hash = rp_hash_bytes(hash, record->culprits, sizeof(rp_culprit) * record->part_count);
        }
    }
    return hash;
}

static bool is_somebody(rp_culprit culprit) {
    return culprit.body != 0 || culprit.pilot != 0;
}

static void set_culprit(rp_world *world, const rp_piece *piece, rp_culprit culprit) {
    rp_record *record = rp_record_of(world, piece->site);
    if (record->culprits == NULL) {
        record->culprits =
            rp_pool_take_zeroed(&world->breaking->pool, sizeof culprit * record->part_count);
    }
    record->culprits[piece->first_leaf] = culprit;
}

rp_culprit rp_breaking_site_culprit(const rp_world *world, uint32_t site) {
    const rp_record *record = world->breaking->records[site];
    return record != NULL ? record->culprit : (rp_culprit){0};
}

rp_culprit rp_breaking_piece_culprit(const rp_world *world, const rp_piece *piece) {
    const rp_record *record = world->breaking->records[piece->site];
    bool is_known =
        record != NULL && record->culprits != NULL && piece->first_leaf < record->part_count;
    return is_known ? record->culprits[piece->first_leaf] : (rp_culprit){0};
}

void rp_breaking_blame(rp_world *world, const rp_piece *piece, rp_culprit culprit) {
    if (is_somebody(culprit)) {
        set_culprit(world, piece, culprit);
    }
}

void rp_record_blame(rp_world *world, uint32_t site, uint32_t part, rp_culprit culprit) {
    const rp_piece *piece = rp_ruin_piece_of(world->ruin, site, part);
    if (piece != NULL) {
        rp_breaking_blame(world, piece, culprit);
    } else if (is_somebody(culprit)) {
        rp_record_of(world, site)->culprit = culprit;
    }
}

void rp_record_inherit(rp_world *world, const rp_piece *piece, const rp_piece *parent) {
    set_culprit(world, piece,
                parent != NULL ? rp_breaking_piece_culprit(world, parent)
                               : rp_breaking_site_culprit(world, piece->site));
}

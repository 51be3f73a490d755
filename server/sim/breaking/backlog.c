#include "sim/breaking/works.h"

// Afterwards at least half of the block is free, so that moving costs little for each item.
static void make_room(rp_pool *pool, rp_backlog *backlog, size_t size) {
    size_t used = backlog->end - backlog->first;
    size_t wanted = 2 * (used + size);
    uint8_t *old = backlog->items;
    if (old == NULL || wanted > rp_pool_block_size(old)) {
        backlog->items = rp_pool_take(pool, wanted);
    }
    if (old != NULL) {
        memmove(backlog->items, old + backlog->first, used);
    }
    if (old != backlog->items) {
        rp_pool_give_back(pool, old);
    }
    backlog->first = 0;
    backlog->end = used;
}

void *rp_backlog_add(rp_pool *pool, rp_backlog *backlog, size_t size) {
    if (backlog->items == NULL || backlog->end + size > rp_pool_block_size(backlog->items)) {
        make_room(pool, backlog, size);
    }
    backlog->end += size;
    return backlog->items + backlog->end - size;
}

void rp_job_add(rp_world *world, const rp_job *job) {
    rp_breaking *breaking = world->breaking;
    if (breaking->jobs.end - breaking->jobs.first < RP_MAX_WAITING_JOBS * sizeof *job) {
        RP_BACKLOG_ADD(breaking, jobs, rp_job) = *job;
    } else {
        breaking->has_refused_job = true;
    }
}

// Blocks of any size that are used again once given back, so that a warm simulation takes nothing
// from the heap. A pool is ready when zeroed.
#ifndef RP_BASE_POOL_H
#define RP_BASE_POOL_H

#include "base/arena.h"
#include "base/compiler.h"

#include <string.h>

enum { RP_POOL_CLASSES = 48 };

typedef struct {
    rp_arena arena;
    void *unused[RP_POOL_CLASSES];
} rp_pool;

// Returns a block of at least `size` bytes, which are not cleared.
void *rp_pool_take(rp_pool *pool, size_t size) RP_NEVER_NULL;

static inline void *rp_pool_take_zeroed(rp_pool *pool, size_t size) {
    return memset(rp_pool_take(pool, size), 0, size);
}

// How many bytes a block really has.
size_t rp_pool_block_size(const void *block);

// Accepts NULL.
void rp_pool_give_back(rp_pool *pool, void *block);

// Releases every block, given back or not.
void rp_pool_release(rp_pool *pool);

#endif

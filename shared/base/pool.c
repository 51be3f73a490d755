#include "base/pool.h"

#include "base/compiler.h"
#include "base/poison.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

// Stands before each block.
typedef union label {
    uint64_t size_class;
    union label *next_unused;
} label;

// 32, 48, 64, 96, 128 and so on, so that at most a third of a block is wasted.
static size_t size_of_class(uint64_t size_class) {
    return (size_class % 2 == 0 ? (size_t)32 : (size_t)48) << (size_class / 2);
}

// The two highest bits of the last byte's offset tell it.
static uint64_t class_of_size(size_t size) {
    if (size <= size_of_class(0)) {
        return 0;
    }
    uint64_t last = size - 1;
    uint64_t top = rp_highest_bit(last);
    return 2 * (top - 5) + 1 + (last >> (top - 1) & 1);
}

// Large blocks that lay a round number of bytes apart would compete for the same few sets of the
// processor's caches, so a spare line follows each.
static size_t stride_of(size_t size) {
    const size_t line_bytes = 64;
    return size >= 16 * line_bytes ? size + line_bytes : size;
}

void *rp_pool_take(rp_pool *pool, size_t size) {
    uint64_t size_class = class_of_size(size + sizeof(label));
    assert(size_class < RP_POOL_CLASSES);
    label *block = pool->unused[size_class];
    if (block != NULL) {
        pool->unused[size_class] = block->next_unused;
        ASAN_UNPOISON_MEMORY_REGION(block, size_of_class(size_class));
    } else {
        block = rp_arena_take(&pool->arena, stride_of(size_of_class(size_class)));
    }
    block->size_class = size_class;
    return block + 1;
}

size_t rp_pool_block_size(const void *block) {
    return size_of_class(((const label *)block - 1)->size_class) - sizeof(label);
}

void rp_pool_give_back(rp_pool *pool, void *block) {
    if (block == NULL) {
        return;
    }
    ASAN_POISON_MEMORY_REGION(block, rp_pool_block_size(block));
    label *returned = (label *)block - 1;
    uint64_t size_class = returned->size_class;
    returned->next_unused = pool->unused[size_class];
    pool->unused[size_class] = returned;
}

void rp_pool_release(rp_pool *pool) {
    rp_arena_release(&pool->arena);
    memset(pool->unused, 0, sizeof pool->unused);
}

#include "replay/spool.h"

#include <stdlib.h>

void rp_bytes_add(rp_bytes *list, const void *bytes, size_t size) {
    if (size > 0) {
        RP_LIST_RESERVE(*list, list->count + size);
        memcpy(list->items + list->count, bytes, size);
        list->count += (uint32_t)size;
    }
}

void rp_spool_open(rp_spool *spool, size_t size) {
    size_t count = size / RP_BLOCK_BYTES;
    *spool = (rp_spool){.blocks = rp_allocate(count, sizeof(rp_block)), .block_count = count};
    pthread_mutex_init(&spool->lock, NULL);
}

void rp_spool_close(rp_spool *spool) {
    pthread_mutex_destroy(&spool->lock);
    free(spool->blocks);
}

rp_block *rp_spool_take(rp_spool *spool) {
    pthread_mutex_lock(&spool->lock);
    rp_block *block = spool->unused;
    if (block != NULL) {
        spool->unused = block->next;
    } else if (spool->touched_count < spool->block_count) {
        block = &spool->blocks[spool->touched_count++];
    }
    pthread_mutex_unlock(&spool->lock);
    if (block != NULL) {
        block->next = NULL;
        block->size = 0;
    }
    return block;
}

void rp_spool_give_back(rp_spool *spool, rp_block *first) {
    if (first == NULL) {
        return;
    }
    rp_block *last = first;
    while (last->next != NULL) {
        last = last->next;
    }
    pthread_mutex_lock(&spool->lock);
    last->next = spool->unused;
    spool->unused = first;
    pthread_mutex_unlock(&spool->lock);
}

static bool lengthen(rp_tape *tape) {
    rp_block *block = tape->has_run_out ? NULL : rp_spool_take(tape->spool);
    tape->has_run_out = block == NULL;
    if (block != NULL) {
        *(tape->last != NULL ? &tape->last->next : &tape->first) = block;
        tape->last = block;
    }
    return block != NULL;
}

void rp_tape_add(rp_tape *tape, const void *bytes, size_t size) {
    for (const uint8_t *next = bytes; size > 0;) {
        if ((tape->last == NULL || tape->last->size == RP_BLOCK_BYTES) && !lengthen(tape)) {
            return;
        }
        rp_block *block = tape->last;
        size_t room = RP_BLOCK_BYTES - block->size;
        size_t part = size < room ? size : room;
        memmove(block->bytes + block->size, next, part);
        block->size += part;
        next += part;
        size -= part;
    }
}

rp_block *rp_tape_cut(rp_tape *tape) {
    rp_block *first = tape->first;
    tape->first = NULL;
    tape->last = NULL;
    return first;
}

void rp_spool_unwind(rp_spool *spool, rp_block *first, rp_bytes *list) {
    list->count = 0;
    for (const rp_block *block = first; block != NULL; block = block->next) {
        rp_bytes_add(list, block->bytes, block->size);
    }
    rp_spool_give_back(spool, first);
}

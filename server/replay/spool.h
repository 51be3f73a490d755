// The bounded memory in which recordings wait for the disk. Any thread may use a spool, and none
// waits for more than a few instructions of another.
#ifndef RP_REPLAY_SPOOL_H
#define RP_REPLAY_SPOOL_H

#include "base/memory.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>

enum { RP_BLOCK_BYTES = 8192 };

typedef RP_LIST(uint8_t) rp_bytes;

void rp_bytes_add(rp_bytes *list, const void *bytes, size_t size);

typedef struct rp_block {
    struct rp_block *next;
    size_t size;
    _Alignas(max_align_t) uint8_t bytes[RP_BLOCK_BYTES];
} rp_block;

// A block that has never been needed is not resident.
typedef struct {
    pthread_mutex_t lock;
    rp_block *blocks;
    size_t block_count;
    size_t touched_count;
    rp_block *unused;
} rp_spool;

void rp_spool_open(rp_spool *spool, size_t size);
void rp_spool_close(rp_spool *spool);

// An empty block, or NULL if all are taken.
rp_block *rp_spool_take(rp_spool *spool);

// With those that follow it. Accepts NULL.
void rp_spool_give_back(rp_spool *spool, rp_block *first);

// Bytes in a chain of blocks. It is ready when it has its spool.
typedef struct {
    rp_spool *spool;
    rp_block *first;
    rp_block *last;
    bool has_run_out; // so bytes are missing; this stays set
} rp_tape;

void rp_tape_add(rp_tape *tape, const void *bytes, size_t size);

// Leaves the tape empty, and gives its chain, or NULL.
rp_block *rp_tape_cut(rp_tape *tape);

// Replaces the list's bytes with the chain's, and gives the chain back.
void rp_spool_unwind(rp_spool *spool, rp_block *first, rp_bytes *list);

#endif

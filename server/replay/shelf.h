// Keeps a folder of replays within its cap, by deleting the oldest. It belongs to one thread.
#ifndef RP_REPLAY_SHELF_H
#define RP_REPLAY_SHELF_H

#include "replay/heading.h"

#include <time.h>

typedef struct {
    char name[RP_HEADING_TEXT_BYTES];
    uint64_t size;
    struct timespec closed_at;
} rp_shelved_file;

typedef struct {
    int folder; // a descriptor
    uint64_t cap;
    uint64_t used;                  // also by files that are still open
    RP_LIST(rp_shelved_file) files; // those that are closed, the oldest first
} rp_shelf;

// Makes the folder if need be, and counts the replays in it. False with the cause in errno.
bool rp_shelf_open(rp_shelf *shelf, const char *path, uint64_t cap);
void rp_shelf_close(rp_shelf *shelf);

// Counts bytes that are about to be written. False if the open files leave no room for them.
bool rp_shelf_claim(rp_shelf *shelf, uint64_t size);

// For a file whose bytes have been claimed.
void rp_shelf_put(rp_shelf *shelf, const char *name, uint64_t size);
void rp_shelf_delete(rp_shelf *shelf, const char *name, uint64_t size);

void rp_shelf_delete_before(rp_shelf *shelf, time_t moment);

#endif

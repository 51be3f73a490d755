// Keeps players and the results of matches in SQLite, on a thread of its own. Here is what sessions
// need, none of which waits for the disk. store/records.h and store/bans.h are for operators.
#ifndef RP_STORE_STORE_H
#define RP_STORE_STORE_H

#include "sim/profile.h"
#include "sim/result.h"

#include <stddef.h>

typedef struct rp_store rp_store;

typedef enum {
    RP_STORE_NEWS,
    RP_STORE_TROUBLE,
    RP_STORE_DAMAGE, // was found after the start, and nothing will be written
    RP_STORE_LOSS    // the only copy of something that is given up
} rp_store_report_kind;

typedef struct {
    const char *url; // NULL: there is none
    const char *secret;
    uint32_t flush_seconds;  // how long finishing goes on sending
    uint32_t first_retry_ms; // 0: a second
} rp_webhook_options;

// The texts must outlive the store.
typedef struct {
    const char *folder;   // created if need be; the database is riposte.db in it
    uint32_t patience_ms; // how long finishing goes on trying a write that fails; 0: three seconds
    size_t queue_bytes;   // beyond which the oldest writes that fail are given up; 0: 64 MiB
    rp_webhook_options webhook;

    // Called on the store's threads. `session` may be NULL. The text may have several lines, and
    // has no final line break.
    void (*report)(void *context, rp_store_report_kind kind, const char *session, const char *text);
    void *context;
} rp_store_options;

// Blocks while it checks the database; a large one is checked afterwards, before the first write.
// Returns NULL on failure.
rp_store *rp_store_open(const rp_store_options *options, char *error, size_t error_size);

const char *rp_store_path(const rp_store *store);

// Copies the result. It is reported once it is on the disk.
void rp_store_add(rp_store *store, const char *session, const rp_match_result *result);

void rp_store_keep_loadout(rp_store *store, const char *account, const char *loadout);

// Calls `deliver` once, mostly on the store's thread: with the profile as it will be when all that
// waits is written, or with NULL if it cannot be read.
void rp_store_fetch(rp_store *store, const char *account,
                    void (*deliver)(void *context, const rp_profile *profile), void *context);

// Writes what waits, and then sends what the webhook has not had, each for a bounded time. Whoever
// adds anything afterwards waits for the disk. For the thread that opened the store.
void rp_store_finish(rp_store *store);

// Finishes if need be. Returns false after damage, or if anything had to be reported instead of
// being written.
bool rp_store_close(rp_store *store);

#endif

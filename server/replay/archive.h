// A folder of replays, and the thread that writes them.
#ifndef RP_REPLAY_ARCHIVE_H
#define RP_REPLAY_ARCHIVE_H

#include "character/game.h"
#include "content/files.h"

typedef struct rp_archive rp_archive;

typedef struct {
    const char *folder; // whose parent exists
    uint64_t cap_bytes;
    uint32_t keep_days; // 0: for as long as there is room
    size_t queue_bytes;

    // Called on the archive's thread. `session` may be NULL.
    void *context;
    void (*report)(void *context, bool is_failure, const char *session, const char *text);
} rp_archive_options;

// A game that is lent until the archive calls `let_go`, on any thread. No copy of it is made.
typedef struct {
    const rp_game *game;
    const rp_bundle *bundle;
    void *owner;
    void (*let_go)(void *owner); // may be NULL
} rp_game_loan;

// Does not touch the disk itself. NULL if the thread cannot start.
rp_archive *rp_archive_open(const rp_archive_options *options);

// Waits until all is written. Every recorder must have ended. Accepts NULL.
void rp_archive_close(rp_archive *archive);

#endif

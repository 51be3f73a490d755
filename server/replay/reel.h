// One session's recording as the archive's thread keeps it, and the jobs that it is given.
#ifndef RP_REPLAY_REEL_H
#define RP_REPLAY_REEL_H

#include "replay/archive.h"
#include "replay/format.h"
#include "replay/shelf.h"
#include "replay/stage.h"

#include <stdatomic.h>
#include <zstd.h>

typedef struct rp_reel rp_reel;

typedef enum {
    RP_REEL_COMPLETE,
    RP_REEL_UNVISITED, // nobody ever played, so its file goes
    RP_REEL_OVERRAN,   // the spool ran out
} rp_reel_ending;

// That a session plays, is about to switch to, and will switch to after that; each may be NULL.
enum { RP_GAMES_IN_USE = 3 };

// Asks for one chunk.
typedef struct rp_reel_job {
    struct rp_reel_job *next;
    rp_block *home; // that it lies in, or NULL
    rp_reel *reel;
    rp_chunk_kind kind;
    uint32_t tick;
    const rp_game *games_in_use[RP_GAMES_IN_USE]; // with a game or a stage
    union {
        rp_block *records;
        rp_game_loan game;
        rp_stage_terms stage;
        rp_reel_ending ending;
    };
} rp_reel_job;

struct rp_reel {
    // The recorder sets these two.
    rp_heading heading;
    rp_reel_job last_job;   // here, so that ending needs no room in the spool
    atomic_bool has_failed; // so further jobs are in vain

    int file; // or -1
    char name[RP_HEADING_TEXT_BYTES];
    uint64_t size;
    uint64_t preamble_size; // up to its first key frame; 0 until then
    rp_game_loan games[RP_GAMES_IN_USE];
    rp_stage_terms stage;
};

// What the reels of an archive share.
typedef struct {
    rp_archive_options options;
    rp_spool spool;
    rp_shelf shelf; // its folder is -1 until it could be opened
    uint32_t open_count;
    ZSTD_CCtx *compressor;
    rp_bytes records;
    rp_bytes description;
    rp_bytes compressed;
} rp_scribe;

// Opens the shelf unless it is open, and deletes what is too old. False with the cause in errno.
bool rp_scribe_tidy(rp_scribe *scribe);

// The job for RP_CHUNK_END frees the reel.
void rp_scribe_do(rp_scribe *scribe, const rp_reel_job *job);

rp_spool *rp_archive_spool(rp_archive *archive);
void rp_archive_submit(rp_archive *archive, rp_reel_job *job);

static inline void rp_loan_end(rp_game_loan *loan) {
    if (loan->let_go != NULL) {
        loan->let_go(loan->owner);
    }
    *loan = (rp_game_loan){0};
}

#endif

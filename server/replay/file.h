// A replay file, for reading. Nothing in it is trusted.
#ifndef RP_REPLAY_FILE_H
#define RP_REPLAY_FILE_H

#include "character/game.h"
#include "content/files.h"
#include "replay/format.h"
#include "replay/heading.h"
#include "replay/stage.h"

enum { RP_REPLAY_ERROR_BYTES = 1024 };

typedef struct {
    rp_chunk_head head;
    uint64_t offset; // of what follows the head
} rp_chunk_place;

typedef enum {
    RP_FILE_COMPLETE,
    RP_FILE_GOES_ON, // in a next part
    RP_FILE_CUT_SHORT,
    RP_FILE_DAMAGED,
} rp_file_ending;

typedef struct rp_replay_file {
    int descriptor;
    uint64_t size;
    rp_heading heading;
    RP_LIST(rp_chunk_place) chunks; // up to the first that is cut or damaged
    uint64_t sound_size;
    rp_file_ending ending;
    uint32_t first_tick;
    uint32_t last_tick;
    rp_bytes stored;
    const struct rp_modules *modules;  // for its games; NULL until it is set
    char error[RP_REPLAY_ERROR_BYTES]; // of the last function that failed
} rp_replay_file;

// Checks every chunk. False unless there is a key frame at least. Either way it must be closed.
bool rp_replay_open(rp_replay_file *file, const char *path);
void rp_replay_close(rp_replay_file *file);

// Sets the error, and returns false.
bool rp_replay_fail(rp_replay_file *file, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// The first chunk of that kind from an index on; the count of chunks if there is none.
uint32_t rp_replay_find(const rp_replay_file *file, rp_chunk_kind kind, uint32_t from);

// Replaces the list's bytes.
bool rp_replay_load(rp_replay_file *file, uint32_t index, rp_bytes *body);

// From a stage's chunk. Either way the legend must be released.
bool rp_replay_load_legend(rp_replay_file *file, uint32_t index, rp_legend *legend);

// The files of the game that has this hash.
bool rp_replay_load_files(rp_replay_file *file, uint64_t hash, rp_files *files);

typedef struct {
    rp_game *game;
    rp_bundle bundle;
} rp_replay_game;

typedef RP_LIST(rp_replay_game *) rp_replay_games;

// The game that has this hash, which is compiled and added unless it is in the list. NULL on
// failure.
const rp_replay_game *rp_replay_find_game(rp_replay_file *file, rp_replay_games *games,
                                          uint64_t hash);
void rp_replay_games_release(rp_replay_games *games);

#endif

// Riposte's server as a library, for solo play or a listen server.
//
// Threads. A game never changes, and any number of servers may share it. The functions of a server
// may be called from any thread until it is destroyed, but not from its log function.
//
// Mistakes. A function that can fail gives NULL or false, and writes why to `error` unless that is
// NULL. A handle that is NULL or has been destroyed is such a failure. Running out of memory ends
// the process.
//
// riposte/base.h says how structs and enumerations grow.
#ifndef RIPOSTE_SERVER_H
#define RIPOSTE_SERVER_H

#include "riposte/link.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    rp_result code;
    char text[1024];
    uint32_t reserved[7];
} rp_server_error;

// Of the library.
RP_API rp_result rp_server_version(rp_version_info *version);

// A game's files, compiled.
typedef struct rp_server_game rp_server_game;

struct rp_module;

// Zero is the default for every field but `size` and `folder`.
typedef struct {
    size_t size; // sizeof(rp_server_game_options)
    const char *folder;

    // The entry points of its modules (see riposte/module.h). Ends with NULL.
    const struct rp_module *(*const *modules)(uint32_t api);
    bool sends_art; // to clients that ask for it, which makes loading slower
} rp_server_game_options;

// The error is the first in the game's files, with its place.
RP_API rp_server_game *rp_server_game_load(const rp_server_game_options *options,
                                           rp_server_error *error);

// Its servers go on working, and the last of them releases it.
RP_API void rp_server_game_destroy(rp_server_game *game);

// One session of a game: match after match, for whoever joins.
typedef struct rp_server rp_server;

// Zero is the default for every field but `size` and `game`.
typedef struct {
    size_t size; // sizeof(rp_server_options)
    rp_server_game *game;
    const char *mode; // for these four the default is the game's
    const char *difficulty;
    const char *level;
    const char *pawn;
    uint32_t max_players; // default 8
    uint32_t max_spectators;
    uint32_t seed;
    bool has_thread; // it ticks by itself, on the system's clock

    // Called on the thread that ticks.
    void (*log)(void *context, const char *line);
    void *log_context;
} rp_server_options;

// Nobody can join until rp_server_open_link or rp_server_listen.
RP_API rp_server *rp_server_create(const rp_server_options *options, rp_server_error *error);

// Tells every client that the server has stopped. They may be destroyed before or after.
RP_API void rp_server_destroy(rp_server *server);

// Runs the ticks that are due, by the time on any clock that never goes back. Call it every frame.
// It does nothing for a server that has a thread.
RP_API void rp_server_update(rp_server *server, double now_seconds);

// Fills in a link, whose `size` must be set, for rp_client_join_link. If the server is full, the
// client is told so.
RP_API bool rp_server_open_link(rp_server *server, rp_link *link, rp_server_error *error);

// Zero is the default for every field but `size` and `address`.
typedef struct {
    size_t size;         // sizeof(rp_server_listen_options)
    const char *address; // "A.B.C.D:PORT"; port 0 takes any that is free
    bool is_open;        // needed for any address but loopback: whoever can reach it may join
} rp_server_listen_options;

// From now on clients can also join over UDP. A server listens on one address at most.
RP_API bool rp_server_listen(rp_server *server, const rp_server_listen_options *options,
                             rp_server_error *error);

typedef struct {
    uint32_t tick;
    uint32_t tick_rate;
    uint32_t player_count;
    uint32_t spectator_count;
    uint32_t match_number; // from 1; 0 before any
    uint32_t port;         // that it listens on; or 0
    bool is_in_match;
    uint32_t reserved[9];
} rp_server_status;

// How it stands after its latest tick; all 0 for a handle that is wrong.
RP_API rp_server_status rp_server_describe(rp_server *server);

#ifdef __cplusplus
}
#endif

#endif

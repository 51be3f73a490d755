// One running game with its players: bytes and ticks in, bytes out. It knows no socket, clock or
// disk, and belongs to one thread.
#ifndef RP_SIM_SESSION_H
#define RP_SIM_SESSION_H

#include "base/transport.h"
#include "content/files.h"
#include "sim/result.h"

typedef struct rp_game rp_game;
typedef struct rp_session rp_session;

typedef struct {
    const rp_game *game;     // must outlive the session
    const rp_bundle *bundle; // the game's files, for clients; must outlive the session
    uint32_t tick_rate;      // 0: the game's
    uint32_t max_players;
    uint32_t max_connections; // connections are numbered below this; more than max_players, so that
                              // one too many can be told that the server is full
    uint32_t seed;
    bool is_scripted; // no match is played: the caller spawns bodies and hands them to players
    rp_outlet outlet;

    // Both are optional, and called with `context`. What they are given is valid during the call.
    void *context;
    void (*log)(void *context, const char *line);
    void (*match_ended)(void *context, const rp_match_result *result);
} rp_session_options;

rp_session *rp_session_create(const rp_session_options *options);
void rp_session_destroy(rp_session *session);

// Takes whatever the transport reports, and trusts none of it.
void rp_session_receive(rp_session *session, const rp_arrival *arrival);

void rp_session_tick(rp_session *session);
uint32_t rp_session_tick_rate(const rp_session *session);

// Reports the match in progress as unfinished, if anyone played in it, and closes every connection.
void rp_session_stop(rp_session *session);

#endif

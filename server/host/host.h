// Runs sessions for clients on UDP or WebSocket, in real time, on worker threads. The thread that
// starts a host waits for it and closes it. The other functions are for any thread but a worker's.
#ifndef RP_HOST_HOST_H
#define RP_HOST_HOST_H

#include "host/edition.h"
#include "host/figures.h"
#include "host/log.h"
#include "store/store.h"
#include "udp/address.h"

enum { RP_MAX_WORKERS = 256, RP_MAX_SESSIONS = 16384, RP_MAX_HOST_NAME_BYTES = 253 };

typedef struct rp_host rp_host;
typedef struct rp_room rp_room;

// Of one session. Whatever is NULL or 0 is as the host's options have it.
typedef struct {
    const char *name; // NULL: the next number that is free
    const char *mode;
    const char *difficulty;
    const char *level;
    const char *pawn;
    uint32_t max_players;
    uint32_t max_spectators;
    uint32_t match_limit; // it ends after so many finished matches; 0: never
} rp_session_terms;

// Whether the game can be played on them. If not, it writes the term at fault, a colon and why.
bool rp_session_terms_fit(const rp_game *game, const rp_session_terms *terms, char *error,
                          size_t size);

// Who may come in. See docs/security.md.
typedef struct {
    const char *key_file; // NULL: any keys are in the environment
    bool is_open;         // to clients without a token
    uint32_t joins_a_minute;
    uint32_t connections_an_address; // these two are for one IP address; 0: no limit
    const char *exempt;              // ranges of addresses that have none; or NULL
} rp_door_settings;

// For browsers. See docs/websocket.md. Any may be NULL.
typedef struct {
    const char *listen; // [HOST:]PORT
    const char *url;    // at which they reach that
    const char *certificate_file;
    const char *key_file;
    const char *proxies; // ranges of addresses whose X-Forwarded-For is believed
    const char *origins;
} rp_websocket_settings;

typedef struct {
    bool is_off;
    uint32_t megabytes; // the cap on their folder
    uint32_t days;      // after which one is deleted; 0: only to make room
} rp_replay_settings;

// The texts must outlive the host.
typedef struct {
    const char *listen;               // HOST:PORT of the first worker; port 0 takes any free ones
    const char *advertise;            // HOST or HOST:PORT at which clients reach that; or NULL
    const char *game_folder;          // to reload from; NULL for a game that has none
    const struct rp_modules *modules; // for a game that is reloaded; or NULL
    const char *data_folder;
    rp_webhook_options webhook;
    uint32_t worker_count;
    uint32_t session_count; // that are opened at the start
    uint32_t max_sessions;
    rp_session_terms terms; // of those, and the defaults of any other
    uint32_t tick_rate;     // 0: the game's
    uint32_t seed;
    uint32_t match_limit;   // stop after so many finished matches in all; 0: never
    uint32_t idle_seconds;  // 0: idle players stay
    uint32_t grace_seconds; // 0: dropped players are not waited for
    uint32_t drain_seconds;
    bool logs_json;
    bool ignores_a2s;
    const char *server_name; // for A2S; NULL: the game's
    rp_door_settings door;
    rp_websocket_settings websocket;
    rp_replay_settings replays;

    // If not NULL, one worker plays this in place of sessions. The host then has no edition, and
    // without a data folder no store. See host/screening.h.
    struct rp_replay_file *replay;
} rp_host_options;

// One that was left closed would go to the next file or socket, which would then be read as
// commands or get the log. Starting a host does this, so call it only to open something before
// that.
void rp_fill_standard_descriptors(void);

// Holds the edition. Ignores SIGPIPE from then on. NULL after printing why it cannot start.
rp_host *rp_host_start(const rp_host_options *options, rp_edition *edition);

// Until it has been stopped or drained, by a call, a signal or its limit. Every session has then
// ended, the store and its webhook are flushed, and the functions below still answer.
void rp_host_wait(rp_host *host);

// Returns false if a result could not be saved.
bool rp_host_close(rp_host *host);

typedef enum { RP_HOST_SERVING, RP_HOST_DRAINING, RP_HOST_STOPPING } rp_host_phase;

rp_host_phase rp_host_phase_of(const rp_host *host);

// It never goes back. Draining takes no new players, and ends each session when its match does;
// the host stops when none is left, or after `drain_seconds`. A worker may call it too.
void rp_host_advance(rp_host *host, rp_host_phase phase);

// Whether every worker has lately been awake.
bool rp_host_is_healthy(const rp_host *host);

const rp_host_options *rp_host_options_of(const rp_host *host);
rp_log *rp_host_log(const rp_host *host);
rp_store *rp_host_store(const rp_host *host);

// The sum over the workers of the figure at that offset.
uint64_t rp_host_total(const rp_host *host, size_t offset);
#define RP_HOST_TOTAL(host, figure) rp_host_total(host, offsetof(rp_figures, figure))

// That the workers have spent in it.
double rp_host_phase_seconds(const rp_host *host, rp_work_phase phase);

// The one that new sessions play. The caller lets go of it.
rp_edition *rp_host_edition(rp_host *host);

// For any thread but a worker's. Clients that ask for art wait until it is first given. The second
// reads it from the game's folder, and logs what it has to leave out.
void rp_host_give_art(rp_host *host, const rp_files *files);
void rp_host_read_art(rp_host *host, const char *game_folder);

// Where clients reach a worker.
typedef struct {
    char host[RP_MAX_HOST_NAME_BYTES + 1];
    uint16_t port;
} rp_public_address;

rp_public_address rp_host_address(rp_host *host, uint32_t worker);
void rp_host_advertise(rp_host *host, uint32_t worker, const rp_public_address *address);

enum { RP_MAX_WEBSOCKET_URL_BYTES = 400 };

// Where browsers reach a worker; "" without a listener for them.
typedef struct {
    char text[RP_MAX_WEBSOCKET_URL_BYTES + sizeof "?worker=4294967295"];
} rp_websocket_url;

rp_websocket_url rp_host_websocket_url(rp_host *host, uint32_t worker);

// Sockets that have ended without a join that a worker could judge.
uint64_t rp_host_websocket_rejections(const rp_host *host);

// sessions.c

typedef enum {
    RP_OPENING_DONE,
    RP_OPENING_BAD_TERMS,
    RP_OPENING_NAME_TAKEN,
    RP_OPENING_WORKER_STUCK,
    RP_OPENING_NO_ROOM // at max_sessions, or no longer serving
} rp_opening_outcome;

typedef struct {
    rp_opening_outcome outcome;
    char name[RP_MAX_SESSION_NAME_BYTES + 1];
    char error[256];
} rp_opening;

// On the worker that has the fewest.
rp_opening rp_host_open_session(rp_host *host, const rp_session_terms *terms);

// Calls `visit` for the session of that name, or with NULL for each, and returns for how many. It
// runs on the session's worker between ticks while the caller waits, so it must be brief. It may
// close the room. See host/room.h.
uint32_t rp_host_visit(rp_host *host, const char *name, void (*visit)(void *context, rp_room *room),
                       void *context);

typedef struct {
    uint32_t count;
    bool has_missed_worker; // which may have more
} rp_visits;

#define RP_STUCK_TEXT "a worker is stuck"

// The same, but passes over a worker that has been stuck for long enough to make the host
// unhealthy.
rp_visits rp_host_try_visit(rp_host *host, const char *name,
                            void (*visit)(void *context, rp_room *room), void *context);

// Waits until each worker has answered, or one is found to be stuck.
bool rp_host_is_answering(rp_host *host);

#endif

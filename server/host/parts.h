// What the files of a host share.
#ifndef RP_HOST_PARTS_H
#define RP_HOST_PARTS_H

#include "host/a2s.h"
#include "host/courier.h"
#include "host/errands.h"
#include "host/loop.h"
#include "host/room.h"
#include "host/timekeeper.h"
#include "replay/theatre.h"
#include "token/keys.h"
#include "udp/listener.h"
#include "websocket/gateway.h"

#include <pthread.h>

// Where the packets of one of a worker's connections go.
typedef struct {
    rp_room *room; // or NULL
    uint32_t seat; // the connection's number in that session
} rp_route;

// The ticks of a worker's sessions begin at so many moments of a period. Each costs a look at the
// socket and at every connection.
enum { RP_TICK_PHASES = 24 };

// After its thread has started, others touch only `errands` and `figures`.
typedef struct rp_worker {
    rp_host *host;
    uint32_t number;
    pthread_t thread;
    bool has_thread;
    rp_loop *loop;
    rp_errands errands;
    rp_figures figures;
    rp_field_totals snapshots_sent; // which the figures learn of once the socket has them

    rp_timekeeper timekeeper;
    rp_listener *listener;
    rp_dock *dock;            // NULL without WebSockets
    uint32_t first_websocket; // the number of its first connection
    rp_a2s_answer a2s_answer;
    rp_route *routes;
    rp_courier courier;
    uint32_t art_revision;                // the host's, as of which the courier is stocked
    RP_LIST(rp_room *) rooms;             // the oldest first
    RP_LIST(rp_room *) active;            // those with a session
    uint32_t phase_loads[RP_TICK_PHASES]; // how many of those tick in each
    uint32_t incubating_count;
    rp_theatre *theatre; // or NULL
    uint64_t screened_at;
    uint64_t reported_overruns;
    uint64_t next_report_at;
    uint64_t next_census_at;
} rp_worker;

struct rp_host {
    rp_host_options options;
    uint64_t started_at;
    rp_loop *loop;
    rp_log *log;
    rp_store *store;
    rp_archive *archive; // NULL without replays
    rp_worker *workers;
    rp_gateway *gateway; // these two are NULL without WebSockets
    rp_dock **docks;
    _Atomic rp_host_phase phase;
    atomic_uint finished_matches;
    atomic_bool has_freed_much; // a session or an edition, since the heap was last tidied
    atomic_uint art_revision;
    atomic_bool is_tracing;
    bool was_signalled;
    bool has_lost_replay;

    uint64_t started_at_ms; // on the clock of tokens
    uint64_t started_at_ns; // the same moment, on a clock that nobody sets
    bool was_given_keys;
    bool is_key_file_broken;

    uv_mutex_t lock; // for these four; it is never held for long
    rp_key_ring keys;
    rp_edition *edition;
    rp_edition *art; // without a game; NULL until it is packed
    rp_public_address *addresses;

    uv_mutex_t reload_lock; // held for the whole of a reload

    uv_mutex_t opening_lock; // for these two, and for choosing a name and a worker
    uint32_t last_number;
    uint32_t opened_count;
};

// worker.c
bool rp_worker_open(rp_worker *worker, rp_address address, char *error, size_t error_size);
bool rp_worker_start(rp_worker *worker);
bool rp_worker_is_stuck(const rp_worker *worker); // for any thread
void rp_worker_join(rp_worker *worker);           // once the host is stopping
void rp_worker_close(rp_worker *worker);
uint32_t rp_worker_connection_count(const rp_host_options *options); // of one transport

// connections.c: as the listener's functions, for both transports.
uint32_t rp_worker_connection_limit(const rp_host_options *options); // above every number
bool rp_worker_is_websocket(const rp_worker *worker, uint32_t connection);
rp_outlet rp_worker_outlet(rp_worker *worker);
const rp_credentials *rp_worker_credentials(const rp_worker *worker, uint32_t connection);
rp_address rp_worker_peer(const rp_worker *worker, uint32_t connection);
void rp_worker_grant_ticket(rp_worker *worker, uint32_t connection,
                            const rp_credentials *credentials);
bool rp_worker_has_connections(const rp_worker *worker);
rp_wire_counts rp_worker_wire_counts(const rp_worker *worker);

// browsers.c: once the workers are open. Both do nothing unless WebSockets are wanted.
bool rp_host_open_gateway(rp_host *host, char *error, size_t error_size);
bool rp_host_start_gateway(rp_host *host, char *error, size_t error_size);

// art.c
void rp_worker_deliver_art(rp_worker *worker);

// sessions.c: before the workers start.
void rp_host_open_first_sessions(rp_host *host);

// addresses.c: opens each worker on its port.
bool rp_host_listen(rp_host *host, char *error, size_t error_size);
void rp_host_announce(rp_host *host);

// door.c
bool rp_host_relies_on_loopback(const rp_host *host); // nothing else says who may join
bool rp_host_may_be_exposed(const rp_host *host, const char *listen, char *error,
                            size_t error_size);
bool rp_host_read_exempt(const rp_host *host, rp_address_set *exempt, char *error,
                         size_t error_size);
bool rp_host_check_exposure(rp_host *host, rp_address address, char *error, size_t error_size);
bool rp_worker_make_policy(rp_worker *worker, rp_door_policy *policy, char *error,
                           size_t error_size);
bool rp_worker_is_banned(rp_worker *worker, uint32_t connection);
void rp_worker_publish_traffic(rp_worker *worker);

// tokens.c
bool rp_host_load_keys(rp_host *host, char *error, size_t error_size);
rp_key_ring rp_host_keys(rp_host *host);
void rp_host_watch_keys(rp_host *host); // for the thread that waits, once a second

// census.c: does nothing more than once a second.
void rp_worker_take_census(rp_worker *worker, uint64_t now);

// routing.c: hands each arrival to its session, or refuses it.
void rp_worker_route(rp_worker *worker, const rp_arrival *arrival);

// room.c
rp_room *rp_room_open(rp_worker *worker, const rp_session_terms *terms, uint32_t seed);
rp_room *rp_room_find(const rp_worker *worker, const char *name);
uint32_t rp_room_seat_count(const rp_session_terms *terms);

// False if it has no seat free.
bool rp_room_admit(rp_room *room, const rp_arrival *arrival);
void rp_room_receive(rp_room *room, uint32_t seat, const rp_arrival *arrival);

// Begins the session that its incubator has made, and waits for that if need be.
void rp_room_hatch(rp_room *room);

// Runs one tick, after which the room may be empty or gone.
void rp_room_tick(rp_room *room, uint64_t due_at);

// recording.c
bool rp_host_open_archive(rp_host *host, char *error, size_t error_size);

// Before the room's session is created with these options.
void rp_room_begin_recording(rp_room *room, rp_session_options *options);

// For one that the session has obeyed.
void rp_room_record_order(rp_room *room, const rp_order *order);

// screening.c: for a host that plays a replay.
bool rp_host_open_screening(rp_host *host, char *error, size_t error_size);
void rp_host_announce_screening(rp_host *host);
void rp_worker_screen(rp_worker *worker);
// profiles.c: a session's profile_wanted and loadout_chosen. `context` is the room.
void rp_room_fetch_profile(void *context, const char *account);
void rp_room_keep_loadout(void *context, const char *account, const char *loadout);

// room_editions.c

// Orders the room's session to reload, and gives it the world. False if that refuses.
bool rp_room_offer(rp_room *room, rp_edition *edition, rp_world *world, uint32_t stagger_ticks);

// After a tick: notes a switch, and lets go of what the session no longer needs.
void rp_room_review_editions(rp_room *room, uint64_t tick_began_at);
void rp_room_drop_editions(rp_room *room);

// results.c
rp_store *rp_host_open_store(rp_host *host, char *error, size_t error_size);

// A session's match_ended. `context` is the room.
void rp_room_keep_result(void *context, const rp_match_result *result);

#endif

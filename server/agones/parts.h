// What the files of the Agones thread share. Four times a second it looks at the GameServer and at
// the host, and mends whatever differs, so a request that fails is simply made again.
#ifndef RP_AGONES_PARTS_H
#define RP_AGONES_PARTS_H

#include "agones/agones.h"
#include "agones/sidecar.h"

#include <uv.h>

// So that a long list cannot hold up the health check.
enum { RP_MOST_CHANGES_A_ROUND = 32 };

// A session's name or a list's value that the thread remembers from round to round.
typedef struct {
    char *text;
    uint64_t since;
    bool is_marked;   // what that means is up to the notebook's user
    bool was_sighted; // in this round
} rp_notebook_entry;

typedef RP_LIST(rp_notebook_entry) rp_notebook;

typedef struct {
    const char *name;
    uint32_t worker;
    bool is_empty;
} rp_counted_session;

typedef RP_LIST(const char *) rp_texts;

// What is in the host. Its texts are in the round's arena.
typedef struct {
    rp_arena *arena;
    RP_LIST(rp_counted_session) sessions;
    rp_texts accounts; // of those players who have one
    uint32_t player_count;
} rp_inventory;

// Of the counter of players.
typedef struct {
    int64_t count; // as the last round left it
    int64_t player_count;
    int64_t promised; // added by allocations, and yet to come
    uint64_t promised_at;
} rp_head_count;

typedef enum {
    RP_POOL_STARTING,
    RP_POOL_OFFERED,
    RP_POOL_RETURNING // it has asked to be ready again
} rp_pool_phase;

struct rp_agones {
    rp_agones_options options;
    rp_host *host;
    bool logs_json;
    rp_sidecar sidecar;

    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t stopping;
    bool is_stopping; // under the lock

    // Of the round.
    uint64_t now;
    const rp_value *metadata;
    const rp_value *status;
    rp_inventory inventory;

    uint64_t next_health_at;
    uint64_t next_complaint_at;
    bool is_unfit;

    rp_pool_phase phase;
    char allocation[64]; // the time of the latest, as Agones wrote it
    uint64_t allocated_at;
    bool expects_session; // the backend may yet open one through the admin API
    bool has_asked_to_accept;

    rp_notebook empty_sessions;
    rp_notebook bookings;  // values of the list of sessions; marked: refused
    rp_notebook addresses; // in these two, marked: has been true
    rp_notebook players;
    rp_head_count head_count;
};

// agones.c
bool rp_agones_has_waited(const rp_agones *agones, uint64_t since);
bool rp_agones_declares(const rp_agones *agones, const char *kind, const char *name);

// notebook.c
rp_notebook_entry *rp_notebook_find(const rp_notebook *notebook, const char *text);

// Finds or adds it. The pointer lasts until the next call.
rp_notebook_entry *rp_notebook_sight(rp_notebook *notebook, const char *text, uint64_t now);

// Forgets what has not been sighted since the last time.
void rp_notebook_sweep(rp_notebook *notebook);
void rp_notebook_release(rp_notebook *notebook);

// inventory.c
void rp_inventory_take(rp_inventory *inventory, rp_host *host, rp_arena *arena);
bool rp_inventory_has_session(const rp_inventory *inventory, const char *name);
void rp_inventory_release(rp_inventory *inventory);

// fitting.c: advertises the GameServer's address and ports. NULL, or why it does not suit the host.
const char *rp_agones_fit(rp_agones *agones);

// booking.c: from "NAME KEY=VALUE ...". NULL, or what is wrong with it.
const char *rp_booking_name(rp_arena *arena, const char *booking);
const char *rp_booking_read(rp_arena *arena, const char *booking, rp_session_terms *terms);

// sessions.c: each keeps the inventory true. The first is false if the list could not be read.
bool rp_agones_follow_bookings(rp_agones *agones);
void rp_agones_open_unbooked_sessions(rp_agones *agones);
void rp_agones_end_unused_sessions(rp_agones *agones);

// tallies.c
void rp_agones_report_addresses(rp_agones *agones);
void rp_agones_report_players(rp_agones *agones);

// pool.c: the first is false until the GameServer has an address, and has been told to be ready.
bool rp_agones_enter_pool(rp_agones *agones);
void rp_agones_tend_pool(rp_agones *agones);

#endif

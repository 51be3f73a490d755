// Watches a session for what only the server can know, and so finds the cause of each correction.
#ifndef RP_SWEEP_LOOKOUT_H
#define RP_SWEEP_LOOKOUT_H

#include "riposte/client.h"
#include "sim/world.h"

// A correction is put down to the first of these that its snapshot has to tell of.
typedef enum {
    RP_DISTURBED_BY_HELP,
    RP_DISTURBED_BY_DEATH,
    RP_DISTURBED_BY_RAGDOLL,
    RP_DISTURBED_BY_HIT_TAKEN,
    RP_DISTURBED_BY_PUSH,
    RP_DISTURBED_BY_HIT_DEALT,
    RP_DISTURBED_BY_CONTROL,
    RP_DISTURBED_BY_EFFECT,
    // The sweep does not excuse these.
    RP_DISTURBED_BY_SERVER_ABILITY,
    RP_DISTURBED_BY_LATE_INPUT,
    RP_DISTURBED_BY_LOCK,
    RP_UNDISTURBED,
    RP_DISTURBANCE_KINDS
} rp_disturbance;

// "a hit that it took".
const char *rp_disturbance_name(rp_disturbance disturbance);

// More than any snapshot takes to arrive.
enum { RP_REMEMBERED_TICKS = 512 };

// One player. Ready when zeroed, but for the client.
typedef struct {
    rp_client *client;
    uint16_t present;                   // a bit for each disturbance of the tick under way
    uint16_t past[RP_REMEMBERED_TICKS]; // likewise, by tick
    bool was_dead;
    bool was_run_by_server;
    bool was_locked_on;
    bool has_got_effect;    // in the tick under way
    uint32_t others_causes; // of the effects that other bodies have put on it, added up
    uint32_t snapshot_tick;
    rp_link_stats stats;
} rp_ward;

// The world must be tracing. Without wards it hears nothing, and needs no world.
typedef struct {
    const rp_world *world;
    rp_ward *wards;
    uint32_t ward_count;
} rp_lookout;

void rp_lookout_hear(rp_lookout *lookout, const rp_notice *notice);
void rp_lookout_hear_news(rp_lookout *lookout, const rp_news *news);

// After each of the server's ticks.
void rp_lookout_end_tick(rp_lookout *lookout);

typedef struct {
    uint32_t count;
    uint32_t tick; // of the snapshot
    rp_disturbance cause;
    double metres;
} rp_corrections;

// Those since the last call, which must come before a second snapshot does.
rp_corrections rp_ward_review(rp_ward *ward);

#endif

// A load test: who joins which servers, over what links, and when. It comes from a file (reader.h)
// or from flags (options.h).
#ifndef RP_BOTS_PLAN_PLAN_H
#define RP_BOTS_PLAN_PLAN_H

#include "base/arena.h"
#include "base/memory.h"
#include "report/threshold.h"

#include <stdbool.h>

enum {
    RP_PLAN_MAX_BOTS = 10000, // in one process
    RP_PLAN_MAX_PLAYERS = 1000000,
    RP_PLAN_MAX_SHARDS = 1000,
    RP_PLAN_MAX_SERVERS = 256,
    RP_PLAN_MAX_PORTS = 256,
    RP_PLAN_MAX_SESSIONS = 10000,
    RP_PLAN_MAX_SHARES = 64, // groups of bots, and links
    RP_PLAN_MAX_STAGES = 256,
    RP_PLAN_MAX_DELAY_MS = 5000,
    RP_PLAN_MAX_SECONDS = 86400,
    RP_PLAN_USUAL_JOINS_PER_SECOND = 200,
};

typedef struct {
    const char **items;
    uint32_t count;
} rp_load_plan_texts;

typedef struct {
    const char *address; // HOST:PORT; NULL if the tokens say where
    const char *admin;   // the URL of its API, or NULL
    uint32_t port_count;
    rp_load_plan_texts sessions; // none: any will do
} rp_load_plan_server;

typedef enum {
    RP_TOKENS_NONE,
    RP_TOKENS_FROM_ADMIN,
    RP_TOKENS_FROM_KEY,
    RP_TOKENS_FROM_FILE
} rp_token_source;

// Those that a plan may name, and then NULL.
extern const char *const rp_token_source_names[];

typedef enum {
    RP_BEHAVIOUR_FIGHTER,
    RP_BEHAVIOUR_WANDERER,
    RP_BEHAVIOUR_DEMOLISHER,
    RP_BEHAVIOUR_IDLER,
    RP_BEHAVIOUR_SPECTATOR,
    RP_BEHAVIOUR_RECONNECTING,
    RP_BEHAVIOUR_RECORDED
} rp_behaviour;

// As a plan writes them, and then NULL.
extern const char *const rp_behaviour_names[];

typedef struct {
    const char *name;
    rp_load_plan_texts texts; // which the bots take in turn
} rp_load_plan_message;

typedef struct {
    rp_behaviour behaviour;
    bool is_light;
    double share;
    rp_load_plan_message *messages; // sent on joining
    uint32_t message_count;
    double seconds_between_outages; // these two for one that reconnects
    double outage_seconds;
    const struct rp_take *takes; // for a recorded one
    uint32_t take_count;
} rp_load_plan_group;

typedef struct {
    const char *name;
    double share;
    double least_round_trip_ms; // the range is spread over the bots
    double most_round_trip_ms;
    double jitter_ms;
    double loss_percent;
    double duplicate_percent;
    double reorder_percent;
    double burst_ms;
    double seconds_between_bursts;
} rp_load_plan_link;

typedef enum {
    RP_STAGE_RAMP,
    RP_STAGE_HOLD,
    RP_STAGE_SPIKE,
    RP_STAGE_CHURN
} rp_load_plan_stage_kind;

typedef struct {
    const char *name;
    rp_load_plan_stage_kind kind;
    uint32_t players_before; // these two over all shards
    uint32_t players;
    double seconds;   // 0 for a ramp that lasts until all have joined; may be infinite
    uint32_t matches; // it also ends when so many have; 0: no limit
    double leaves_per_minute;
    bool needs_all; // a bot that is not in as it begins has failed
} rp_load_plan_stage;

typedef struct {
    uint32_t least_players; // 0 if the plan describes no search
    uint32_t most_players;
    uint32_t within_players;
    double settle_seconds;
    double seconds;
    double leaves_per_minute;
} rp_load_plan_capacity;

typedef struct {
    rp_arena arena;
    const char *name;
    uint64_t digest; // of what the file says
    uint32_t seed;
    RP_LIST(rp_load_plan_server) servers;
    rp_token_source token_source;
    const char *token_path;       // of the key or of the tokens
    const char *admin_token_path; // or NULL
    RP_LIST(rp_load_plan_group) groups;
    RP_LIST(rp_load_plan_link) links;
    RP_LIST(rp_load_plan_stage) stages;
    RP_LIST(rp_threshold) thresholds;
    rp_load_plan_capacity capacity;
    double joins_per_second;      // over all shards
    double absence_seconds;       // until a bot that has gone is replaced; may be infinite
    rp_load_plan_texts duellists; // pawns, each pair of which has a session
    uint32_t shard;               // from 0
    uint32_t shard_count;
} rp_load_plan;

// Without servers, groups, links or stages.
rp_load_plan rp_load_plan_blank(void);
void rp_load_plan_release(rp_load_plan *plan);

const char *rp_group_kind(const rp_load_plan_group *group);

// "1", "2" and so on, as a server names its first sessions.
rp_load_plan_texts rp_load_plan_number_sessions(rp_load_plan *plan, uint32_t count);

// The most that any stage has, over all shards.
uint32_t rp_load_plan_peak(const rp_load_plan *plan);

// Of the stages that have a length.
double rp_load_plan_seconds(const rp_load_plan *plan);

// How many should be in, so long after the stage began.
uint32_t rp_load_plan_players_at(const rp_load_plan_stage *stage, double seconds);

#endif

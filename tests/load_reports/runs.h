// Records that are made up, with figures that a test knows.
#ifndef RP_TESTS_LOAD_REPORTS_RUNS_H
#define RP_TESTS_LOAD_REPORTS_RUNS_H

#include "report/judgement.h"
#include "support/check.h"

// The texts of thresholds, which end with NULL.
#define THRESHOLDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A record of the plan "made up", in its first stage, "ramp".
rp_load_record begin_run(uint32_t shard, uint32_t shard_count, const char *const *thresholds);

// The counters of a server, since its start.
typedef struct {
    uint32_t started_at;
    uint32_t ticks[3]; // of up to 1 ms, up to 8 ms, and longer
    double tick_seconds;
    uint32_t late_ticks;
    double cpu_seconds;
    uint32_t megabytes;
} server_state;

void read_server(rp_load_record *record, const char *name, server_state server);

// Plays the stages "ramp" and "hold", of two seconds each, with 12 bots whose doings depend only on
// their numbers. This shard has those whose number leaves the remainder `shard`. All shards read
// the same server.
rp_load_record whole_run(uint32_t shard, uint32_t shard_count);

// For free().
char *json_of(const rp_load_record *record);
char *printout_of(const rp_load_record *record);

#endif

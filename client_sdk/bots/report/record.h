// All that a load test measured, on one machine or merged from several.
#ifndef RP_BOTS_REPORT_RECORD_H
#define RP_BOTS_REPORT_RECORD_H

#include "report/threshold.h"

enum {
    RP_LOAD_MAX_SECONDS = 86400, // what comes later is counted in the last of them
    RP_LOAD_MAX_SHARDS = 1000,
    RP_LOAD_MAX_TROUBLES = 64, // different ones, in a stage of one shard

    // The tool was the limit in a stage if more than one update in a hundred was later than this.
    RP_LOAD_TOLERATED_LATENESS_MS = 10
};

typedef enum {
    RP_VERDICT_PASSED,
    RP_VERDICT_INCONCLUSIVE, // the tool's lateness may explain every miss, or a part is lacking
    RP_VERDICT_FAILED
} rp_run_verdict;

typedef enum { RP_MIX_KINDS, RP_MIX_BEHAVIOURS, RP_MIX_LINKS, RP_MIX_COUNT } rp_mix;

typedef struct {
    char *name;
    uint32_t start_ms;
    uint32_t end_ms;
    uint32_t late_shards; // in how many the tool was the limit
    rp_period period;     // without the servers' figures
} rp_load_stage;

typedef struct {
    uint32_t players; // as last noted
    rp_period period; // coarse, and without the servers' figures
} rp_load_second;

// What a server did since the reading before.
typedef struct {
    uint32_t at_ms;
    uint32_t stage;
    rp_period period;
} rp_server_reading;

typedef struct {
    char *name;
    uint64_t started_at; // which tells apart servers that have one name on several machines
    uint32_t shard;      // that read it
    RP_LIST(rp_server_reading) readings;
    rp_period since_start; // by the latest metrics; only while recording
} rp_load_server;

typedef struct {
    uint32_t index;
    uint64_t began_at; // in seconds since 1970
    bool was_interrupted;
    bool was_late;
} rp_load_shard;

// One try of a search for the capacity.
typedef struct {
    uint32_t players;
    uint32_t stage;
} rp_load_step;

// Empty when zeroed. Read the fields freely, but change them through the functions.
typedef struct {
    char *plan_name;
    uint64_t plan_digest;
    uint32_t shard_count;          // among which the plan was divided
    RP_LIST(rp_load_shard) shards; // those that are in here, rising
    bool was_merged;
    rp_name_counts mixes[RP_MIX_COUNT]; // how many bots there were of each
    RP_LIST(rp_threshold) thresholds;
    RP_LIST(rp_load_stage) stages;
    RP_LIST(rp_load_second) timeline;
    RP_LIST(rp_load_server) servers; // by name, and then by start
    RP_LIST(rp_load_step) steps;
} rp_load_record;

typedef struct {
    const char *plan_name;
    uint64_t plan_digest; // the same on each shard; only runs with the same one merge
    uint32_t shard_index; // from 0
    uint32_t shard_count; // 0 means 1
    uint64_t began_at;
} rp_load_record_options;

// Texts are always copied.
void rp_load_record_begin(rp_load_record *record, const rp_load_record_options *options);
void rp_load_record_release(rp_load_record *record);
void rp_load_server_release(rp_load_server *server);

// Finds the server with the name and start of this one, or else adds one without readings.
rp_load_server *rp_load_record_server_like(rp_load_record *record, const rp_load_server *like);

// False after reporting what is wrong. Whether its stage exists is for the caller to check.
bool rp_load_record_add_threshold(rp_load_record *record, const char *text, rp_place place,
                                  rp_report *report);

// Once for each bot and mix: "light", "fighter", "wifi".
void rp_load_record_mix(rp_load_record *record, rp_mix mix, const char *name, uint64_t bots);

// Ends the stage before, and begins one at the present time. The functions below need a stage.
void rp_load_record_begin_stage(rp_load_record *record, const char *name);

// Sets the present time, in seconds since the run began. It never goes back.
void rp_load_record_advance(rp_load_record *record, double seconds);

void rp_load_record_players(rp_load_record *record, uint32_t playing);
void rp_load_record_count(rp_load_record *record, rp_total total, uint64_t more);
void rp_load_record_sample(rp_load_record *record, rp_measure measure, double value);
void rp_load_record_trouble(rp_load_record *record, const char *text);

// Takes the text of a server's /metrics, and notes what has changed since the last. False, with
// nothing noted, if it is not a Riposte server's.
bool rp_load_record_metrics(rp_load_record *record, const char *server_name, const char *metrics);

// Makes the present stage a step of a search, and judges it by every threshold. Begin another
// stage or end the record next.
rp_run_verdict rp_load_record_step_done(rp_load_record *record, uint32_t players);

void rp_load_record_end(rp_load_record *record, bool was_interrupted);

// When its last stage ended.
double rp_load_record_seconds(const rp_load_record *record);

#endif

// Plays a plan in real time, and fills the record.
#ifndef RP_BOTS_PLAN_RUN_H
#define RP_BOTS_PLAN_RUN_H

#include "progress.h"
#include "scraper.h"

#include <signal.h>

typedef struct {
    const rp_load_plan *plan;
    rp_load_record record;
    rp_bots_entry *entry;
    rp_fleet *fleet;
    rp_scraper scraper;
    rp_progress_line progress;
    sigset_t stop_signals;
    bool is_interrupted;
    bool has_fixed_start;
    double began_at;
    double arrived_at;   // later than that, if it missed the start
    double stage_due_at; // when the present stage was to begin
    double round_due_at;
    double scrape_due_at;
    rp_tally recorded_tally;
    double recorded_cpu_seconds;
} rp_load_run;

// Has seats for so many `players`. From here on, SIGINT and SIGTERM only end the play. False after
// printing why not. Either way it must be closed.
bool rp_load_run_open(rp_load_run *run, const rp_load_plan *plan, uint32_t players);
void rp_load_run_close(rp_load_run *run);

// Waits for the start, which is in seconds since 1970. If it has passed, the run goes on from where
// it should be by now. With 0, its time begins when the first bot has joined.
void rp_load_run_begin(rp_load_run *run, double start);

// False if the run cannot go on: it was interrupted, or nobody answered.
bool rp_load_run_stage(rp_load_run *run, const rp_load_plan_stage *stage);
bool rp_load_run_stages(rp_load_run *run);

// Every bot leaves, and the record is complete.
void rp_load_run_end(rp_load_run *run);

#endif

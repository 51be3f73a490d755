// What follows from a record: its figures over a choice of stages, and whether it passed.
#ifndef RP_BOTS_REPORT_JUDGEMENT_H
#define RP_BOTS_REPORT_JUDGEMENT_H

#include "report/record.h"

// Some stages taken together. Release `period` afterwards.
typedef struct {
    rp_period period; // with the servers' figures
    uint32_t players; // the most at the end of a second
    double seconds;
    bool was_tool_late;
} rp_overview;

rp_overview rp_overview_of_run(const rp_load_record *record);
rp_overview rp_overview_of_stage(const rp_load_record *record, uint32_t stage);

// Of all stages with that name. NULL stands for every name.
rp_overview rp_overview_of_named(const rp_load_record *record, const char *name);

// The mean number of cores that a total of CPU time kept busy. NAN if it was not measured.
double rp_overview_cores(const rp_overview *overview, rp_total cpu_time);

typedef struct {
    rp_run_verdict verdict;
    const rp_threshold *threshold; // that decided it, or NULL
    double value;                  // of that threshold's figure; NAN if nothing was measured
} rp_judgement;

// In a search, on the deciding step.
rp_judgement rp_judge_threshold(const rp_load_record *record, const rp_threshold *threshold);

// By all thresholds, whichever stage they name.
rp_judgement rp_judge_step(const rp_load_record *record, const rp_load_step *step);

// The worst of the thresholds' verdicts. A run that was interrupted, or a merge that lacks a shard,
// is at best inconclusive.
rp_run_verdict rp_judge_run(const rp_load_record *record);

// The step with the most players that passed, or NULL.
const rp_load_step *rp_best_step(const rp_load_record *record);

// The best step, or the smallest if none passed. NULL if the run was no search.
const rp_load_step *rp_deciding_step(const rp_load_record *record);

// "passed", "inconclusive" or "failed".
const char *rp_verdict_name(rp_run_verdict verdict);

// 0, 3 or 1.
int rp_verdict_exit_status(rp_run_verdict verdict);

#endif

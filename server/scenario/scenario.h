// Runs a scenario: a test of a game, written as data. docs/scenarios.md gives the format.
#ifndef RP_SCENARIO_SCENARIO_H
#define RP_SCENARIO_SCENARIO_H

#include "content/read.h"
#include "rehearsal/repertoire.h"
#include "scenario/coverage.h"

#include <stdio.h>

// What the scenarios of one game share.
typedef struct {
    // There are no files for scenarios outside any game, and no game if it has errors.
    rp_repertoire repertoire;
    rp_coverage *coverage; // or NULL
    FILE *out;             // for errors, failures, faults and the trace
    bool is_tracing;
} rp_theatre;

// Returns whether it passed. The file's path is RP_SCENARIO_FILE. Only a scenario that defines
// something has the game compiled again.
bool rp_scenario_run(rp_theatre *theatre, const rp_file *file);

// The name of its "needs_module", if the game is without that; else NULL.
const char *rp_scenario_lacking_module(const rp_theatre *theatre, const rp_file *file);

// Every kind of object in a scenario, but those in its "define". Ends with NULL.
extern const rp_shape *const rp_scenario_shapes[];

#endif

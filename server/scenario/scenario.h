// Runs a scenario: a test of a game, written as data. docs/scenarios.md gives the format.
#ifndef RP_SCENARIO_SCENARIO_H
#define RP_SCENARIO_SCENARIO_H

#include "content/files.h"
#include "content/read.h"

#include <stdio.h>

// `files` are a game's, if there is one, and an RP_SCENARIO_FILE. Writes errors, failures, faults
// and the trace to `out`, and returns whether the scenario passed.
bool rp_scenario_run(const rp_files *files, bool is_tracing, FILE *out);

// Every kind of object in a scenario, but those in its "define". Ends with NULL.
extern const rp_shape *const rp_scenario_shapes[];

#endif

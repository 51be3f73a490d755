// Which of a game's abilities have started in scenarios, and which of its effects were applied.
#ifndef RP_SCENARIO_COVERAGE_H
#define RP_SCENARIO_COVERAGE_H

#include "ability/stage.h"

typedef struct {
    const rp_rules *rules;
    bool *abilities;
    bool *effects;
} rp_coverage;

rp_coverage rp_coverage_create(const rp_rules *rules, rp_arena *arena);

// `played` are the scenario's rules. What it defines in the place of the game's does not count.
void rp_coverage_hear(rp_coverage *coverage, const rp_rules *played, const rp_notice *notice);

// Reports an error for each that no scenario ran, and returns a line that sums it up.
const char *rp_coverage_report(const rp_coverage *coverage, rp_report *report);

#endif

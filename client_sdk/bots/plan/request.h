// The command line of `riposte-bots run`, and the plan as that changes it.
#ifndef RP_BOTS_PLAN_REQUEST_H
#define RP_BOTS_PLAN_REQUEST_H

#include "plan.h"

typedef struct {
    rp_load_plan plan;
    const char *json_path; // or NULL
    const char *html_path; // or NULL
    double start;          // in seconds since 1970; 0 for now
    bool finds_capacity;
    bool only_checks;
} rp_load_plan_request;

// Ends the program after --help or a mistake in the arguments. False after printing what is wrong
// with the plan. Either way that must be released.
bool rp_load_plan_request_read(int count, char **arguments, rp_load_plan_request *request);

// The most that there may be at once, over all shards.
uint32_t rp_load_plan_request_players(const rp_load_plan_request *request);

#endif

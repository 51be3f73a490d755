// The flags of `riposte-bots HOST:PORT`, as a plan: all join, all stay, and none is replaced.
#ifndef RP_BOTS_OPTIONS_H
#define RP_BOTS_OPTIONS_H

#include "plan/plan.h"

typedef struct {
    rp_load_plan plan;
    const char *json_path; // or NULL
} rp_bots_options;

// Ends the program after --help, --version or a mistake. The options point into the arguments.
void rp_bots_options_read(int count, char **arguments, rp_bots_options *options);

#endif

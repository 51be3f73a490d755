// A command whose first word chooses among several.
#ifndef RP_CLI_SUBCOMMANDS_H
#define RP_CLI_SUBCOMMANDS_H

#include "command/arguments.h"

typedef struct {
    const char *name;
    const char *summary;
    int (*run)(rp_arguments arguments); // with the words after its name
} rp_subcommand;

// The table ends with one that has no name. Returns the status to exit with.
int rp_run_subcommand(const char *command, const char *about, const rp_subcommand *table,
                      rp_arguments arguments);

#endif

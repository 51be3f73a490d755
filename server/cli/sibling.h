// Commands that are programs of their own, so that the server never loads their libraries.
#ifndef RP_CLI_SIBLING_H
#define RP_CLI_SIBLING_H

#include "cli/arguments.h"

// Where this program really is, whatever link it was started through. NULL if that is unknown.
const char *rp_program_folder(rp_arena *arena);

// Becomes the program "riposte-COMMAND" of that folder. Returns only if it cannot, with the
// status to exit with.
int rp_run_sibling(const char *command, rp_arguments arguments);

#endif

// Commands that are programs of their own, so that the server never loads their libraries.
#ifndef RP_COMMAND_SIBLING_H
#define RP_COMMAND_SIBLING_H

#include "command/arguments.h"

#define RP_SIBLING_REMEDY "install the package riposte-tools, or build with RIPOSTE_TOOLS"

// Where this program really is, whatever link it was started through. NULL if that is unknown.
const char *rp_program_folder(rp_arena *arena);

// Becomes the program "riposte-COMMAND" of that folder. Returns only if it cannot, with the
// status to exit with.
int rp_run_sibling(const char *command, rp_arguments arguments);

#endif

// `riposte-bots run`.
#ifndef RP_BOTS_PLAN_COMMAND_H
#define RP_BOTS_PLAN_COMMAND_H

// The first argument is the command's name. Returns the exit status.
int rp_run_command(int count, char **arguments);

#endif

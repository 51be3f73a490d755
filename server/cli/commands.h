// The subcommands of `riposte`. Each takes the words after its name, and returns the exit status.
#ifndef RP_CLI_COMMANDS_H
#define RP_CLI_COMMANDS_H

#include "command/arguments.h"

int rp_run_serve(rp_arguments arguments);
int rp_run_token(rp_arguments arguments);
int rp_run_db(rp_arguments arguments);
int rp_run_new(rp_arguments arguments);
int rp_run_bench(rp_arguments arguments);
int rp_run_check(rp_arguments arguments);
int rp_run_explain(rp_arguments arguments);
int rp_run_test(rp_arguments arguments);
int rp_run_sweep(rp_arguments arguments);
int rp_run_simulate(rp_arguments arguments);
int rp_run_duel(rp_arguments arguments);
int rp_run_replay(rp_arguments arguments);
int rp_run_replay_serve(rp_arguments arguments);
int rp_run_anim(rp_arguments arguments);
int rp_run_fracture(rp_arguments arguments);
int rp_run_cutscene(rp_arguments arguments);
int rp_run_assets(rp_arguments arguments);

#endif

// The subcommands of `riposte cutscene`, and what they share.
#ifndef RP_CLI_CUTSCENE_H
#define RP_CLI_CUTSCENE_H

#include "command/arguments.h"
#include "cutscene/transaction.h"

int rp_run_cutscene_build(rp_arguments arguments);
int rp_run_cutscene_create(rp_arguments arguments);
int rp_run_cutscene_show(rp_arguments arguments);
int rp_run_cutscene_add_cut(rp_arguments arguments);
int rp_run_cutscene_move_cut(rp_arguments arguments);
int rp_run_cutscene_remove_cut(rp_arguments arguments);
int rp_run_cutscene_add_role(rp_arguments arguments);
int rp_run_cutscene_remove_role(rp_arguments arguments);
int rp_run_cutscene_place(rp_arguments arguments);
int rp_run_cutscene_set_length(rp_arguments arguments);
int rp_run_cutscene_lock(rp_arguments arguments);
int rp_run_cutscene_unlock(rp_arguments arguments);
int rp_run_cutscene_rename(rp_arguments arguments);
int rp_run_cutscene_set_animation(rp_arguments arguments);
int rp_run_cutscene_reimport(rp_arguments arguments);

rp_flag rp_dry_run_flag(bool *is_dry_run);

// Commits, or prints what that would change; prints the findings; closes the transaction and
// releases its report. Returns the status to exit with.
int rp_finish_transaction(rp_transaction *transaction, bool is_dry_run);

#endif

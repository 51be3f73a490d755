#include "cli/cutscene.h"

#include "cli/commands.h"
#include "cli/subcommands.h"
#include "command/output.h"

static const rp_subcommand subcommands[] = {
    {"build", "Make or update it from its lists and motions", rp_run_cutscene_build},
    {"create", "Make a new one, with lists to fill in", rp_run_cutscene_create},
    {"show", "List its cuts, their lengths and its roles", rp_run_cutscene_show},
    {"add-cut", "Add a cut, and move what follows", rp_run_cutscene_add_cut},
    {"move-cut", "Put a cut before or after another", rp_run_cutscene_move_cut},
    {"remove-cut", "Take a cut out, and move what follows", rp_run_cutscene_remove_cut},
    {"add-role", "Add a character or a prop", rp_run_cutscene_add_role},
    {"remove-role", "Take a character or a prop out of every cut", rp_run_cutscene_remove_role},
    {"place", "Put a role or the camera at a place in a cut", rp_run_cutscene_place},
    {"set-length", "Set a cut's length, and move what follows", rp_run_cutscene_set_length},
    {"lock", "Lock the lengths of cuts", rp_run_cutscene_lock},
    {"unlock", "Let cuts take the lengths of new cameras", rp_run_cutscene_unlock},
    {"rename", "Rename a cut everywhere", rp_run_cutscene_rename},
    {"set-animation", "Have a role play an animation in a cut", rp_run_cutscene_set_animation},
    {"reimport", "Take in one motion or camera again", rp_run_cutscene_reimport},
    {0},
};

rp_flag rp_dry_run_flag(bool *is_dry_run) {
    return (rp_flag){"--dry-run", .help = "Show what would change, and change nothing",
                     .is_given = is_dry_run};
}

int rp_finish_transaction(rp_transaction *transaction, bool is_dry_run) {
    rp_report *report = transaction->report;
    bool is_done = is_dry_run ? report->error_count == 0 : rp_transaction_commit(transaction);
    rp_print_findings(stderr, report);
    if (is_done) {
        uint32_t count = rp_transaction_print(transaction, stdout, is_dry_run);
        rp_print_line(stdout, "%s: %u file%s %s", transaction->folder, count, count == 1 ? "" : "s",
                      is_dry_run ? "would change" : "changed");
    } else {
        fprintf(stderr, "%u error%s; nothing was changed\n", report->error_count,
                report->error_count == 1 ? "" : "s");
    }
    rp_transaction_close(transaction);
    rp_report_release(report);
    return is_done ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

int rp_run_cutscene(rp_arguments arguments) {
    return rp_run_subcommand("cutscene", "Builds a cutscene from lists and motions, and edits it.",
                             subcommands, arguments);
}

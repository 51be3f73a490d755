#include "character/game.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "disk/reader.h"

int rp_run_check(rp_arguments arguments) {
    const rp_usage usage = {.command = "check",
                            .operands = "GAME",
                            .about = "Reports every error in the game folder GAME.",
                            .fewest_operands = 1,
                            .most_operands = 1};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    rp_files files = {0};
    rp_report report = {0};
    if (rp_disk_read_game(&files, arguments.words[0], &report)) {
        rp_game_destroy(rp_game_load(&files, &report));
    }
    rp_print_findings(stdout, &report);
    int status = report.error_count > 0 ? RP_EXIT_FAILURE : RP_EXIT_SUCCESS;
    rp_report_release(&report);
    rp_files_release(&files);
    return status;
}

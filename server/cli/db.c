#include "cli/commands.h"
#include "command/output.h"
#include "store/upkeep.h"

#include <stdlib.h>
#include <string.h>

static int tell(const rp_upkeep_report *report) {
    if (!report->is_done) {
        rp_complain("%s", report->text);
        return RP_EXIT_FAILURE;
    }
    rp_print_line(stdout, "%s", report->text);
    return RP_EXIT_SUCCESS;
}

int rp_run_db(rp_arguments arguments) {
    const char *folder = getenv("RIPOSTE_DATA");
    folder = folder != NULL && folder[0] != '\0' ? folder : "riposte-data";
    const rp_flag flags[] = {
        {"--data", "DIR", "The server's data folder (RIPOSTE_DATA, or riposte-data)",
         .text = &folder},
        {0},
    };
    const rp_usage usage = {
        .command = "db",
        .operands = "check | backup FILE",
        .about = "Checks a server's database, or checks it and copies it to a new FILE.\nThe "
                 "server may be running.",
        .fewest_operands = 1,
        .most_operands = 2,
        .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    rp_upkeep_report report;
    if (strcmp(arguments.words[0], "check") == 0 && arguments.count == 1) {
        report = rp_upkeep_check(folder);
    } else if (strcmp(arguments.words[0], "backup") == 0 && arguments.count == 2) {
        report = rp_upkeep_back_up(folder, arguments.words[1]);
    } else {
        return rp_usage_error("db", "expected \"check\" or \"backup FILE\"");
    }
    return tell(&report);
}

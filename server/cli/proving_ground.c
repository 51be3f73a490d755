#include "cli/proving_ground.h"

#include "command/output.h"

enum { LONGEST_ROUND_TRIP_MS = 500 };

rp_flag rp_round_trip_flag(const char *help, uint32_t *milliseconds) {
    return (rp_flag){.name = "--rtt",
                     .value_name = "MS",
                     .help = help,
                     .whole = milliseconds,
                     .maximum = LONGEST_ROUND_TRIP_MS};
}

bool rp_proving_ground_open(rp_proving_ground *ground, rp_arguments *arguments, rp_usage usage) {
    usage.fewest_operands = 1;
    usage.most_operands = UINT32_MAX;
    if (!rp_arguments_parse_with_modules(arguments, &usage, &ground->libraries, &ground->modules)) {
        return false;
    }
    rp_files level = {0};
    ground->add_level(&level);
    ground->opened = rp_open_game_with(arguments->words[0], &ground->modules, level);
    if (ground->opened.game == NULL) {
        rp_print_findings(stdout, &ground->opened.report);
        rp_close_game(&ground->opened);
        arguments->status = RP_EXIT_FAILURE;
        return false;
    }
    return true;
}

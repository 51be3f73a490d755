#include "sweep/sweep.h"

#include "cli/commands.h"
#include "cli/libraries.h"
#include "cli/opened_game.h"
#include "cli/output.h"
#include "sweep/yard.h"

// NULL after complaining of a name.
static const bool *choose_abilities(const rp_rules *rules, rp_arguments names, rp_arena *arena) {
    bool *wanted = RP_ARENA_NEW(arena, bool, rules->ability_count + 1);
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        wanted[id] = names.count == 1;
    }
    for (uint32_t index = 1; index < names.count; index++) {
        uint32_t id = rp_find_or_complain(&rules->ability_names, names.words[index], "ability");
        if (id == RP_NO_NAME) {
            return NULL;
        }
        wanted[id] = true;
    }
    return wanted;
}

static bool sweep(const rp_sweep_options *options) {
    rp_report report = {0};
    rp_sweep_totals totals = rp_sweep(options, &report);
    rp_print_findings(stdout, &report);
    printf("%u passed, %u failed; %u cancels, and %u passed over the link\n",
           totals.abilities - totals.failed, totals.failed, totals.cancels, totals.linked);
    rp_report_release(&report);
    return totals.failed == 0;
}

int rp_run_sweep(rp_arguments arguments) {
    bool prints_routes = false;
    const char *libraries = NULL;
    bool is_quick = false;
    uint32_t round_trip_ms = 150;
    const rp_flag flags[] = {
        {.name = "--routes",
         .help = "Print how each ability is started",
         .is_given = &prints_routes},
        {.name = "--quick",
         .help = "Cancel only where a step, a tag or an effect has just changed",
         .is_given = &is_quick},
        {.name = "--rtt",
         .value_name = "MS",
         .help = "The link's round trip; default 150",
         .whole = &round_trip_ms,
         .maximum = 500},
        rp_module_flag(&libraries),
        {0},
    };
    const rp_usage usage = {.command = "sweep",
                            .operands = "GAME [ABILITY...]",
                            .about = "Starts each ability of the game folder GAME, and looks for "
                                     "corrections and for what it leaves behind.",
                            .fewest_operands = 1,
                            .most_operands = UINT32_MAX,
                            .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    rp_modules modules = {0};
    if (!rp_load_libraries(&modules, libraries)) {
        return RP_EXIT_FAILURE;
    }
    rp_files yard = {0};
    rp_yard_add_file(&yard);
    rp_opened_game opened = rp_open_game_with(arguments.words[0], &modules, yard);
    rp_sweep_options options = {.files = &opened.files,
                                .game = opened.game,
                                .round_trip_seconds = round_trip_ms / 1000.0,
                                .is_quick = is_quick,
                                .routes = prints_routes ? stdout : NULL};
    if (opened.game == NULL) {
        rp_print_findings(stdout, &opened.report);
    } else {
        options.wanted = choose_abilities(&opened.game->rules, arguments, &opened.files.arena);
    }
    bool has_passed = options.wanted != NULL && sweep(&options);
    rp_close_game(&opened);
    return has_passed ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

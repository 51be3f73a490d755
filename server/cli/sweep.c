#include "sweep/sweep.h"

#include "cli/commands.h"
#include "cli/proving_ground.h"
#include "command/output.h"
#include "sweep/match.h"
#include "sweep/yard.h"

enum { MAX_BOTS = 128, MAX_MATCH_SECONDS = 3600 };

// By id: those that the operands after the game name, or else all. NULL after complaining of one.
static const bool *choose(const rp_names *known, const char *noun, rp_arguments names,
                          rp_arena *arena) {
    bool *wanted = RP_ARENA_NEW(arena, bool, known->list.count + 1);
    for (uint32_t id = 0; id < known->list.count; id++) {
        wanted[id] = names.count == 1;
    }
    for (uint32_t index = 1; index < names.count; index++) {
        uint32_t id = rp_find_or_complain(known, names.words[index], noun);
        if (id == RP_NO_NAME) {
            return NULL;
        }
        wanted[id] = true;
    }
    return wanted;
}

static void print_excuses(const rp_excuse_count *count, const char *what) {
    printf("%5u %s\n", count->abilities, what);
    for (rp_disturbance cause = 0; cause < RP_DISTURBANCE_KINDS; cause++) {
        if (count->by_cause[cause] > 0) {
            printf("%11u for %s\n", count->by_cause[cause], rp_disturbance_name(cause));
        }
    }
}

static void print_link_totals(const rp_sweep_totals *totals) {
    printf("Over the link:\n");
    printf("%5u ran with no correction\n", totals->clean);
    printf("%5u ran with none once the server had started them\n", totals->clean_once_started);
    print_excuses(&totals->in_plainest_run, "needed an excuse even in their plainest run");
    print_excuses(&totals->in_other_runs, "of all these had one in another run");
}

static void print_share(const char *what, uint32_t corrections, double metres, uint64_t ticks) {
    printf("%-28s %11u %9.2f%% %8.1f cm\n", what, corrections, 100.0 * corrections / (double)ticks,
           100 * metres / rp_max_u32(corrections, 1));
}

static void print_census(const rp_correction_census *census) {
    uint32_t corrections = 0;
    double metres = 0;
    printf("%-28s %11s %10s %11s\n", "Cause", "Corrections", "Of ticks", "Mean error");
    for (rp_disturbance cause = 0; cause < RP_DISTURBANCE_KINDS; cause++) {
        if (census->corrections[cause] > 0 || cause == RP_UNDISTURBED) {
            print_share(rp_disturbance_name(cause), census->corrections[cause],
                        census->metres[cause], census->ticks);
        }
        corrections += census->corrections[cause];
        metres += census->metres[cause];
    }
    print_share("all", corrections, metres, census->ticks);
}

static bool are_playable(const rp_game *game, const bool *wanted) {
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (wanted[pawn] && !game->pawns[pawn].is_playable) {
            rp_complain("the pawn \"%s\" is not playable", game->pawns[pawn].name);
            return false;
        }
    }
    return true;
}

// Returns whether the bots got to play.
static bool hold_match(rp_opened_game *opened, rp_arguments names, rp_bot_match terms) {
    const rp_game *game = opened->game;
    terms.wanted = choose(&game->pawn_names, "pawn", names, &opened->files.arena);
    if (terms.wanted == NULL || (names.count > 1 && !are_playable(game, terms.wanted))) {
        return false;
    }
    rp_repertoire repertoire = {.files = &opened->files, .game = opened->game};
    rp_correction_census census = rp_bot_match_play(&repertoire, terms);
    rp_repertoire_release(&repertoire);
    if (census.ticks == 0) {
        rp_complain("no bot had begun to play after %u s; give them more --seconds", terms.seconds);
        return false;
    }
    print_census(&census);
    return true;
}

static bool sweep(rp_opened_game *opened, rp_arguments names, rp_sweep_options options) {
    options.files = &opened->files;
    options.game = opened->game;
    options.wanted =
        choose(&opened->game->rules.ability_names, "ability", names, &opened->files.arena);
    if (options.wanted == NULL) {
        return false;
    }
    rp_report report = {0};
    rp_sweep_totals totals = rp_sweep(&options, &report);
    rp_print_findings(stdout, &report);
    print_link_totals(&totals);
    printf("%u passed, %u failed; %u cancels, and %u passed over the link\n",
           totals.abilities - totals.failed, totals.failed, totals.cancels, totals.linked);
    rp_report_release(&report);
    return totals.failed == 0;
}

int rp_run_sweep(rp_arguments arguments) {
    bool prints_routes = false;
    bool prints_excuses = false;
    rp_bot_match match = {.seconds = 15};
    rp_proving_ground ground = {.add_level = rp_yard_add_file};
    bool is_quick = false;
    uint32_t round_trip_ms = 150;
    const rp_flag flags[] = {
        {.name = "--routes",
         .help = "Print how each ability is started",
         .is_given = &prints_routes},
        {.name = "--excuses",
         .help = "Print what each ability's corrections were excused for",
         .is_given = &prints_excuses},
        {.name = "--quick",
         .help = "Cancel only where a step, a tag or an effect has just changed",
         .is_given = &is_quick},
        rp_round_trip_flag("The link's round trip; default 150", &round_trip_ms),
        {.name = "--match",
         .value_name = "BOTS",
         .help = "Instead, count corrections by cause in a match; the names are then pawns",
         .whole = &match.bots,
         .minimum = 1,
         .maximum = MAX_BOTS},
        {.name = "--seconds",
         .value_name = "N",
         .help = "How long that match is played; default 15",
         .whole = &match.seconds,
         .minimum = 1,
         .maximum = MAX_MATCH_SECONDS},
        rp_module_flag(&ground.libraries),
        {0},
    };
    const rp_usage usage = {.command = "sweep",
                            .operands = "GAME [ABILITY...]",
                            .about = "Starts each ability of the game folder GAME, and looks for "
                                     "corrections and for what it leaves behind.",
                            .flags = flags};
    if (!rp_proving_ground_open(&ground, &arguments, usage)) {
        return arguments.status;
    }
    rp_opened_game *opened = &ground.opened;
    rp_sweep_options options = {.round_trip_seconds = round_trip_ms / 1000.0,
                                .is_quick = is_quick,
                                .routes = prints_routes ? stdout : NULL,
                                .excuses = prints_excuses ? stdout : NULL};
    match.round_trip_seconds = options.round_trip_seconds;
    bool has_passed =
        match.bots > 0 ? hold_match(opened, arguments, match) : sweep(opened, arguments, options);
    rp_close_game(opened);
    return has_passed ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

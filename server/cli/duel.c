#include "duel/duel.h"

#include "cli/commands.h"
#include "cli/proving_ground.h"
#include "command/output.h"

enum { LEAST_FAIR_PERCENT = 25, MOST_FAIR_PERCENT = 75 };

static bool can_duel(const rp_pawn *pawn) {
    return pawn->is_solid && pawn->health != RP_NONE;
}

static bool add_named_pawn(const rp_game *game, const char *name, uint16_t *items,
                           uint32_t *count) {
    uint32_t pawn = rp_find_or_complain(&game->pawn_names, name, "pawn");
    if (pawn == RP_NO_NAME) {
        return false;
    }
    if (!can_duel(&game->pawns[pawn]) || rp_ids_have((rp_ids){items, *count}, (uint16_t)pawn)) {
        rp_complain("the pawn \"%s\" %s", name,
                    can_duel(&game->pawns[pawn])
                        ? "is named twice"
                        : "cannot lose: it is not solid, or has no health");
        return false;
    }
    items[(*count)++] = (uint16_t)pawn;
    return true;
}

// None after a complaint.
static rp_ids choose_pawns(const rp_game *game, rp_arguments names, rp_arena *arena) {
    uint16_t *items = RP_ARENA_NEW(arena, uint16_t, game->pawn_names.list.count);
    uint32_t count = 0;
    for (uint32_t pawn = 0; names.count == 1 && pawn < game->pawn_names.list.count; pawn++) {
        if (game->pawns[pawn].is_playable && can_duel(&game->pawns[pawn])) {
            items[count++] = (uint16_t)pawn;
        }
    }
    for (uint32_t index = 1; index < names.count; index++) {
        if (!add_named_pawn(game, names.words[index], items, &count)) {
            return (rp_ids){0};
        }
    }
    if (count < 2) {
        rp_complain("duels take at least two pawns that are solid and have health");
        return (rp_ids){0};
    }
    return (rp_ids){items, count};
}

static void print_json(const rp_duel_results *results) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "duels", results->duels);
    cJSON_AddNumberToObject(root, "on_points", results->on_points);
    cJSON_AddNumberToObject(root, "draws", results->draws);
    cJSON_AddNumberToObject(root, "mean_seconds", results->seconds / results->duels);
    cJSON_AddItemToObject(root, "heroes", rp_standings_json(&results->standings));
    char *text = cJSON_Print(root);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(root);
}

static void print_text(const rp_duel_results *results) {
    rp_standings_print(&results->standings, stdout);
    printf("%u duels of %.1f s on average; %u won on points, %u drawn\n", results->duels,
           results->seconds / results->duels, results->on_points, results->draws);
}

static bool are_all_fair(const rp_duel_options *options, const rp_standings *standings) {
    bool is_fair = true;
    fflush(stdout);
    for (uint32_t index = 0; index < options->pawns.count; index++) {
        const char *name = options->game->pawns[options->pawns.items[index]].name;
        double percent = 100 * rp_standings_share(standings, name);
        if (percent < LEAST_FAIR_PERCENT || percent > MOST_FAIR_PERCENT) {
            rp_complain("\"%s\" wins %.0f%% of its duels, which is not from %d%% to %d%%", name,
                        percent, LEAST_FAIR_PERCENT, MOST_FAIR_PERCENT);
            is_fair = false;
        }
    }
    return is_fair;
}

static bool hold_duels(const rp_duel_options *options, bool is_json, bool is_strict) {
    rp_duel_results results = rp_duel_all_pairs(options);
    (is_json ? print_json : print_text)(&results);
    bool has_passed = !is_strict || are_all_fair(options, &results.standings);
    rp_standings_release(&results.standings);
    return has_passed;
}

int rp_run_duel(rp_arguments arguments) {
    rp_duel_options options = {.rounds = 10, .seed = 1};
    rp_proving_ground ground = {.add_level = rp_duel_add_ring};
    uint32_t round_trip_ms = 50;
    bool is_json = false;
    bool is_strict = false;
    const rp_flag flags[] = {
        {.name = "--rounds",
         .value_name = "N",
         .help = "How often each pair meets; default 10",
         .whole = &options.rounds,
         .minimum = 1,
         .maximum = 10000},
        {.name = "--seed",
         .value_name = "N",
         .help = "Chooses other duels; default 1",
         .whole = &options.seed,
         .maximum = UINT32_MAX},
        rp_round_trip_flag("Each bot's round trip; default 50", &round_trip_ms),
        {.name = "--json", .help = "Print the results as JSON", .is_given = &is_json},
        {.name = "--strict",
         .help = "Fail if a pawn wins under 25% or over 75% of its duels",
         .is_given = &is_strict},
        rp_module_flag(&ground.libraries),
        {0},
    };
    const rp_usage usage = {.command = "duel",
                            .operands = "GAME [PAWN...]",
                            .about = "Has bots fight as every pair of these pawns, or of the "
                                     "playable ones, in virtual time.",
                            .flags = flags};
    if (!rp_proving_ground_open(&ground, &arguments, usage)) {
        return arguments.status;
    }
    rp_opened_game *opened = &ground.opened;
    options.files = &opened->files;
    options.game = opened->game;
    options.round_trip_seconds = round_trip_ms / 1000.0;
    options.pawns = choose_pawns(opened->game, arguments, &opened->files.arena);
    bool has_passed = options.pawns.count > 0 && hold_duels(&options, is_json, is_strict);
    rp_close_game(opened);
    return has_passed ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

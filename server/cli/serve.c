#include "cli/commands.h"
#include "cli/opened_game.h"
#include "cli/output.h"
#include "host/host.h"

#include <stdlib.h>
#include <uv.h>

// In place of those of game.json. Either may be NULL.
typedef struct {
    const char *level;
    const char *pawn;
} match_choices;

static bool choose_level(rp_game *game, const char *name) {
    uint32_t level = rp_find_or_complain(&game->level_names, name, "level");
    if (level == RP_NO_NAME) {
        return false;
    }
    game->match.level = (uint16_t)level;
    return true;
}

static bool choose_pawn(rp_game *game, const char *name) {
    uint32_t pawn = rp_find_or_complain(&game->pawn_names, name, "pawn");
    if (pawn == RP_NO_NAME) {
        return false;
    }
    if (!game->pawns[pawn].is_playable) {
        rp_complain("the pawn \"%s\" is not playable", name);
        return false;
    }
    game->match.pawn = (uint16_t)pawn;
    if (game->match.level != RP_NONE) {
        game->level_matches[game->match.level].pawn = (uint16_t)pawn;
    }
    return true;
}

static bool choose(rp_game *game, match_choices choices) {
    return (choices.level == NULL || choose_level(game, choices.level)) &&
           (choices.pawn == NULL || choose_pawn(game, choices.pawn));
}

static int serve(const char *folder, match_choices choices, rp_host_options options) {
    rp_opened_game opened = rp_open_game(folder);
    rp_print_findings(stderr, &opened.report);
    int status = RP_EXIT_FAILURE;
    if (opened.game != NULL && choose(opened.game, choices)) {
        rp_bundle bundle = rp_files_pack(&opened.files);
        rp_files_release(&opened.files);
        options.game = opened.game;
        options.bundle = &bundle;
        status = rp_host_run(&options);
        free(bundle.bytes);
    }
    rp_close_game(&opened);
    return status;
}

int rp_run_serve(rp_arguments arguments) {
    rp_host_options options = {.listen = "127.0.0.1:7777",
                               .data_folder = "riposte-data",
                               .max_players = 64,
                               .seed = (uint32_t)uv_hrtime()};
    match_choices choices = {0};
    const rp_flag flags[] = {
        {"--listen", "HOST:PORT", "Where to listen (127.0.0.1:7777)", .text = &options.listen},
        {"--data", "DIR", "Where to keep results (riposte-data)", .text = &options.data_folder},
        {"--level", "NAME", "The level to play (the game's)", .text = &choices.level},
        {"--pawn", "NAME", "The pawn of a player who has chosen none (the game's)",
         .text = &choices.pawn},
        {"--tick-rate", "N", "Ticks a second, 20 to 128 (the game's)", .whole = &options.tick_rate,
         .minimum = RP_MIN_TICK_RATE, .maximum = RP_MAX_TICK_RATE},
        {"--max-players", "N", "The most players, 1 to 1024 (64)", .whole = &options.max_players,
         .minimum = 1, .maximum = RP_MAX_PLAYERS},
        {"--seed", "N", "The seed of chance (another each time)", .whole = &options.seed,
         .maximum = UINT32_MAX},
        {"--matches", "N", "Stop after N finished matches (0: never)",
         .whole = &options.match_limit, .maximum = UINT32_MAX},
        {0},
    };
    const rp_usage usage = {.command = "serve",
                            .operands = "[GAME]",
                            .about = "Hosts matches of the game in the folder GAME, or of the "
                                     "sample game, until interrupted.",
                            .most_operands = 1,
                            .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    return serve(arguments.count > 0 ? arguments.words[0] : NULL, choices, options);
}

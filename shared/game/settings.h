// Reads game.json into a game whose assets are compiled.
#ifndef RP_GAME_SETTINGS_H
#define RP_GAME_SETTINGS_H

#include "character/game.h"

// `settings` may be NULL, for the defaults.
void rp_settings_declare_teams(rp_report *report, rp_game *game, const rp_value *settings);
void rp_settings_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings);

// What the settings, a level's entry in them and a mode can all say of a match.
#define RP_MATCH_KEYS                                                                           \
    "pawn", "seconds", "score_limit", "respawn_seconds", "intermission_seconds", "min_players", \
        "needs_ready", "countdown_seconds", "warm_up_seconds", "join_in_progress", "slow_motion"

// Leaves what is not given.
void rp_settings_amend_match(rp_report *report, const rp_game *game, rp_match_rules *match,
                             const rp_value *value);

#endif

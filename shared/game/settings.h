// Reads game.json into a game whose assets are compiled.
#ifndef RP_GAME_SETTINGS_H
#define RP_GAME_SETTINGS_H

#include "character/game.h"

// `settings` may be NULL, for the defaults.
void rp_settings_declare_teams(rp_report *report, rp_game *game, const rp_value *settings);
void rp_settings_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings);

#endif

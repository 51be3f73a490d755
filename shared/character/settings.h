// Reads game.json into a game whose assets are compiled.
#ifndef RP_CHARACTER_SETTINGS_H
#define RP_CHARACTER_SETTINGS_H

#include "character/game.h"

// `settings` may be NULL, for the defaults.
void rp_settings_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings);

#endif

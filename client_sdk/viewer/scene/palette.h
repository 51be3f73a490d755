// Colours for things that the viewer knows only by name or number.
#ifndef RP_VIEWER_SCENE_PALETTE_H
#define RP_VIEWER_SCENE_PALETTE_H

#include "scene/space.h"

// Letter case does not matter, as in the game's files.
uint32_t rp_palette_hash(const char *name);
rp_colour rp_palette_named(const char *name);

// By team if there is one, else by player.
rp_colour rp_palette_side(const rp_client *client, rp_id team, rp_player_id player);

#endif

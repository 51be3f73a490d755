// What players earn from match to match, and the loadouts that it opens to them.
#ifndef RP_GAME_PROGRESSION_H
#define RP_GAME_PROGRESSION_H

#include "character/game.h"

// What a player's body gets at its spawn, on top of what its pawn has.
typedef struct {
    const char *name;
    uint32_t level;    // that a player needs
    rp_ids pawns;      // to which it applies; none: all
    uint16_t weapon;   // or RP_NONE
    rp_pawn equipment; // only its attributes, tags, abilities and effects
} rp_player_loadout;

typedef struct rp_progression {
    uint32_t points_per_score;
    uint32_t points_per_minute;
    uint32_t points_per_match;
    uint32_t points_per_win;
    uint32_t *thresholds; // the points that each level from 2 on takes, rising
    uint32_t threshold_count;
    rp_player_loadout *loadouts; // numbered as their names are
    rp_names loadout_names;
} rp_progression;

extern const rp_shape *const rp_progression_shapes[]; // ends with NULL

// Leaves the game's `progression` NULL if the settings have neither it nor loadouts.
void rp_progression_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings);

// From 1.
uint32_t rp_level_of_points(const rp_game *game, uint32_t points);

// NULL if the game has none of that name.
const rp_player_loadout *rp_player_loadout_find(const rp_game *game, const char *name);

// The same, and NULL too if so many points do not reach its level.
const rp_player_loadout *rp_player_loadout_open(const rp_game *game, const char *name,
                                                uint32_t points);

bool rp_player_loadout_fits(const rp_player_loadout *loadout, uint16_t pawn);

// For a new actor that has been equipped as its pawn.
void rp_player_loadout_apply(const rp_player_loadout *loadout, rp_stage *stage, rp_actor *actor);

#endif

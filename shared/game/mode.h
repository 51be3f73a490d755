// The ways to play a game, from the modes/ folder.
#ifndef RP_GAME_MODE_H
#define RP_GAME_MODE_H

#include "game/mode_progress.h"
#include "pilots/mind_population.h"

enum {
    RP_MAX_MODES = 64,
    RP_MAX_DIFFICULTIES = 16,
    RP_MAX_WAVES = 256,
    RP_MAX_COHORTS = 16, // of a wave, and of a mode's population
    RP_MAX_MODE_BODIES = 4096,
};

// A level's points of one name.
typedef struct {
    const char *name;
    const rp_spawn_point *points;
    uint32_t count;
} rp_named_place;

typedef struct {
    const rp_named_place *items;
    uint32_t count;
} rp_named_places;

// Bodies of one kind that a mode brings.
typedef struct rp_cohort {
    rp_breed breed;
    uint32_t mode;
    uint32_t wave; // from 1; 0 in the mode's population
    uint32_t number;
    uint32_t count;
    float per_player;
    bool scales;
    const char *place; // NULL: the level's spawn points
    bool respawns;
    float respawn_seconds;
} rp_cohort;

typedef struct {
    const char *objective; // or NULL
    float delay_seconds;
    const rp_cohort *cohorts;
    uint32_t cohort_count;
} rp_wave;

// What a mode says for all its difficulties, or for one.
typedef struct {
    const char *name; // "" in a mode without any
    uint32_t lives;   // 0: no end of them
    uint32_t spare_lives;
    float count_factor;
    rp_ids player_effects;
    rp_ids enemy_effects;
} rp_mode_difficulty;

typedef struct {
    uint16_t subject; // a pawn or a tag
    int32_t points;
} rp_bounty;

typedef struct {
    const rp_bounty *items;
    uint32_t count;
} rp_bounties;

typedef struct {
    int32_t player_kill;
    int32_t ally_kill;
    int32_t assist;
    rp_bounties pawns;
    rp_bounties events;
} rp_scoring;

typedef struct rp_mode {
    const char *name;
    const char *title;
    const char *objective;
    rp_match_rules *matches; // by level, and then one for no level; see rp_mode_match
    rp_ids levels;           // none: all
    rp_ids pawns;            // none: the playable ones
    uint32_t teams;          // that players join: a bit for each, by its number
    uint32_t enemy_team;     // or 0
    rp_scoring scoring;
    rp_fortune on_time;
    rp_ids protected_pawns;
    uint32_t loss_limit; // 0: none

    rp_wave population;
    rp_wave *waves;
    uint32_t wave_count;
    uint32_t max_bodies; // 0 in a mode that brings none

    const rp_mode_difficulty *difficulties; // at least one
    uint32_t difficulty_count;
    const rp_mode_difficulty *usual_difficulty;

    const struct rp_module_use *module; // or NULL
} rp_mode;

typedef struct rp_modes {
    rp_mode *items; // numbered as their names are
    rp_assets assets;
    rp_names names;
    const rp_mode *usual;    // or NULL
    rp_named_places *places; // by level
} rp_modes;

// mode_load.c

extern const rp_shape *const rp_mode_shapes[]; // ends with NULL

// Leaves the game's `modes` NULL if it has none.
void rp_modes_compile(rp_compiler *compiler, rp_game *game, const rp_value *settings);

// Adds what only the server runs: scoring, places, and the bodies that modes bring.
void rp_modes_link(rp_compiler *compiler, const rp_game *game);

// mode_waves.c

extern const rp_shape rp_wave_shape;
extern const rp_shape rp_cohort_shape;
extern const rp_shape rp_standing_cohort_shape;
extern const rp_shape rp_place_shape;

rp_named_places rp_places_compile(rp_compiler *compiler, const rp_value *places);

// The first leaves the waves without cohorts, and the second gives them theirs.
void rp_mode_compile_waves(rp_compiler *compiler, rp_mode *mode, const rp_value *value);
void rp_mode_compile_bodies(rp_compiler *compiler, rp_mode *mode, const rp_value *value);

// mode.c. Each `mode` may be NULL, for a game that is played without one.

// NULL if the game has none of that name.
const rp_mode *rp_mode_find(const rp_game *game, const char *name);

// For NULL, or a name that the game lacks, the game's usual one; which may be NULL.
const rp_mode *rp_mode_or_usual(const rp_game *game, const char *name);

// Likewise. NULL only without a mode.
const rp_mode_difficulty *rp_difficulty_or_usual(const rp_mode *mode, const char *name);

// The level of that name if the mode allows it, or else its usual one; which may be RP_NONE.
uint16_t rp_mode_level(const rp_game *game, const rp_mode *mode, const char *name);

// The same for the pawn of a player who has chosen none.
uint16_t rp_mode_pawn(const rp_game *game, const rp_mode *mode, uint16_t level, const char *name);

const rp_match_rules *rp_mode_match(const rp_game *game, const rp_mode *mode, uint16_t level);
bool rp_mode_has_its_module(const rp_mode *mode); // or needs none
bool rp_mode_allows_level(const rp_mode *mode, uint32_t level);
bool rp_mode_allows_pawn(const rp_game *game, const rp_mode *mode, uint32_t pawn);

// That players join: a bit for each, by its number.
uint32_t rp_mode_teams(const rp_game *game, const rp_mode *mode);

// Wave 0 is the mode's population.
const rp_wave *rp_mode_wave(const rp_mode *mode, uint32_t wave);

// NULL if the level, which may be RP_NONE, has none of that name.
const rp_named_place *rp_place_find(const rp_game *game, uint16_t level, const char *name);

// The one in another edition that has its mode, its place in the file and its pawn; or NULL.
const rp_cohort *rp_cohort_in(const rp_game *from, const rp_game *to, const rp_cohort *cohort);

// Names, each of which may be NULL.
typedef struct {
    const char *mode;
    const char *difficulty;
    const char *level;
    const char *pawn;
} rp_mode_wish;

// Whether the game can be played so. If not, it writes the member at fault, a colon and why.
bool rp_mode_wish_check(const rp_game *game, const rp_mode_wish *wish, char *error, size_t size);

#endif

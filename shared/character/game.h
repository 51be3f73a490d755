// A game's files, compiled. A game never changes, so any number of sessions or clients share one.
#ifndef RP_CHARACTER_GAME_H
#define RP_CHARACTER_GAME_H

#include "character/pawn.h"

enum { RP_GAME_FORMAT = 1 };

#define RP_GAME_FILE "game.json"

typedef enum { RP_SLOWS_BUBBLE, RP_SLOWS_SESSION, RP_SLOWS_NOTHING } rp_slow_motion_reach;

// All of its seconds are the session's.
typedef struct {
    rp_slow_motion_reach reach;
    float longest_seconds; // of one body's, however many bubbles it makes
    float rest_seconds;    // that it must then go without
    float delay_seconds;   // until a bubble holds others than its owner
} rp_slow_motion_rule;

typedef struct {
    uint16_t pawn;  // of a player who has chosen none
    uint16_t level; // RP_NONE: an endless flat floor
    float seconds;
    uint32_t score_limit; // 0: none
    float respawn_seconds;
    float intermission_seconds;
    uint32_t min_players;
    bool needs_ready;
    float countdown_seconds;
    float warm_up_seconds;
    bool allows_join_in_progress;
    bool balances_teams;
    rp_slow_motion_rule slow_motion;
} rp_match_rules;

typedef enum {
    RP_DOES_NOTHING,
    RP_DOES_CHOOSE_PAWN,
    RP_DOES_CHOOSE_TEAM,
    RP_DOES_SEND_EVENT,
    RP_DOES_CHAT,
    RP_DOES_CHOOSE_LOADOUT
} rp_message_action;

// A reliable message that players may send.
typedef struct {
    rp_message_action action;
    uint16_t event;
    rp_visibility audience; // who gets it back from the server
} rp_message_rule;

typedef struct rp_game {
    const char *name;
    uint32_t tick_rate;
    float view_distance;
    float max_rewind_seconds;
    bool has_slow_motion; // some ability has the step
    rp_match_rules match;
    rp_match_rules *level_matches; // by level; see rp_game_match
    rp_rules rules;

    // The rules' mentions between these stand in attributes, effects and abilities.
    uint32_t first_rule_mention;
    uint32_t end_of_rule_mentions;

    // What the systems have compiled. Each is NULL in a game that has no use for it.
    struct rp_strikes *strikes;
    struct rp_targeting *targeting;
    struct rp_arsenal *arsenal;
    struct rp_damage_rules *damage;
    struct rp_destruction *destruction;
    struct rp_possession_rules *possession;
    struct rp_minds *minds;
    struct rp_progression *progression;
    struct rp_module_links *modules;
    struct rp_modes *modes;
    struct rp_playbill *playbill; // of cutscenes; NULL on a client
    struct rp_speech *speech;     // every game has this one

    // Each is numbered as its names are. There is always a pawn.
    rp_pawn *pawns;
    const rp_level **levels;
    rp_message_rule *messages;
    rp_rig *rigs;
    rp_clip *clips;
    rp_names rig_names;
    rp_names clip_names;
    rp_names weapon_names;
    rp_names line_names;
    rp_names pawn_names;
    rp_names level_names;
    rp_names message_names;
    rp_names team_names; // a team's number is that of its name, plus 1

    rp_arena arena;
} rp_game;

// How a match is played in a level, which may be RP_NONE.
static inline const rp_match_rules *rp_game_match(const rp_game *game, uint16_t level) {
    return level == RP_NONE ? &game->match : &game->level_matches[level];
}

// NULL for RP_NONE.
static inline const rp_level *rp_game_level(const rp_game *game, uint16_t level) {
    return level == RP_NONE ? NULL : game->levels[level];
}

#endif

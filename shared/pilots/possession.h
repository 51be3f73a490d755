// What a game says of players who change bodies.
#ifndef RP_PILOTS_POSSESSION_H
#define RP_PILOTS_POSSESSION_H

#include "pilots/reach.h"

enum { RP_MAX_PLAYER_ABILITIES = 32, RP_MAX_PLAYER_ATTRIBUTES = 32, RP_MAX_REACH_METRES = 1000 };

typedef struct rp_possession_rules {
    uint16_t spirit; // a pawn, or RP_NONE
    rp_ids abilities;
    rp_ids attributes;
    bool keeps_over_respawn;
    uint16_t entered_event; // each may be RP_NONE
    uint16_t left_event;
    uint16_t refused_event;

    // What the game's steps do.
    const rp_reach *reaches;
    bool moves_control;
    bool has_boarding;
    bool has_interaction;
    const rp_value *need_of_spirit; // the first thing that cannot do without one, while loading
} rp_possession_rules;

// A pawn that can be entered.
typedef struct rp_vessel {
    rp_admission admission;
    rp_ids effects; // while it has a pilot
    bool ejects_at_death;
    bool has_seat;
    rp_vec3 seat; // where a rider's feet are, in actor space
    rp_ids rider_effects;
} rp_vessel;

typedef struct {
    rp_actor_id rider;
    rp_actor_id vehicle;
} rp_ride;

// Every body has this in a game in which control can move, or something belongs to the player.
typedef struct {
    rp_ride ride;
    uint16_t is_lodged; // it has what belongs to its pilot
    uint16_t own_team;  // these two it gets back when the pilot goes
    float own_bases[];  // one for each of the player's attributes
} rp_possession_part;

enum { RP_PUBLISHED_RIDER, RP_PUBLISHED_VEHICLE };

typedef enum { RP_MOVE_ENTER, RP_MOVE_LEAVE_BODY, RP_MOVE_LEAVE_VEHICLE } rp_move_kind;

// What the steps delegate.
typedef struct {
    rp_move_kind kind;
    const rp_reach *reach; // for RP_MOVE_ENTER
} rp_move_deed;

// Made when first asked for.
rp_possession_rules *rp_possession_rules_for(rp_compiler *compiler);

static inline bool rp_state_is_lodged(const rp_game *game, const rp_state *state) {
    const rp_possession_part *part = rp_part_of(game, state, RP_SYSTEM_POSSESSION);
    return part != NULL && part->is_lodged;
}

static inline rp_ride rp_ride_of(const rp_game *game, const rp_state *state) {
    const rp_possession_part *part = rp_part_of(game, state, RP_SYSTEM_POSSESSION);
    return part != NULL ? part->ride : (rp_ride){0};
}

#endif

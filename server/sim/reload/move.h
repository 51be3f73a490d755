// What the files share that move a world's state into a new edition of its game.
#ifndef RP_RELOAD_MOVE_H
#define RP_RELOAD_MOVE_H

#include "game/renumbering.h"
#include "pilots/baggage.h"
#include "sim/world.h"

// An ability that the move has cancelled.
typedef struct {
    rp_actor_id actor;
    uint16_t ability; // in the old game
} rp_cut_run;

typedef struct {
    rp_renumbering games;
    rp_world *from;
    rp_world *to;
    rp_arena arena;

    // By the old game's numbers: whether the new one defines it alike.
    bool *same_abilities;
    bool *same_effects;
    bool *same_rigs;
    bool *same_clips;
    bool *same_weapons;

    RP_LIST(rp_cut_run) cut_runs;
} rp_move;

// move.c

// Compares the games, and ends in the old world whatever cannot go on. That world's observer hears
// of it, and it is good for nothing but the move afterwards.
rp_move rp_move_begin(rp_world *from, const rp_game *game);

// Fills a new world, which has at least as many slots.
void rp_move_into(rp_move *move, rp_world *to);
void rp_move_release(rp_move *move);

// The old state's pawn in the new game; NULL if that has gone.
const rp_pawn *rp_move_pawn(const rp_move *move, const rp_state *old);

// winding_up.c
void rp_move_wind_up(rp_move *move);

// effects.c, grants.c, attributes.c: each `copy` fills sections of a new actor and sets nothing
// off. Each `adopt` runs once every body is there, and brings in what the new files say.
void rp_move_copy_effects(const rp_move *move, const rp_actor *old, rp_actor *actor);
void rp_move_revalue_effects(const rp_move *move, const rp_actor *old, rp_actor *actor);
void rp_move_adopt_effects(const rp_move *move, const rp_actor *old, rp_actor *actor);
void rp_move_copy_abilities(const rp_move *move, const rp_actor *old, rp_actor *actor);
void rp_move_adopt_abilities(const rp_move *move, const rp_actor *old, rp_actor *actor);
void rp_move_copy_attributes(const rp_move *move, const rp_actor *old, rp_actor *actor);
void rp_move_arm_triggers(const rp_move *move, const rp_actor *old, rp_actor *actor);

// Between the two: computes what follows from the new effects, limits and conditions.
void rp_move_settle(const rp_move *move, const rp_actor *old, rp_actor *actor);

// tags.c: after all else has been copied.
void rp_move_copy_tags(const rp_move *move, const rp_actor *old, rp_actor *actor);

// animation.c
bool rp_move_keeps_animation(const rp_move *move, const rp_state *old);
void rp_move_copy_animation(const rp_move *move, const rp_state *old, rp_state *state);

// weapons.c
bool rp_move_keeps_hand_busy(const rp_move *move, const rp_state *old, uint32_t hand);
void rp_move_copy_weapons(const rp_move *move, const rp_state *old, rp_state *state);
void rp_move_adopt_weapons(const rp_move *move, const rp_actor *old, rp_actor *actor);

// body.c: the body and the other systems' parts.
bool rp_move_keeps_body(const rp_move *move, const rp_state *old);
bool rp_move_keeps_reaction(const rp_move *move, const rp_state *old);
void rp_move_copy_body(const rp_move *move, const rp_actor *old, rp_actor *actor);
rp_baggage rp_move_baggage(const rp_move *move, const rp_baggage *old);

// population.c. The second removes bodies for which the new game has no place.
void rp_move_copy_population(const rp_move *move);
void rp_move_dismiss_strays(const rp_move *move);

// burial.c
void rp_move_unbury(const rp_move *move, const rp_actor *old, rp_actor *actor);

// ruin.c
void rp_move_copy_ruin(const rp_move *move);

#endif

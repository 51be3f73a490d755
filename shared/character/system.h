// A system adds one subject to games: its assets, its keys of a pawn, its ability steps, and its
// share of a body's state and of the tick. Any member may be NULL.
#ifndef RP_CHARACTER_SYSTEM_H
#define RP_CHARACTER_SYSTEM_H

#include "ability/step.h"
#include "character/turn.h"

typedef struct rp_play_details rp_play_details;

// The context of a game's compiler.
typedef struct {
    rp_game *game;
    const rp_value *settings; // game.json, or NULL
    RP_LIST(rp_play_details *) plays;
    struct rp_fall_order *falls;
} rp_game_builder;

static inline rp_game_builder *rp_builder_of(const rp_compiler *compiler) {
    return compiler->context;
}

// A team's name, or its number; 0 if that is absent or wrong.
uint32_t rp_compile_team(rp_compiler *compiler, const rp_value *team);

typedef enum { RP_BEFORE_EFFECTS, RP_BEFORE_MOVING, RP_AFTER_MOVING, RP_STEP_PHASES } rp_step_phase;

enum { RP_PUBLISHED_NUMBERS = 4 };

typedef struct {
    const rp_step_kind *const *steps; // ends with NULL
    const rp_term *terms;             // ends with one that has no name
    const rp_shape *const *shapes;    // every kind of object but its steps; ends with NULL

    // Loading, in this order. Pawns, teams, rigs and clips have their names from the start.
    void (*declare)(rp_compiler *compiler); // before abilities, which may name its assets
    void (*compile)(rp_compiler *compiler); // after abilities and clips
    // Returns how many words of state it needs in such a body. `value` may be NULL.
    uint32_t (*compile_pawn)(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value);
    void (*link)(rp_compiler *compiler); // after everything
    void (*release)(rp_game *game);      // also after errors

    void (*ability_ended)(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled);

    // The rest are called only for bodies in which it has state. That begins zeroed.
    void (*start)(rp_stage *stage, rp_actor *actor);
    void (*phases[RP_STEP_PHASES])(rp_stage *stage, rp_actor *actor);
    bool (*is_sound)(const rp_game *game, const rp_state *state); // of a state from outside

    // Fills in the small numbers that others may know, which begin as 0. After changing them, set
    // the actor's has_news.
    void (*publish)(const rp_game *game, const rp_state *state, rp_visibility audience,
                    uint32_t *numbers);
} rp_system;

// A system's state in a body, or NULL if it has none there.
static inline void *rp_part_of(const rp_game *game, const rp_state *state, rp_system_id system) {
    uint32_t start = rp_pawn_of(game, state)->part_starts[system];
    return start != 0 ? (uint32_t *)rp_body_of(state) + start : NULL;
}

static inline const rp_game *rp_stage_game(const rp_stage *stage) {
    return ((const rp_surroundings *)stage->surroundings)->game;
}

static inline const rp_turn *rp_turn_of(const rp_stage *stage, const rp_actor *actor) {
    return &((const rp_surroundings *)stage->surroundings)->turns[actor - stage->actors];
}

// Hands a step that concerns other actors to whoever runs the stage. The server carries it out; a
// client at most shows it.
static inline void rp_step_delegate(rp_step *step, rp_system_id system, const void *deed) {
    ((const rp_surroundings *)step->stage->surroundings)->delegate(step, system, deed);
}

#endif

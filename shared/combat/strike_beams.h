// Which beams a body holds is part of its state. So its owner predicts them, and whoever sees the
// body sees them, without any news.
#ifndef RP_COMBAT_STRIKE_BEAMS_H
#define RP_COMBAT_STRIKE_BEAMS_H

#include "combat/strike.h"

typedef struct {
    uint32_t strike;  // its number plus 1; 0 for none
    uint32_t hand;    // of a weapon's
    uint32_t run;     // of the ability that it ends with, or 0
    uint32_t started; // on the body's clock
} rp_beam;

// RP_MAX_BEAMS of them; NULL in a game without beams.
static inline rp_beam *rp_beams_of(const rp_game *game, const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_STRIKES);
}

// Takes the place of the same strike and hand, or a free one, or else that of the oldest. Returns
// which.
uint32_t rp_beam_begin(const rp_step *step, const rp_strike *strike, uint32_t hand);

// The system's hooks. What is published is each beam's `strike`, if that has a look.
void rp_beams_end_with_ability(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled);
void rp_beams_expire(rp_stage *stage, rp_actor *actor);
bool rp_beams_are_sound(const rp_game *game, const rp_state *state);
void rp_beams_publish(const rp_game *game, const rp_state *state, rp_visibility audience,
                      uint32_t *numbers);

// Whether the body holds one that ends at its point, and has a look.
bool rp_beams_show_point(const rp_game *game, const rp_state *state);

// Turns the aim of a beam that ends at a point. Returns the share of its range that it then covers.
float rp_beam_turn(const rp_strike *strike, rp_vec3 point, rp_aim *aim);

// The strike that a number from a state or a packet stands for. NULL unless it is a beam.
const rp_strike *rp_beam_strike(const rp_game *game, uint32_t number);

#endif

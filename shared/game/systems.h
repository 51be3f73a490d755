// Every system that a game is made of.
#ifndef RP_GAME_SYSTEMS_H
#define RP_GAME_SYSTEMS_H

#include "base/compiler.h"
#include "character/system.h"

extern const rp_system rp_animation_system;
extern const rp_system rp_movement_system;
extern const rp_system rp_hit_box_system;
extern const rp_system rp_damage_system;
extern const rp_system rp_strike_system;
extern const rp_system rp_targeting_system;
extern const rp_system rp_weapon_system;
extern const rp_system rp_destruction_system;
extern const rp_system rp_possession_system;
extern const rp_system rp_interaction_system;
extern const rp_system rp_mind_system;
extern const rp_system rp_ragdoll_system;
extern const rp_system rp_slow_motion_system;
extern const rp_system rp_speech_system;

extern const rp_system *const rp_systems[RP_SYSTEM_COUNT];

// Takes the lowest system out of a set that is not empty.
static inline rp_system_id rp_systems_pop(uint32_t *set) {
    rp_system_id system = (rp_system_id)rp_lowest_bit(*set);
    *set &= *set - 1;
    return system;
}

// Gives a compiler the steps and terms of them all.
void rp_systems_extend(rp_compiler *compiler);

// Has each compile its keys of a pawn, and lays out the state of such a body.
void rp_systems_compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value);

// How much of such a body's state is that system's.
uint32_t rp_part_words(const rp_pawn *pawn, rp_system_id system);

// For a new body.
void rp_systems_start(rp_stage *stage, rp_actor *actor);

// Whether a state from outside can be stepped.
bool rp_character_is_sound(const rp_state *state, const rp_game *game);

#endif

// A kind of body, from the pawns/ folder.
#ifndef RP_CHARACTER_PAWN_H
#define RP_CHARACTER_PAWN_H

#include "ability/actor.h"
#include "ability/compiler.h"
#include "anim/rig.h"
#include "character/motion.h"

typedef struct {
    rp_walker walker;
    float aim_height;
    rp_limit speed;
    float acceleration;
    float air_acceleration;
    uint16_t health;       // the attribute at whose end it dies, or RP_NONE
    uint16_t airborne_tag; // or RP_NONE
    const rp_rig *rig;     // or NULL
    float ledge_reach;
    float ledge_height;

    const rp_base_value *bases;
    uint32_t base_count;
    rp_ids tags;
    rp_ids abilities;
    rp_ids effects;
    rp_ids on_death;
    bool is_playable;
    bool is_stand_in;
    const char *name;
} rp_pawn;

extern const rp_shape rp_pawn_shape;

// A value of NULL gives the defaults.
rp_pawn rp_pawn_compile(rp_compiler *compiler, const char *name, const rp_value *value);

// For a game that has no pawns: one with every ability that a button or a trigger starts.
rp_pawn rp_pawn_stand_in(rp_compiler *compiler);

// Gives a new actor the pawn's attributes, tags, abilities and effects.
void rp_pawn_equip(rp_stage *stage, rp_actor *actor, const rp_pawn *pawn);

// Applies effects to the actor, as from `source`.
void rp_pawn_apply(rp_stage *stage, rp_actor *actor, rp_ids effects, rp_actor_id source);

#endif

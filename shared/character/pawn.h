// A kind of body, from the pawns/ folder.
#ifndef RP_CHARACTER_PAWN_H
#define RP_CHARACTER_PAWN_H

#include "ability/actor.h"
#include "ability/compiler.h"
#include "anim/rig.h"
#include "character/motion.h"

// In the order in which they load and run. See character/system.h.
typedef enum {
    RP_SYSTEM_ANIMATION,
    RP_SYSTEM_MOVEMENT,
    RP_SYSTEM_HIT_BOXES,
    RP_SYSTEM_DAMAGE,
    RP_SYSTEM_STRIKES,
    RP_SYSTEM_TARGETING,
    RP_SYSTEM_WEAPONS,
    RP_SYSTEM_DESTRUCTION,
    RP_SYSTEM_POSSESSION,
    RP_SYSTEM_INTERACTION,
    RP_SYSTEM_MINDS,
    RP_SYSTEM_RAGDOLL,
    RP_SYSTEM_SLOW_MOTION,
    RP_SYSTEM_SPEECH,
    RP_SYSTEM_COUNT
} rp_system_id;

typedef struct {
    rp_walker walker;
    float weight;  // kilograms
    uint32_t team; // of a body that is given none
    bool is_solid; // it can be hit, pushed and noticed
    float aim_height;
    rp_limit speed;
    float acceleration;
    float air_acceleration;
    uint16_t health;       // the attribute at whose end it dies, or RP_NONE
    uint16_t airborne_tag; // or RP_NONE
    const rp_rig *rig;     // or NULL
    float ledge_reach;
    float ledge_height;
    float earshot; // within which it looks at one who speaks
    bool looks_at_targets;

    // What the systems have compiled. Each is NULL in a pawn that has no use for it.
    const struct rp_movement_model *movement;
    const struct rp_hit_boxes *hit_boxes;
    const struct rp_defence *defence;
    const struct rp_loadout *loadout;
    const struct rp_vessel *vessel;
    const struct rp_interaction *interaction;
    const struct rp_mind *mind;
    const struct rp_disguise *disguise;
    const struct rp_ragdoll_rules *ragdoll;

    // In words from the start of a body's state.
    uint32_t part_starts[RP_SYSTEM_COUNT]; // 0: none
    uint32_t body_words;
    uint32_t systems_with_state; // a bit for each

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

// Only its attributes, tags, abilities and effects.
void rp_pawn_compile_equipment(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value);

// For a game that has no pawns: one with every ability that a button or a trigger starts.
rp_pawn rp_pawn_stand_in(rp_compiler *compiler);

// Gives a new actor the pawn's attributes, tags, abilities and effects.
void rp_pawn_equip(rp_stage *stage, rp_actor *actor, const rp_pawn *pawn);

// Applies effects to the actor, as from `source`.
void rp_pawn_apply(rp_stage *stage, rp_actor *actor, rp_ids effects, rp_actor_id source);

#endif

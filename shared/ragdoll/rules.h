// When a pawn becomes a ragdoll, and what follows: its key "ragdoll".
#ifndef RP_RAGDOLL_RULES_H
#define RP_RAGDOLL_RULES_H

#include "ragdoll/model.h"

// A powered ragdoll follows this clip, with a strength that fades to 0 in that time.
typedef struct {
    uint16_t clip; // RP_NONE: it is limp from the start
    float seconds;
} rp_power;

// A tag or an event that it lacks is RP_NONE.
typedef struct rp_ragdoll_rules {
    const rp_ragdoll_model *model;
    uint16_t notify;
    bool falls_on_death;
    rp_power death;
    bool is_simulated;
    float push; // metres a second for each unit of a hit's strength
    float rest_speed;
    float max_seconds;
    float lie_seconds;
    uint16_t stays_down_tag;
    uint16_t tag;
    uint16_t getting_up_tag;
    const rp_query *cancels_abilities; // or NULL
    struct {
        uint16_t fell;
        uint16_t rested;
        uint16_t stood;
    } events;
} rp_ragdoll_rules;

extern const rp_shape rp_ragdoll_rules_shape;
extern const rp_shape rp_power_shape;
extern const rp_shape rp_ragdoll_events_shape;

// NULL if the value is, or after reporting why not.
const rp_ragdoll_rules *rp_ragdoll_rules_compile(rp_compiler *compiler, const rp_pawn *pawn,
                                                 const rp_value *value);

// Reads true, false or an object. `rig` is NULL if the clip may be for any.
bool rp_power_compile(rp_compiler *compiler, const rp_rig *rig, const rp_value *value,
                      rp_power *power);

#endif

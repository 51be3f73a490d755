// How a pawn moves: its key "movement". Rates are by the second. Angles are radians, except in an
// rp_limit, where they are degrees because an attribute may give them.
#ifndef RP_CHARACTER_MOVEMENT_MODEL_H
#define RP_CHARACTER_MOVEMENT_MODEL_H

#include "character/pawn.h"

typedef enum {
    RP_MOVES_WALKING,
    RP_MOVES_FLOATING,
    RP_MOVES_BY_JET,
    RP_MOVES_CLIMBING,
    RP_MOVES_AS_TANK,
    RP_MOVES_AS_MECH
} rp_movement_kind;

typedef struct {
    uint16_t thrust_tag;
    uint16_t flying_tag;   // or RP_NONE
    uint16_t overheat_tag; // or RP_NONE
    uint16_t energy;
    rp_limit drain;
    rp_limit recharge;
    rp_limit air_recharge;
    rp_limit overheat_recharge;
    float recharge_delay;
    float resume_share;
    float lift;
    rp_limit rise_speed;
    rp_limit speed;
    float acceleration;
} rp_jet_model;

typedef struct {
    float turn_rate;
    float regrip_seconds;
    float drop_pitch; // below 0
    rp_ids drop_tags;
} rp_climb_model;

// Of a tank or a mech.
typedef struct {
    bool steers_by_aim;
    rp_limit turn_rate;
    float reverse_share;
    float braking;
    float tilt_rate; // 0: it stays upright
    rp_limit yaw_rate;
    rp_limit pitch_rate;
    float max_twist; // RP_PI: all the way round
    float least_pitch;
    float most_pitch;
    float turret_offset;
} rp_hull_model;

typedef struct rp_movement_model {
    rp_movement_kind kind;
    union {
        rp_jet_model jet;
        rp_climb_model climb;
        rp_hull_model hull;
    };
} rp_movement_model;

extern const rp_shape rp_movement_shapes[]; // by kind
extern const rp_shape rp_turret_shape;

// `value` is the whole pawn. Gives NULL for one that walks.
const rp_movement_model *rp_movement_compile(rp_compiler *compiler, rp_pawn *pawn,
                                             const rp_value *value);

static inline rp_movement_kind rp_pawn_movement(const rp_pawn *pawn) {
    return pawn->movement != NULL ? pawn->movement->kind : RP_MOVES_WALKING;
}

static inline bool rp_pawn_has_hull(const rp_pawn *pawn) {
    return rp_pawn_movement(pawn) == RP_MOVES_AS_TANK || rp_pawn_movement(pawn) == RP_MOVES_AS_MECH;
}

static inline bool rp_pawn_has_attitude(const rp_pawn *pawn) {
    return rp_pawn_movement(pawn) == RP_MOVES_CLIMBING || rp_pawn_has_hull(pawn);
}

// Where its strikes start, in actor space.
static inline rp_vec3 rp_pawn_aim_offset(const rp_pawn *pawn) {
    return (rp_vec3){0, pawn->aim_height,
                     rp_pawn_has_hull(pawn) ? pawn->movement->hull.turret_offset : 0};
}

enum { RP_MAX_TURN_DEGREES = 3600, RP_MAX_ENERGY_RATE = 1000000 };

// The number, or the attribute's current value from 0 to `most`.
static inline float rp_rate_of(const rp_rules *rules, const rp_state *state, rp_limit rate,
                               float most) {
    if (rate.attribute == RP_NONE) {
        return rate.number;
    }
    return rp_clamp(rp_state_attribute(state, rules, rate.attribute)->current, 0, most);
}

#endif

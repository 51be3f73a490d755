// A strike: one of several forms, and what it does to whom it hits.
#ifndef RP_COMBAT_STRIKE_H
#define RP_COMBAT_STRIKE_H

#include "character/system.h"

enum {
    RP_MAX_FOLLOW_UPS = 3,
    RP_MAX_PIERCED = 16, // bodies, by one shot
    RP_MAX_BOUNCES = 64,
    RP_MAX_AREA_VICTIMS = 256,
    RP_MAX_BLADE_POINTS = 8,
    RP_MAX_BLADES = 4, // of one body at once
    RP_MAX_BEAMS = 2,  // likewise
    RP_MAX_ZONES = 1024,
};

typedef enum {
    RP_STRIKE_SWEEP,
    RP_STRIKE_PROJECTILE,
    RP_STRIKE_HITSCAN,
    RP_STRIKE_BLADE,
    RP_STRIKE_AREA,
    RP_STRIKE_BEAM,
    RP_STRIKE_ZONE,
    RP_STRIKE_KINDS
} rp_strike_kind;

typedef enum { RP_FROM_AIM, RP_FROM_FEET, RP_FROM_TARGET, RP_FROM_POINT } rp_strike_start;

// The whole blow up to `from` metres, and `share` of it from `to` on.
typedef struct {
    float from;
    float to;
    float share;
} rp_falloff;

typedef struct {
    uint32_t bodies;
    float thickness; // of the level, in all
    float share;     // kept after each body or wall
} rp_penetration;

typedef struct {
    uint32_t count;
    float speed; // the part that is kept
    float share;
} rp_bounce;

typedef struct {
    float turn_rate; // radians a second; 0 if it does not home
    float max_angle;
} rp_homing;

typedef struct {
    const rp_value *bone;
    rp_vec3 offset;  // in the bone's space
    uint16_t *bones; // by rig; RP_NO_BONE in one that lacks it
} rp_blade_point;

typedef struct rp_strike {
    rp_strike_kind kind;
    uint32_t number;           // in its game
    const rp_ability *ability; // NULL for a weapon's
    rp_strike_start start;
    rp_vec3 offset; // left, up and forward
    float target_range;

    float radius;
    float reach;    // of a sweep, a hitscan or a beam
    float half_arc; // radians
    float speed;
    float gravity;
    float seconds; // 0 for a beam that lasts as long as its ability
    float period;  // 0: none
    float cover;   // the share that reaches a body which is hidden
    uint32_t max_targets;
    uint32_t max_hits; // of a zone; 0: any number
    bool has_fuse;
    bool hits_bodies;
    bool hits_on_entry;
    bool ends_at_point; // a beam, which goes to its owner's chosen point
    rp_falloff falloff;
    rp_penetration penetration;
    rp_bounce bounce;
    rp_homing homing;
    rp_blade_point *points;
    uint32_t point_count;
    uint16_t window;
    uint16_t look; // a tag for the frontend, or RP_NONE

    bool hits_allies;
    bool hits_owner;
    bool keeps_striker; // it, or a follow-up, reads its source some time after the launch
    const struct rp_damage *damage; // or NULL
    rp_ids effects;
    rp_caller_terms callers;
    uint16_t event;
    uint16_t victim_event;
    uint16_t cue;
    const struct rp_strike *then; // an area or a zone, or NULL

    // Copies of it with other outcomes, each for hits in its `hit_zone`.
    const struct rp_strike *by_zone;
    uint32_t by_zone_count;
    uint16_t hit_zone;
} rp_strike;

// A game's strikes, by number.
typedef struct rp_strikes {
    RP_LIST(rp_strike *) list;
    bool has_kind[RP_STRIKE_KINDS];
    uint16_t share_caller; // the number of `caller.share`, or RP_NONE if the game never names it
} rp_strikes;

// Compiles the object of a `strike` step, or of a weapon. Never NULL.
const rp_strike *rp_strike_compile(rp_compiler *compiler, const rp_value *object);

// The strike itself, unless it has an outcome for that hit zone, which may be RP_NONE.
const rp_strike *rp_strike_in_zone(const rp_strike *strike, const rp_rules *rules, uint16_t zone);

// Where a strike starts from, and which way it goes.
typedef struct {
    rp_vec3 origin;
    uint16_t yaw;
    int16_t pitch;
    float age;     // how much of a tick ago it really began, from 0 up to 1
    uint32_t hand; // of a weapon's shot
} rp_aim;

// From the body's aim origin, but never from beyond a wall, and the way that it looks.
rp_aim rp_aim_of(const rp_surroundings *surroundings, const rp_state *state);

static inline rp_vec3 rp_aim_direction(const rp_aim *aim) {
    return rp_vec3_facing(rp_angle_radians(aim->yaw), rp_angle_radians(aim->pitch));
}

rp_aim rp_aim_turned(rp_aim aim, rp_vec3 way);

// What is delegated for a strike.
typedef struct {
    const rp_strike *strike;
    rp_aim aim;
    uint32_t beam; // which of its body's beams it is
} rp_strike_deed;

// The step's cause must differ for each strike that is made.
void rp_strike_make(rp_step *step, const rp_strike *strike, rp_aim aim);

// Where the blade of a sweep from `origin` passes nearest to `target`: the direction to trace in.
rp_vec3 rp_sweep_direction(const rp_strike *strike, rp_vec3 origin, float yaw, float pitch,
                           rp_vec3 target);

float rp_falloff_share(const rp_falloff *falloff, float distance);

// The cause of a strike's follow-up.
uint32_t rp_follow_up_cause(uint32_t cause);

// How many of the times 0, `period`, twice that and so on lie within so many ticks. It is the same
// at every tick rate.
uint32_t rp_pulses_within(float period, uint32_t ticks, uint32_t tick_rate);

#endif

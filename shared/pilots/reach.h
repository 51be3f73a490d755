// Whom a step may enter or use. The server decides with this, and a client foresees the answer
// with the same code, from what it is shown.
#ifndef RP_PILOTS_REACH_H
#define RP_PILOTS_REACH_H

#include "character/system.h"

// They go over the wire, and are the magnitude of the event that tells of a refusal.
typedef enum {
    RP_DENIAL_NONE,
    RP_DENIAL_NOTHING_THERE,
    RP_DENIAL_TOO_FAR,
    RP_DENIAL_OUT_OF_SIGHT,
    RP_DENIAL_TAKEN,
    RP_DENIAL_NOT_ALLOWED,
    RP_DENIAL_NO_ROOM,
    RP_DENIAL_COUNT
} rp_denial;

typedef enum { RP_FOR_ANY_TEAM, RP_FOR_ALLIED_TEAM, RP_FOR_OTHER_TEAMS } rp_team_rule;

// What one of two bodies asks of the other.
typedef struct {
    rp_team_rule teams;
    const rp_query *tags; // or NULL
} rp_demand;

// Whom a pawn lets enter or use it, and when.
typedef struct {
    rp_demand visitor;
    const rp_query *own_tags; // or NULL
    uint16_t prompt;          // a tag for frontends, or RP_NONE
} rp_admission;

typedef enum { RP_TO_POSSESS, RP_TO_BOARD, RP_TO_INTERACT } rp_purpose;

// Below any cosine, however that was rounded.
#define RP_ANY_COSINE (-2.0F)

typedef struct rp_reach {
    rp_purpose purpose;
    uint16_t ability;
    float range;
    float least_cosine; // of the angle between the visitor's yaw and the way to the host
    bool needs_sight;
    rp_demand host;
    const struct rp_reach *next; // of the game's
} rp_reach;

// A body that is reached for, as one side knows it.
typedef struct {
    rp_actor_id id;
    const rp_pawn *pawn;
    uint32_t team;
    rp_vec3 feet;
    bool is_dead;
    bool is_stowed;
    bool has_pilot;
    bool is_spent;
    const void *tags;
    bool (*has_tag)(const void *tags, const rp_rules *rules, uint16_t tag);
} rp_host_view;

typedef struct {
    rp_actor_id host; // or 0
    rp_denial denial;
    float gap; // between the two capsules
} rp_reckoning;

// The best host among those that are offered to it.
typedef struct {
    const rp_surroundings *surroundings;
    const rp_reach *reach;
    const rp_state *visitor;
    rp_actor_id preferred; // wins if it can be had; may be 0
    rp_reckoning best;
} rp_host_choice;

extern const rp_shape rp_reach_shape;

const rp_reach *rp_reach_compile(rp_compiler *compiler, const rp_value *object, rp_purpose purpose);
rp_admission rp_admission_compile(rp_compiler *compiler, const rp_value *object);

// NULL if the pawn does not serve that purpose.
const rp_admission *rp_admission_of(const rp_pawn *pawn, rp_purpose purpose);

// All but `has_pilot`.
rp_host_view rp_host_view_of(const rp_game *game, const rp_actor *actor);

rp_reckoning rp_reach_judge(const rp_surroundings *surroundings, const rp_reach *reach,
                            const rp_state *visitor, const rp_host_view *host);

rp_host_choice rp_host_choice_begin(const rp_surroundings *surroundings, const rp_reach *reach,
                                    const rp_state *visitor, rp_actor_id preferred);
void rp_host_choice_offer(rp_host_choice *choice, const rp_host_view *host);

// The one body that a step may reach for, or 0 if the choice is free.
static inline rp_actor_id rp_named_host(const rp_step *step) {
    return step->target != step->actor->id ? step->target : 0;
}

#endif

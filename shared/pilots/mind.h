// What plays a body while no player does, from the minds/ folder. Only the server runs a mind.
#ifndef RP_PILOTS_MIND_H
#define RP_PILOTS_MIND_H

#include "pilots/mind_population.h"

enum { RP_MAX_MINDS = 256, RP_MAX_MOVES = 16, RP_MAX_ACTIONS = 16 };

// The names that a mind's expressions can use.
typedef enum {
    RP_KNOWN_HAS_TARGET,
    RP_KNOWN_IN_SIGHT,
    RP_KNOWN_DISTANCE,
    RP_KNOWN_SINCE_SENSED,
    RP_KNOWN_SINCE_HURT,
    RP_KNOWN_FROM_HOME,
    RP_KNOWN_HAS_COVER,
    RP_KNOWN_IN_COVER,
    RP_KNOWN_PEEKING,
    RP_KNOWN_COUNT
} rp_known;

typedef struct {
    float sight;
    float least_cosine; // of the angle from straight ahead at which it still sees
    float hearing;
    float awareness;
    float memory_seconds;
    const rp_query *notices; // or NULL
    bool raises_alarm;
} rp_senses;

typedef enum {
    RP_MIND_STAND,
    RP_MIND_WANDER,
    RP_MIND_CHASE,
    RP_MIND_KEEP_DISTANCE,
    RP_MIND_FLEE,
    RP_MIND_FOLLOW,
    RP_MIND_TAKE_COVER
} rp_mind_move_kind;

typedef struct {
    rp_mind_move_kind kind;
    rp_expression condition;
    float distance;
    float pace;
    float pause_seconds;
    float scatter; // radians
    float strafe;
    float peek_seconds; // 0: it never steps out of cover
    rp_expression peek_condition;
} rp_mind_move;

typedef enum { RP_NEEDS_SIGHT, RP_NEEDS_TARGET, RP_NEEDS_NOTHING } rp_need;

typedef struct {
    uint16_t button;  // RP_NONE for an ability that is activated
    rp_ids abilities; // that one, or those of the button
    rp_need need;
    float nearest;
    float furthest;
    rp_expression condition;
    rp_expression weight;
    float hold_seconds;
    float pause_seconds;
    float cooldown_seconds;
    bool stands;
    float lead_speed; // 0: it aims straight at the target
    float lead_gravity;
} rp_mind_action;

typedef struct rp_mind {
    rp_senses senses;
    float think_seconds;
    float far_distance;
    float reaction_seconds;
    float aim_error; // radians
    float turn_rate; // radians a second
    bool dodges_debris;
    const rp_mind_move *moves;
    uint32_t move_count;
    const rp_mind_action *actions;
    uint32_t action_count;
    rp_ids found_lines; // said when it first sees a target
    rp_ids lost_lines;  // and when it is without one again
} rp_mind;

typedef struct rp_minds {
    rp_assets assets;
    rp_names names;
    rp_mind *items;
    bool is_minded[RP_MAX_PAWNS]; // a body of that pawn may have a mind
    rp_populace populaces[RP_MAX_LEVELS];
    uint32_t summons_count;
    uint32_t spawned_room;
} rp_minds;

extern const rp_shape rp_mind_shape;
extern const rp_shape rp_senses_shape;
extern const rp_shape rp_mind_says_shape;
extern const rp_shape rp_mind_move_shape;
extern const rp_shape rp_mind_action_shape;

// The game's, which it has from the first call on.
rp_minds *rp_minds_of(rp_compiler *compiler);

// Compiles what only the server runs: minds and populations. It follows every system's `link`.
void rp_minds_link(rp_compiler *compiler);

rp_mind rp_mind_compile(rp_compiler *compiler, const rp_value *value);

// The mind of that name, for bodies of `pawn`. NULL if the name is absent, wrong or `false`.
const rp_mind *rp_compile_mind_name(rp_compiler *compiler, const rp_value *name, uint16_t pawn);

// An expression that may use what a mind knows.
rp_expression rp_compile_thought(rp_compiler *compiler, const rp_value *value, float fallback);

#endif

// The part of an actor's state that has a place in the world.
#ifndef RP_CHARACTER_BODY_H
#define RP_CHARACTER_BODY_H

#include "base/compiler.h"
#include "base/quantize.h"
#include "character/capsule.h"
#include "character/game.h"

enum { RP_FULL_TILT = 127 };

// What a player's hands say, in the player's own frame.
typedef struct {
    uint16_t yaw;
    int16_t pitch;
    int8_t forward; // of RP_FULL_TILT
    int8_t right;
    uint16_t unused;
} rp_steering;

typedef struct {
    rp_motion motion;
    rp_steering steering;
    uint8_t pawn;
    uint8_t team; // 0: none, so everybody's enemy
    uint8_t is_dead;
    uint8_t is_airborne; // it has been given the pawn's tag for that
    uint8_t is_stowed;   // inside or on another body, which gives it its place
    uint8_t is_fallen;   // it is a ragdoll: see hips.h
    uint16_t first_yaw;  // that it was spawned with
    uint32_t dash_ends;  // on its own clock; 0 without a dash
    uint32_t dash_run;   // the running ability that the dash ends with, or 0
    float dash_x;
    float dash_z;
} rp_body;

#define RP_BODY_WORDS RP_WORDS_OF(rp_body)

_Static_assert(sizeof(rp_body) == 15 * sizeof(uint32_t), "a body has no padding");

// The start of a state, up to the first parts that follow its body.
enum { RP_BODY_PREFETCH_BYTES = 320 };

typedef struct rp_turn rp_turn;

// What a stage's `surroundings` points to.
typedef struct {
    void (*delegate)(rp_step *step, rp_system_id system, const void *deed);
    const rp_game *game;
    const rp_level *level;      // NULL: an endless flat floor at height 0
    const rp_turn *turns;       // one for each actor of the stage
    struct rp_bubbles *bubbles; // NULL where there can be no slow motion
    uint8_t *module_state;      // the session's; NULL on a client
} rp_surroundings;

static inline rp_body *rp_body_of(const rp_state *state) {
    return (rp_body *)(rp_header_of(state) + 1);
}

// As rp_stage_prefetch_ahead, for a loop that reads little but the bodies.
static inline void rp_body_prefetch_ahead(const rp_stage *stage, uint32_t index) {
    index += RP_PREFETCHED_ACTORS;
    if (index < stage->actor_count && stage->actors[index].state != NULL) {
        RP_PREFETCH(&rp_body_of(stage->actors[index].state)->motion);
        RP_PREFETCH(&rp_body_of(stage->actors[index].state)->is_stowed);
    }
}

static inline const rp_pawn *rp_pawn_of(const rp_game *game, const rp_state *state) {
    return &game->pawns[rp_body_of(state)->pawn];
}

static inline rp_capsule rp_pawn_capsule(const rp_pawn *pawn, rp_vec3 feet) {
    return (rp_capsule){feet, pawn->walker.radius, pawn->walker.height};
}

static inline bool rp_are_allies(uint32_t first_team, uint32_t second_team) {
    return first_team != 0 && first_team == second_team;
}

// Whether it can be hit, pushed and noticed.
static inline bool rp_body_is_tangible(const rp_game *game, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    return !body->is_dead && !body->is_stowed && rp_pawn_of(game, state)->is_solid &&
           !rp_state_is_locked(state);
}

// The way that its head is from its feet.
rp_vec3 rp_body_up(const rp_game *game, const rp_state *state);
rp_vec3 rp_body_middle(const rp_game *game, const rp_state *state);

// The upright capsule that it fills. A climber's feet need not be at the bottom of that.
rp_capsule rp_body_capsule(const rp_game *game, const rp_state *state);

// The yaw of a tank's hull or a mech's legs, and otherwise that of the aim.
float rp_body_heading(const rp_game *game, const rp_state *state);

// Sets its velocity, and makes a climber let go.
void rp_body_throw(const rp_game *game, rp_state *state, rp_vec3 velocity);

// Where its strikes start.
rp_vec3 rp_body_aim_origin(const rp_game *game, const rp_state *state);

// Where it is steered to, level with the ground, and at most 1 long.
rp_vec3 rp_steering_intent(const rp_steering *steering);

static inline rp_vec3 rp_body_intent(const rp_body *body) {
    return rp_steering_intent(&body->steering);
}

// The same, but as its movement model takes the steering: only a floater's is not level.
rp_vec3 rp_body_course(const rp_game *game, const rp_state *state);

// Fills in `forward` and `right` of a steering that has its aim, so that the body goes that way as
// well as its movement model can. `way` is at most 1 long. A level one takes a climber over walls;
// one that would circle something for ever is made to aim down, so that it drops off.
void rp_steering_go(const rp_game *game, const rp_state *state, rp_vec3 way, rp_steering *steering);

// As rp_level_trace, with the floor in place of a level that is NULL.
float rp_surroundings_trace(const rp_surroundings *surroundings, rp_vec3 from, rp_vec3 to,
                            float radius);

#endif

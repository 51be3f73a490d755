// Bodies that no player brings: a level's population, and what the `spawn` step makes.
#ifndef RP_PILOTS_MIND_POPULATION_H
#define RP_PILOTS_MIND_POPULATION_H

#include "character/level_placement.h"
#include "character/system.h"

// Together they leave slots for every player.
enum {
    RP_MAX_POPULATION = 12288, // of one level
    RP_MAX_SPAWNED = 2048,     // the sum of "max_alive" over a game's spawn steps
};

enum { RP_USUAL_CORPSE_SECONDS = 5 };

// What a group and a spawn step both say of their bodies.
typedef struct {
    uint16_t pawn;
    uint32_t team; // 0: not given
    bool has_own_mind;
    const struct rp_mind *mind; // in place of the pawn's; may be NULL
    float spread;
    float corpse_seconds;
} rp_breed;

typedef struct {
    rp_breed breed;
    rp_level_placement placement;
    uint32_t count; // at each of the placement's points
    bool respawns;
    float respawn_seconds;
} rp_group;

typedef struct {
    const rp_group *groups;
    uint32_t group_count;
    uint32_t body_count;
} rp_populace;

// Also what the step delegates.
typedef struct {
    rp_breed breed;
    uint32_t number; // in its game
    rp_expression count;
    bool is_at_target;
    rp_vec3 offset;
    float seconds; // 0: for as long as they live
    uint32_t max_alive;
    uint32_t max_each;
} rp_summons;

extern const rp_shape rp_group_shape;
extern const rp_step_kind rp_spawn_step;

// `key` is the one that names the pawn.
rp_breed rp_breed_compile(rp_compiler *compiler, const rp_value *object, const char *key);
void rp_populations_compile(rp_compiler *compiler);

#endif

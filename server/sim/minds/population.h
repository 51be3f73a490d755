// The bodies that no player brings: where each came from, and when it goes and comes back.
#ifndef RP_MINDS_POPULATION_H
#define RP_MINDS_POPULATION_H

#include "pilots/disguise.h"
#include "sim/world.h"

// One body's place in the level's population.
typedef struct {
    const rp_group *group;
    rp_spawn_point point;
    uint32_t fills_tick; // or RP_NEVER
} rp_post;

// Where a body came from. All of it is 0 for a player's.
typedef struct {
    const rp_breed *breed;
    rp_post *post;
    const rp_summons *summons;
    const struct rp_cohort *cohort; // of the session's mode
    rp_ids effects;                 // that it gets once it is what it really is
    rp_actor_id summoner;
    uint32_t expires_tick; // 0: never
    uint32_t died_tick;    // 0 while it lives
    const rp_pawn *secret; // what it really is, while it is disguised
    uint32_t secret_team;
    bool wants_to_show; // its "revealed_if" has held
} rp_origin;

// A body that a step has asked for.
typedef struct {
    rp_origin origin;
    rp_arrangement arrangement;
    rp_vec3 anchor; // from where its place must be in sight
} rp_birth;

typedef struct rp_population {
    uint32_t generator;
    rp_origin *origins; // by slot
    rp_post *posts;
    uint32_t post_count;
    uint32_t next_fill_tick; // no post is due before it
    rp_birth *births;
    uint32_t birth_count;
    uint32_t *summoned;           // by spawn step: its bodies, with those still to be born
    struct rp_thinkers *thinkers; // NULL in a game without minds
} rp_population;

// As rp_world_spawn, but a pawn with a disguise begins as the one that it passes for. So equip the
// body with the pawn that it has.
rp_actor *rp_population_admit(rp_world *world, const rp_arrangement *arrangement);

// Notes where a body came from, and gives it the mind that goes with that.
void rp_population_enrol(rp_world *world, const rp_actor *actor, rp_origin origin);

// Spawns and equips a body of the origin's breed, around a point. NULL if no slot is free.
rp_actor *rp_population_place(rp_world *world, rp_spawn_point point, rp_origin origin);

// Spawns the level's population, as the start of a match does.
void rp_population_set_out(rp_world *world);

// Makes up for the ticks for which the world has been held.
void rp_population_put_off(rp_world *world, uint32_t ticks);

// For the service, in a world that has a population.
void rp_population_create(rp_world *world);
void rp_population_note_removal(rp_world *world, const rp_actor *actor);
void rp_population_summon(rp_world *world, const rp_step *step, const rp_summons *summons);
void rp_population_tick(rp_world *world);
uint64_t rp_population_hash(const rp_world *world, uint64_t hash);

const rp_populace *rp_populace_of(const rp_game *game, const rp_level *level);

#endif

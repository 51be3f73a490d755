// The bodies of one session, and all that happens between them. It knows no connections: whoever
// owns it fills in the turn of each body that has a pilot before a tick, and hears what happens.
#ifndef RP_SIM_WORLD_H
#define RP_SIM_WORLD_H

#include "character/system.h"
#include "destruction/ruin.h"
#include "net/news.h"

struct rp_demise;
struct rp_handover;

// Each function may be NULL. None may change the world.
typedef struct {
    void *context;
    // `place` is where a strike hit, and otherwise NULL.
    void (*notice)(void *context, const rp_notice *notice, const rp_vec3 *place);
    void (*news)(void *context, const rp_news *news, rp_visibility audience);
    void (*died)(void *context, const struct rp_demise *demise);
    void (*pilot_moved)(void *context, const struct rp_handover *handover);
    void (*cutscene_wanted)(void *context, const char *name, const rp_step *step);
    rp_ruin_listener ruin; // with a context of its own
} rp_observer;

typedef struct {
    const rp_game *game; // must outlive the world
    uint16_t level;      // or RP_NONE
    uint32_t tick_rate;
    uint32_t slot_count; // the most bodies at once
    uint32_t seed;
    rp_observer observer;
} rp_world_options;

typedef struct rp_world {
    rp_stage stage; // its actor_count reaches just past the last slot in use
    rp_surroundings surroundings;
    rp_observer observer;
    rp_pool pool;
    uint32_t slot_count;
    rp_turn *turns; // by slot
    uint16_t *generations;
    uint32_t *pilots; // by slot: the id of the player who controls it, or 0

    // Since when a cutscene holds it, or 0. No mind thinks then, and no body comes or goes by
    // itself.
    uint32_t held_tick;

    rp_ruin *ruin;              // NULL in a level without structures
    struct rp_physics *physics; // NULL unless a service needs it

    // What the services keep.
    struct rp_crowd *crowd;
    struct rp_ragdolls *ragdolls; // NULL until a body can be one
    struct rp_history *history;
    struct rp_hits *hits;
    struct rp_rubble *rubble;
    struct rp_breaking *breaking; // NULL without a ruin
    struct rp_fates *fates;
    struct rp_custody *custody;
    struct rp_interactions *interactions;
    struct rp_population *population;
    struct rp_refusals *refusals; // by slot
} rp_world;

typedef struct {
    uint16_t pawn;
    uint32_t team; // 0: the pawn's
    rp_vec3 position;
    float yaw;
} rp_arrangement;

// While the world is held, its times stay those of the tick in which that began.
static inline uint32_t rp_world_present_tick(const rp_world *world) {
    return world->held_tick != 0 ? world->held_tick : world->stage.tick;
}

rp_world *rp_world_create(const rp_world_options *options);
void rp_world_destroy(rp_world *world);

// A body with the pawn's shape and nothing else: see rp_pawn_equip. NULL if every slot is taken.
// The pointer is good until the body is removed.
rp_actor *rp_world_spawn(rp_world *world, const rp_arrangement *arrangement);

// Not during the step: a service does this in its before_step or after_step.
void rp_world_remove(rp_world *world, rp_actor *actor);

// How many slots a match needs beyond one for each player.
uint32_t rp_world_extra_slots(const rp_game *game, uint16_t level, uint32_t max_players);

// Removes every body, and sets out what a match begins with.
void rp_world_begin_match(rp_world *world);

void rp_world_tick(rp_world *world);

// Makes this tick the last of every bubble.
void rp_world_end_slow_motion(rp_world *world);

// Tells the client of the news's actor, and whichever others that see it are in the audience.
void rp_world_report(const rp_world *world, const rp_news *news, rp_visibility audience);

// Counts and reports a mistake of the game's, or a table that is full.
void rp_world_fault(rp_world *world, rp_actor_id actor, const char *text);

// Of every body, and of what the services keep, bit for bit.
uint64_t rp_world_hash(const rp_world *world);

#endif

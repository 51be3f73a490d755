// The bodies and projectiles of one session. It knows no players: whoever owns it fills in each
// body's turn before a tick, and hears what happens.
#ifndef RP_SIM_WORLD_H
#define RP_SIM_WORLD_H

#include "character/turn.h"
#include "sim/trail.h"

typedef struct {
    rp_launch launch;
    rp_flight flight;
    rp_blow blow;
    uint16_t number; // tells it from the others in flight
    uint16_t view_lag;
    uint32_t ticks_flown;
    uint32_t team;
} rp_projectile;

// Each function may be NULL. None may change the world.
typedef struct {
    void *context;
    // `place` is where a strike hit, and otherwise NULL.
    void (*notice)(void *context, const rp_notice *notice, const rp_vec3 *place);
    void (*launched)(void *context, const rp_projectile *projectile);
    // Of a body: clients find for themselves where a projectile meets the level.
    void (*projectile_hit)(void *context, const rp_projectile *projectile, rp_actor_id victim,
                           rp_vec3 place);
} rp_observer;

typedef struct {
    const rp_game *game; // must outlive the world
    uint16_t level;      // or RP_NONE
    uint32_t tick_rate;
    uint32_t slot_count; // the most bodies at once
    uint32_t seed;
    rp_observer observer;
} rp_world_options;

// A body's room on the ground, for pushing.
typedef struct {
    rp_capsule capsule;
    rp_vec3 push;
    uint32_t slot;
    bool is_solid;
} rp_footprint;

typedef struct {
    rp_stage stage; // its actor_count reaches just past the last slot in use
    rp_surroundings surroundings;
    rp_observer observer;
    rp_pool pool;
    uint32_t slot_count;
    float widest_radius; // of any pawn
    rp_turn *turns;      // by slot
    uint16_t *generations;
    rp_trail trail;
    RP_LIST(rp_footprint) footprints; // in order along x, as of the last tick
    RP_LIST(rp_projectile) projectiles;
    uint16_t last_projectile;
    struct rp_poser *posers[RP_MAX_RIGS]; // each is made when it is first needed
} rp_world;

typedef struct {
    uint16_t pawn;
    uint32_t team;
    rp_vec3 position;
    float yaw;
} rp_arrangement;

rp_world *rp_world_create(const rp_world_options *options);
void rp_world_destroy(rp_world *world);

// A body with the pawn's shape and nothing else: see rp_pawn_equip. NULL if every slot is taken.
// The pointer is good until the body is removed.
rp_actor *rp_world_spawn(rp_world *world, const rp_arrangement *arrangement);
void rp_world_remove(rp_world *world, rp_actor *actor);

void rp_world_tick(rp_world *world);

// Of every body and projectile, bit for bit.
uint64_t rp_world_hash(const rp_world *world);

#endif

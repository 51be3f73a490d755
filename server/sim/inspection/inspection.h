// Copies of what an operator may look at. Making one is brief and changes nothing, and it stays
// good on any thread for as long as its arena and the world's game do.
#ifndef RP_SIM_INSPECTION_INSPECTION_H
#define RP_SIM_INSPECTION_INSPECTION_H

#include "sim/inspection/refusals.h"

enum { RP_MAX_SKETCHED_PARTS = 8192 };

typedef struct {
    rp_actor_id id;
    uint32_t player; // who controls it, or 0
    rp_vec3 position;
    float yaw; // of its aim
    uint8_t pawn;
    uint8_t team;
    bool is_dead;
    bool is_stowed;
} rp_sketched_actor;

typedef struct {
    rp_convex convex;
    rp_matrix placement;
    uint32_t colour;
    bool is_loose;
} rp_sketched_part;

// What is left of a site that is no longer as the level has it.
typedef struct {
    uint32_t site;
    const rp_sketched_part *parts;
    uint32_t part_count;
} rp_sketched_wreck;

typedef struct {
    const rp_game *game;
    uint32_t tick;
    rp_sketched_actor *actors;
    uint32_t actor_count;
    rp_sketched_wreck *wrecks;
    uint32_t wreck_count;
    uint32_t omitted_wreck_count; // that have no room within RP_MAX_SKETCHED_PARTS
} rp_sketch;

rp_sketch rp_world_sketch(const rp_world *world, rp_arena *arena);

typedef struct {
    const rp_game *game;
    uint32_t tick;
    uint32_t tick_rate;
    rp_sketched_actor actor;
    const rp_state *state; // NULL if there is no such actor
    rp_refusals refusals;
    uint16_t line; // that it is saying, or RP_NONE
} rp_portrait;

rp_portrait rp_world_portray(const rp_world *world, rp_actor_id id, rp_arena *arena);

#endif

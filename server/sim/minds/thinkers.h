// Fills in the turn of each living body that has a mind and no pilot.
#ifndef RP_MINDS_THINKERS_H
#define RP_MINDS_THINKERS_H

#include "sim/minds/population.h"

enum {
    RP_MAX_NAVMESHES = 8,     // further sizes of walker share the navmesh of the nearest radius
    RP_MAX_SLOWDOWN = 8,      // of thinking, far from every player
    RP_MAX_NOTED_CHANGES = 8, // any more share the box of the nearest
};

// For a tick.
enum {
    RP_MAX_STARTLED_THOUGHTS = 16,
    RP_MAX_COVER_SEARCHES = 2,
    RP_MAX_STALE_PROBES = 4,
};

// Leaves the population without thinkers if the game has no minds.
void rp_thinkers_create(rp_world *world);
void rp_thinkers_release(rp_world *world);

// Gives a body a mind, or NULL, with no memories.
void rp_thinkers_assign(rp_world *world, const rp_actor *actor, const rp_mind *mind);

// Any mind in that slot forgets all, and takes over again as it does from a player.
void rp_thinkers_start_afresh(rp_world *world, uint32_t slot);

void rp_thinkers_take_turns(rp_world *world);
void rp_thinkers_hear(rp_world *world, const rp_notice *notice);
void rp_thinkers_note_ground(rp_world *world, rp_box box);
void rp_thinkers_note_piece(rp_world *world);
uint64_t rp_thinkers_hash(const rp_world *world, uint64_t hash);

// For tests: how often a body's mind has thought since it last took over.
uint32_t rp_thinkers_thoughts(const rp_world *world, const rp_actor *actor);

// Whom a body's mind is after, or 0.
rp_actor_id rp_thinkers_target(const rp_world *world, const rp_actor *actor);

#endif

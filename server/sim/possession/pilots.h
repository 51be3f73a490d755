// How players come into a world's bodies and go from them. None of this may be called while the
// bodies step.
#ifndef RP_POSSESSION_PILOTS_H
#define RP_POSSESSION_PILOTS_H

#include "pilots/baggage.h"
#include "sim/world.h"

// `world->pilots` and the turns have changed already.
typedef struct rp_handover {
    uint32_t player;
    rp_actor_id from;
    rp_actor_id to;            // 0 if its body is being removed
    const rp_baggage *baggage; // what it is left with then
} rp_handover;

// Gives an equipped body, which has just got its pilot, what belongs to the player. `baggage` may
// be NULL.
void rp_pilot_move_in(rp_world *world, rp_actor *body, const rp_baggage *baggage);

// Takes the pilot out for good, without a handover. A rider gets out.
rp_baggage rp_pilot_quit(rp_world *world, rp_actor *body);

// Removes a body now, or else as soon as no player is in it or will return to it.
void rp_body_retire(rp_world *world, rp_actor *body);

// For a body that is about to die. If it still has a pilot afterwards, that player dies with it.
// This may spawn a body, and removes none.
void rp_pilot_before_death(rp_world *world, rp_actor *body);

// The rider of a player's body, or else a free vehicle nearby that it may board; or 0.
rp_actor_id rp_companion_of(rp_world *world, rp_actor_id piloted);

#endif

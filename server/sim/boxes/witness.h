// Tells a player who has asked which boxes its strikes were tested against.
#ifndef RP_BOXES_WITNESS_H
#define RP_BOXES_WITNESS_H

#include "sim/boxes/search.h"
#include "sim/boxes/trail.h"
#include "sim/feed.h"

// A test takes one piece of news, and one more for every RP_BOXES_IN_NEWS boxes. Those that do not
// fit are left out, misses first.
enum { RP_MAX_HIT_TEST_NEWS_IN_SECOND = 40, RP_MAX_WAITING_HIT_TEST_NEWS = 24 };

// Ready when zeroed.
typedef struct rp_witness {
    const rp_feed *feed;
    uint32_t spent; // in news times the tick rate
} rp_witness;

// Has the searches of a player's body reported during the next tick.
void rp_witness_attend(rp_world *world, rp_witness *witness, const rp_feed *feed, rp_actor_id body);

// A stroke that has been tested against a body.
typedef struct {
    const rp_search *search;
    const rp_stroke *stroke;
    const rp_moment *moment;
    const rp_actor *actor;
    const rp_placed_box *placed;
    uint32_t touched; // the box's index, plus 1; 0 for a miss
} rp_trial;

// Does nothing unless the seeker's player attends, and may see that body.
void rp_witness_tell(rp_world *world, const rp_trial *trial);

#endif

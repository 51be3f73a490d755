// Slow motion. Bubbles are surroundings that both sides hold bit for bit, stamped by tick. One
// holds its owner from the tick after it is made, and everybody else the rule's delay later, by
// when their clients have heard of it. It lets go of them as much later.
#ifndef RP_CHARACTER_BUBBLES_H
#define RP_CHARACTER_BUBBLES_H

#include "character/body.h"

enum {
    RP_MAX_BUBBLES = 128,
    RP_MAX_BUBBLE_METRES = 1000,
    RP_LEAST_BUBBLE_SCALE = RP_NORMAL_SCALE / 20,
    // One that has let go of everybody is kept so long, since clients show the past.
    RP_BUBBLE_MEMORY_SECONDS = 2,
};

typedef struct {
    rp_actor_id owner;
    uint32_t begins; // the first tick in which it holds its owner
    uint32_t ends;   // and the first in which it no longer does
    uint32_t scale;  // in 65536ths
    uint32_t own_scale;
    uint32_t radius; // in the steps of a spot; 0: everywhere
    rp_spot centre;
    uint32_t changed; // the tick after that of its last change; it is not sent
} rp_bubble;

typedef struct rp_bubbles {
    const rp_slow_motion_rule *rule;
    uint32_t delay;     // in ticks
    uint32_t changed;   // the latest of any bubble's
    uint32_t forgotten; // the same, of those that have been dropped
    uint32_t count;
    rp_bubble items[RP_MAX_BUBBLES];
} rp_bubbles;

// The rule must outlive its use.
void rp_bubbles_obey(rp_bubbles *bubbles, const rp_slow_motion_rule *rule, uint32_t tick_rate);
void rp_bubbles_copy(rp_bubbles *copy, const rp_bubbles *bubbles);

// The one with the same owner and beginning, or NULL.
rp_bubble *rp_bubbles_find(const rp_bubbles *bubbles, const rp_bubble *like);

// In place of the one with the same owner and beginning, if there is one. In a full table it takes
// the place of one that had let go of everybody by `tick`, and is false if none had.
bool rp_bubbles_put(rp_bubbles *bubbles, const rp_bubble *bubble, uint32_t tick);

// Makes this tick the last of an owner's bubbles.
void rp_bubbles_end(rp_bubbles *bubbles, rp_actor_id owner, uint32_t tick);

// Drops those that ended long enough ago.
void rp_bubbles_forget(rp_bubbles *bubbles, uint32_t tick, uint32_t tick_rate);

// Whether it holds an actor, or what that has launched, in a tick: wherever they are.
static inline bool rp_bubble_is_on(const rp_bubbles *bubbles, const rp_bubble *bubble,
                                   rp_actor_id actor, uint32_t tick) {
    uint32_t delay = bubble->owner == actor ? 0 : bubbles->delay;
    return tick >= bubble->begins + delay && tick < bubble->ends + delay;
}

static inline float rp_bubble_metres(const rp_bubble *bubble) {
    return (float)bubble->radius / RP_SPOTS_IN_METRE;
}

bool rp_bubble_contains(const rp_bubble *bubble, rp_vec3 place);

// The least of those that hold an actor at that place, in 65536ths. `actor` may be 0.
uint32_t rp_bubbles_scale(const rp_bubbles *bubbles, rp_actor_id actor, rp_vec3 place,
                          uint32_t tick);

// Sets the clock of every actor of a stage by where it stands.
void rp_bubbles_slow_actors(const rp_bubbles *bubbles, rp_stage *stage);

// The share of a tick that passes for a projectile of `striker`, which would otherwise go from
// `from` by `travel` in it.
float rp_bubbles_share_of_tick(const rp_bubbles *bubbles, rp_actor_id striker, rp_vec3 from,
                               rp_vec3 travel, uint32_t tick);

#endif

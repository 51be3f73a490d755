// What the player had before its eyes when it gave its input. An update moves the others on before
// it makes input, so their present moment is one that nobody has seen yet.
#ifndef RP_SDK_SIGHT_H
#define RP_SDK_SIGHT_H

#include "net/box_news.h"
#include "riposte/world.h"

struct rp_play;

// How firmly a moment belongs to the next tick's input. Each outranks those before it.
typedef enum {
    RP_SEEN_LAST_FRAME,
    RP_SEEN_WHEN_STEERING,
    RP_SEEN_WHEN_PRESSING,
    RP_SEEN_AND_AIMED // and frames have passed since, so the aim of that time is kept too
} rp_sighting;

typedef struct {
    rp_sighting sighting;
    double tick; // at which the others were shown
    uint16_t yaw;
    int16_t pitch;

    bool holds_moment;   // the frontend draws nothing between its calls to steer
    double steered_tick; // at which the others were shown at the last of those

    bool wants_hit_tests;
    rp_actor_id tested_actor; // whose boxes are arriving
    rp_box_test test;
} rp_eyesight;

// Of two presses before one tick, the first counts.
static inline void rp_sight_note(rp_eyesight *sight, rp_sighting sighting, double tick) {
    if (sight->sighting <= sighting && sight->sighting < RP_SEEN_WHEN_PRESSING) {
        sight->sighting = sighting;
        sight->tick = tick;
    }
}

// box_reports.c: places an actor's boxes as it is shown, in room for RP_MAX_HIT_BOXES. NULL while
// its bones are unknown.
const rp_hit_boxes *rp_shown_boxes(struct rp_play *play, const rp_actor_info *actor,
                                   rp_placed_box *placed);

#endif

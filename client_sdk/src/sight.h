// What the player had before its eyes when it gave its input.
#ifndef RP_SDK_SIGHT_H
#define RP_SDK_SIGHT_H

#include "character/turn.h"
#include "riposte/hit_boxes.h"

typedef struct {
    double tick; // at which the others were shown in the last frame

    // As they were when a command was issued, until that has its tick.
    bool is_held;
    double held_tick;
    rp_steering held_steering;

    bool wants_hit_tests;
    rp_hit_test_event hit_test; // whose boxes are arriving
} rp_eyesight;

#endif

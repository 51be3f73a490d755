// A light bot's play. It sees nothing, so it runs, aims and presses by the dice.
#ifndef RP_BOTS_LIGHT_MIND_H
#define RP_BOTS_LIGHT_MIND_H

#include "dice.h"
#include "riposte/client.h"

// Ready when zeroed, but for the dice.
typedef struct {
    rp_dice dice;
    bool is_peaceful; // it presses nothing
    rp_input input;
    float turning; // radians a second
    rp_id held;    // a button, or 0
    double steered_at;
    double next_course_at;
    double next_touch_at; // when it presses a button, or lets go
} rp_light_mind;

// Sets the client's input. Call it before each update.
void rp_light_mind_play(rp_light_mind *mind, rp_client *client, double now);

#endif

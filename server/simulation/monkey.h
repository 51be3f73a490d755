// A player who goes for whatever it sees, and presses whatever there is, in any game.
#ifndef RP_SIMULATION_MONKEY_H
#define RP_SIMULATION_MONKEY_H

#include "riposte/client.h"

// Ready when zeroed, but for the first three.
typedef struct {
    rp_client *client;
    uint32_t tick_rate;
    uint32_t generator;
    rp_id shunned; // an ability that it never asks for, or 0
    rp_input input;
    rp_id held[8];
    uint32_t held_count;
} rp_monkey;

// True about once in that time, if it is asked in every tick.
bool rp_once_in(uint32_t *generator, uint32_t tick_rate, float seconds);

// Each is called once in a tick.
void rp_monkey_play(rp_monkey *monkey);
void rp_monkey_rest(rp_monkey *monkey);

#endif

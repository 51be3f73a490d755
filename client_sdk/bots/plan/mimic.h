// Plays a recorded player's take, over and over.
#ifndef RP_BOTS_PLAN_MIMIC_H
#define RP_BOTS_PLAN_MIMIC_H

#include "riposte/client.h"

typedef struct {
    const struct rp_take *take;
    double began_at; // the present pass
    uint32_t move;
    uint32_t next_command;
} rp_mimic;

// Begins so far into the take, from 0 to 1.
rp_mimic rp_mimic_begin(const struct rp_take *take, double fraction, double now);

// Whether the client's game has every button and ability of the take. If not, its error says why.
bool rp_mimic_fits(const rp_mimic *mimic, const rp_client *client);

// Sets the client's input. Call it before each update.
void rp_mimic_play(rp_mimic *mimic, rp_client *client, double now);

#endif

// What belongs to a player and not to its body: some attributes, and some abilities' cooldowns.
#ifndef RP_PILOTS_BAGGAGE_H
#define RP_PILOTS_BAGGAGE_H

#include "pilots/possession.h"

// In the order of the game's lists. Empty when zeroed.
typedef struct {
    bool is_packed;
    uint32_t packed_tick;
    float bases[RP_MAX_PLAYER_ATTRIBUTES];
    struct {
        uint32_t spent;
        uint32_t ticks_left;
        uint32_t length;
    } cooldowns[RP_MAX_PLAYER_ABILITIES];
} rp_baggage;

rp_baggage rp_baggage_pack(const rp_stage *stage, const rp_actor *actor);

// In place of what the body has. Cooldowns have run on since the packing.
void rp_baggage_unpack(rp_stage *stage, rp_actor *actor, const rp_baggage *baggage);

#endif

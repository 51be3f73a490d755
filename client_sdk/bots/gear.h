// The state of a bot's weapons and lock. A change in it shows what an ability is for.
#ifndef RP_BOTS_GEAR_H
#define RP_BOTS_GEAR_H

#include "lore.h"

enum { RP_GEAR_HANDS = 2 };

typedef struct {
    rp_actor_id lock;
    rp_weapon_info held[RP_GEAR_HANDS]; // zeroed for an empty hand
} rp_gear;

rp_gear rp_gear_of(const rp_client *client);

// What the ability that ran between the two has shown itself to be for, and in which hand.
rp_ability_purpose rp_gear_purpose(const rp_gear *before, const rp_gear *after, rp_hand *hand);

static inline bool rp_gear_is_armed(const rp_gear *gear) {
    return gear->held[RP_HAND_RIGHT].weapon != 0 || gear->held[RP_HAND_LEFT].weapon != 0;
}

#endif

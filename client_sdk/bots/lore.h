// What the bots have found out about the game's abilities. They all share it, so a crowd learns a
// game in seconds.
#ifndef RP_BOTS_LORE_H
#define RP_BOTS_LORE_H

#include "riposte/client.h"

// How far away a bot's foe is.
typedef enum { RP_RANGE_CLOSE, RP_RANGE_FAR, RP_RANGE_NONE, RP_RANGE_COUNT } rp_range;

typedef struct {
    float tries;
    float hits;
} rp_track_record;

typedef struct {
    rp_id ability;
    rp_track_record records[RP_RANGE_COUNT];
    float projectile_speed; // 0 if it has launched none
} rp_ability_lore;

enum { RP_LORE_ABILITIES = 512 };

// Ready when zeroed.
typedef struct {
    rp_ability_lore abilities[RP_LORE_ABILITIES];
} rp_lore;

// Two abilities of a very large game may push each other out, and are then learnt anew.
rp_ability_lore *rp_lore_of(rp_lore *lore, rp_id ability);

// How gladly a bot starts it, beside others. Never 0, so that everything is tried now and then.
float rp_lore_appeal(const rp_ability_lore *known, rp_range range);

#endif

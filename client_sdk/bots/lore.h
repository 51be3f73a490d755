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

typedef enum {
    RP_PURPOSE_UNKNOWN, // so it is judged by its hits
    RP_PURPOSE_FIRE,
    RP_PURPOSE_RELOAD,
    RP_PURPOSE_SWITCH,
    RP_PURPOSE_LOCK,
    RP_PURPOSE_MOVE // to another body
} rp_ability_purpose;

// Of an ability that is used with a weapon in the right hand, or with none.
typedef struct {
    rp_id ability;
    rp_id weapon;
    rp_ability_traits traits;
    bool has_traits;
    rp_ability_purpose purpose;
    rp_hand hand; // that the purpose concerns
    rp_track_record records[RP_RANGE_COUNT];
    float projectile_speed; // 0 if it has launched none
} rp_ability_lore;

enum { RP_LORE_ABILITIES = 4096 };

// Ready when zeroed.
typedef struct {
    rp_ability_lore abilities[RP_LORE_ABILITIES];
    bool are_hits_reported; // so there is no need to guess at them
} rp_lore;

// Two abilities of a very large game may push each other out, and are then learnt anew.
rp_ability_lore *rp_lore_of(rp_lore *lore, rp_id ability, rp_id weapon);

// The same, with its traits.
rp_ability_lore *rp_lore_look_up(rp_lore *lore, const rp_client *client, rp_id ability,
                                 rp_id weapon);

// An untried ability starts as if it hit every other time.
float rp_lore_hit_rate(const rp_ability_lore *known, rp_range range);

// How gladly a bot starts it, beside others. Never 0, so that everything is tried now and then.
float rp_lore_appeal(const rp_ability_lore *known, rp_range range);

#endif

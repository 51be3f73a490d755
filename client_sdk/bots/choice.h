// Which ability suits the moment.
#ifndef RP_BOTS_CHOICE_H
#define RP_BOTS_CHOICE_H

#include "senses.h"

typedef enum { RP_INTENT_ANY, RP_INTENT_ATTACK, RP_INTENT_DEFEND } rp_intent;

// It strikes, and not with a weapon.
static inline bool rp_is_blow(const rp_ability_traits *traits) {
    return traits->reach > 0 && !traits->fires;
}

static inline bool rp_is_defence(const rp_ability_traits *traits) {
    return (traits->guards || traits->dodges) && traits->reach == 0 && !traits->fires;
}

// The running attack of the foe's that can reach the bot, or 0.
rp_id rp_threat_of_foe(rp_lore *lore, const rp_senses *senses);

rp_range rp_range_of(const rp_senses *senses);

// By chance, among those that could start and have some appeal. NULL if there is none.
const rp_ability_info *rp_choose(rp_lore *lore, const rp_senses *senses, rp_intent intent,
                                 const rp_ability_info *granted, size_t count);

#endif

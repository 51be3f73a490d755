// Which ability suits the moment.
#ifndef RP_BOTS_CHOICE_H
#define RP_BOTS_CHOICE_H

#include "senses.h"

rp_range rp_range_of(const rp_senses *senses);

// By chance, among those that could start and have some appeal. NULL if there is none.
const rp_ability_info *rp_choose(rp_lore *lore, const rp_senses *senses,
                                 const rp_ability_info *granted, size_t count);

#endif

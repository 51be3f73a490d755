// Games that are made from a seed: random tags, attributes, effects and abilities that refer to one
// another, in a small yard. Each also has a few fixed things, whose fate a check can work out.
#ifndef RP_SIMULATION_INVENTION_H
#define RP_SIMULATION_INVENTION_H

#include "content/files.h"

// An ability that has no button, and costs 1 of an attribute that nothing else changes.
#define RP_TOLL_ABILITY "toll"
#define RP_TOLL_ATTRIBUTE "Coins"
enum { RP_TOLL_PURSE = 1000000 };

// An effect without an end, which is only ever applied with "while_active".
#define RP_HELD_EFFECT "held"

// Only effects and running abilities give the tags beneath this one.
#define RP_LENT_TAG "Lent"

// Each edition after 0 has some of the files rewritten.
void rp_invent_game(rp_files *files, uint32_t seed, uint32_t edition);

// Adds to any game things that nothing uses, and that move the numbers of the rest.
void rp_invent_padding(rp_files *files);

#endif

#ifndef RP_TESTS_BOTS_PLAYING_H
#define RP_TESTS_BOTS_PLAYING_H

#include "bots/mind.h"
#include "link/table.h"

// One tick in which the mind plays the table's first guest.
void play_tick(table *self, rp_mind *mind);

#endif

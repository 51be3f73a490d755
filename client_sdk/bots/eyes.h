// Whom a bot sees, and which part of them it aims at.
#ifndef RP_BOTS_EYES_H
#define RP_BOTS_EYES_H

#include "senses.h"

// Its id is 0 if there is none in sight.
rp_actor_info rp_nearest_enemy(const rp_senses *senses);

// Where a bot without a foe should go: a spirit to a body, and any other to the enemies of a wave
// or a duel. Its id is 0 if there is none.
rp_actor_info rp_nearest_goal(const rp_senses *senses, bool is_duelling);

// The place to hold, in a mode whose module counts towards a goal: a body that is neither solid nor
// a player's. Its id is 0 if there is none.
rp_actor_info rp_nearest_marker(const rp_senses *senses);

// The centre of the foe's bulkiest or highest hit box that the level does not hide, as it is shown.
// False if all are hidden.
bool rp_find_mark(const rp_senses *senses, bool aims_high, rp_vector *mark);

#endif

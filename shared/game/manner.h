// A body's mood and whom it looks at. Both follow from the rest of its state, so they end with
// their causes and are predicted and rolled back with them.
#ifndef RP_GAME_MANNER_H
#define RP_GAME_MANNER_H

#include "character/speech.h"

// The highest level among its effects that are on and its running abilities; of equals, the newest.
rp_mood_code rp_mood_of(const rp_game *game, const rp_state *state);

// The target of its newest ability that looks at one, else that of a lock that is shown, else
// whom the server has it watch; or 0. A client adds speakers and listeners, which it knows of.
rp_actor_id rp_gaze_of(const rp_game *game, const rp_state *state);

#endif

// The step that advances characters by one tick. Server and client both run it.
#ifndef RP_GAME_STEP_H
#define RP_GAME_STEP_H

#include "character/turn.h"

// Advances the stage to its next tick, with the turns in its surroundings.
void rp_characters_step(rp_stage *stage);

// Its two halves: all that comes before moving, and then that.
void rp_characters_act(rp_stage *stage);
void rp_characters_move(rp_stage *stage);

#endif

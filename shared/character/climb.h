// A body that walks on floors, walls and ceilings. To the level it is a ball. Its feet are on that
// ball, and turn to whatever it touches.
#ifndef RP_CHARACTER_CLIMB_H
#define RP_CHARACTER_CLIMB_H

#include "character/attitude.h"
#include "character/crawl.h"

typedef struct {
    rp_attitude attitude;
    rp_grip grip;
    rp_vec3 base;        // the ball's lowest point
    float rise;          // the upward speed that it left the body with
    float loose_seconds; // until it grips again
} rp_climber;

void rp_climb_start(const rp_game *game, rp_state *state);
bool rp_climber_is_sound(const rp_climber *climber);

// Between these two, the velocity of a body that has a grip is its level pace, so that steering,
// dashes and clips treat it as a walker. `wanted` is level.
void rp_climb_begin(const rp_stage *stage, rp_state *state, rp_vec3 wanted, float seconds);
void rp_climb_end(const rp_stage *stage, rp_state *state, float seconds);

// Both need a level. The first goes between the two above.
void rp_climb_advance(const rp_stage *stage, rp_state *state, const rp_walker *walker,
                      float seconds);
void rp_climb_shove(const rp_stage *stage, rp_state *state, rp_vec3 displacement);

void rp_climb_let_go(const rp_game *game, rp_state *state);

// Whether it has gone over something and back underneath, and so would circle it for ever.
bool rp_climb_is_circling(const rp_game *game, const rp_state *state);

// The level steering that takes it that way.
rp_vec3 rp_climb_intent_for(const rp_game *game, const rp_state *state, rp_vec3 way);

#endif

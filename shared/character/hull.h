// A tank or a mech: a hull that turns slowly and goes where it points, and a turret on top.
//
// The body's steering holds where the turret really points, so whatever aims needs no knowledge of
// hulls. Whoever writes another yaw or pitch there says where it is wanted.
#ifndef RP_CHARACTER_HULL_H
#define RP_CHARACTER_HULL_H

#include "character/attitude.h"

typedef struct {
    uint16_t yaw;
    int16_t pitch;
} rp_turret_aim;

typedef struct {
    rp_attitude attitude;
    rp_vec3 up;
    float heading;
    float throttle; // the share of its speed that it is trying for, below 0 in reverse
    float twist;    // the turret's yaw and pitch on the hull
    float elevation;
    rp_turret_aim wanted; // in the world, as is the next
    rp_turret_aim pointed;
} rp_hull;

static inline rp_hull *rp_hull_of(const rp_game *game, const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_MOVEMENT);
}

void rp_hull_start(const rp_game *game, rp_state *state);
bool rp_hull_is_sound(const rp_hull *hull);

// Turns and tilts the hull, and then the turret. It comes first in a tick.
void rp_hull_turn(rp_stage *stage, rp_actor *actor);

// Each is from -1 to 1.
typedef struct {
    float throttle;
    float turn; // to the left
} rp_hull_controls;

// What a driver does to go that way, who may hold it for a quarter of a second.
rp_hull_controls rp_hull_controls_for(const rp_game *game, const rp_state *state, rp_vec3 way);

#endif

// Joins movement to the game.
#include "character/impulses.h"
#include "character/system.h"

static const rp_step_kind *const steps[] = {&rp_dash_step, &rp_launch_step, NULL};

const rp_system rp_movement_system = {.steps = steps, .shapes = rp_impulse_shapes};

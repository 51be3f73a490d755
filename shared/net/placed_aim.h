// How an aim is rounded for the other players.
#ifndef RP_NET_PLACED_AIM_H
#define RP_NET_PLACED_AIM_H

#include "character/body.h"
#include "net/placement.h"

static inline void rp_placement_aim(rp_placement *placement, const rp_steering *steering) {
    const int32_t half_step = RP_PLACED_ANGLE_STEP / 2;
    placement->yaw = (uint8_t)((steering->yaw + half_step) / RP_PLACED_ANGLE_STEP);
    placement->pitch =
        (int8_t)((steering->pitch + RP_FULL_TURN + half_step) / RP_PLACED_ANGLE_STEP);
}

#endif

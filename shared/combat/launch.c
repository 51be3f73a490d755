#include "combat/launch.h"

#include "base/hash.h"

rp_launch rp_launch_of(const rp_strike *strike, const rp_aim *aim, uint32_t tick) {
    return (rp_launch){.strike = strike,
                       .tick = tick,
                       .origin = rp_spot_of(aim->origin),
                       .yaw = aim->yaw,
                       .pitch = aim->pitch,
                       .age =
                           (uint32_t)rp_clamp(aim->age * RP_AGE_STEPS + 0.5F, 0, RP_AGE_STEPS - 1)};
}

rp_flight rp_launch_flight(const rp_launch *launch) {
    rp_aim aim = {
        .origin = rp_spot_position(launch->origin), .yaw = launch->yaw, .pitch = launch->pitch};
    return rp_flight_of(launch->strike, &aim);
}

float rp_launch_seconds(const rp_launch *launch, float ticks, uint32_t tick_rate) {
    const float rounding_seconds = 1e-5F;
    float seconds = (ticks + (float)launch->age / RP_AGE_STEPS) / (float)tick_rate;
    return seconds + rounding_seconds < launch->strike->seconds ? seconds : launch->strike->seconds;
}

static bool start_alike(const rp_launch *first, const rp_launch *second) {
    return first->strike == second->strike && first->tick == second->tick &&
           first->age == second->age && first->target == second->target &&
           memcmp(&first->origin, &second->origin, sizeof first->origin) == 0;
}

static bool is_small(int16_t turn) {
    return turn >= -(1 << (RP_PELLET_TURN_BITS - 1)) && turn < 1 << (RP_PELLET_TURN_BITS - 1);
}

bool rp_volley_add(rp_volley *volley, const rp_launch *launch) {
    if (volley->count == 0) {
        *volley = (rp_volley){.first = *launch, .count = 1};
        return true;
    }
    int16_t yaw = (int16_t)(launch->yaw - volley->first.yaw);
    int16_t pitch = (int16_t)(launch->pitch - volley->first.pitch);
    if (volley->count == RP_VOLLEY_PELLETS || !start_alike(&volley->first, launch) ||
        !is_small(yaw) || !is_small(pitch)) {
        return false;
    }
    volley->turns[volley->count][0] = yaw;
    volley->turns[volley->count][1] = pitch;
    volley->count++;
    return true;
}

rp_launch rp_volley_launch(const rp_volley *volley, uint32_t index) {
    rp_launch launch = volley->first;
    launch.yaw = (uint16_t)(launch.yaw + volley->turns[index][0]);
    launch.pitch = (int16_t)(launch.pitch + volley->turns[index][1]);
    return launch;
}

uint32_t rp_pellet_cause(uint32_t cause, uint32_t index) {
    return index == 0 ? cause : rp_hash_pair(~cause, index);
}

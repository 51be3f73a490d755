// Wind with gusts. It is a function of place and time, so all who ask agree.
#ifndef RP_SECONDARY_WIND_H
#define RP_SECONDARY_WIND_H

#include "base/vector.h"

typedef struct {
    rp_vec3 velocity;   // the mean
    float gusts;        // the most that the speed strays by, as a part of the mean
    float gust_seconds; // about how long from one to the next; more than 0
} rp_weather;

rp_vec3 rp_wind_at(const rp_weather *weather, rp_vec3 place, double seconds);

#endif

#include "secondary/wind.h"

#include "anim/solver_math.h"

// How far gusts veer, against how far they strengthen.
static const float veer = 0.4F;

static float wave(double cycles) {
    return rp_sin((float)(cycles - floor(cycles)) * 2 * RP_PI);
}

// Gusts travel with the wind. Their waves have no common period.
rp_vec3 rp_wind_at(const rp_weather *weather, rp_vec3 place, double seconds) {
    rp_vec3 mean = weather->velocity;
    float square = rp_vec3_dot(mean, mean);
    if (weather->gusts == 0 || square < RP_NO_LENGTH) {
        return mean;
    }
    double cycles =
        (seconds - rp_vec3_dot(place, mean) / rp_max(square, 1)) / weather->gust_seconds;
    float surge = 0.5F * wave(cycles) + 0.3F * wave(cycles * 0.382) + 0.2F * wave(cycles * 3.303);
    rp_vec3 wind = rp_vec3_scale(mean, 1 + weather->gusts * surge);
    return rp_vec3_along(wind, rp_vec3_cross(RP_UP, mean),
                         weather->gusts * veer * wave(cycles * 1.414));
}

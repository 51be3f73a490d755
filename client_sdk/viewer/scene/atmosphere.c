#include "scene/atmosphere.h"

enum { SIGHT_STEPS = 14, SUN_STEPS = 10 };

// Lengths are in kilometres, and coefficients for each kilometre where the matter is densest.
static const float ground_radius = 6360;
static const float top_radius = 6430;
static const vec3s eye = {{0, 6360.3F, 0}};
static const vec3s gas_scattering = {{0.0058F, 0.0135F, 0.0331F}};
static const vec3s ozone_absorption = {{0.00065F, 0.00188F, 0.00009F}};
static const float dust_scattering = 0.03F;

// Stands in for light that is scattered more than once, without which the horizon is brown.
static const vec3s rescattered = {{0.018F, 0.028F, 0.042F}};

// Densities, as shares of the greatest.
typedef struct {
    float gas, dust, ozone;
} mixture;

static mixture air_at(vec3s point, float haze) {
    float height = fmaxf(glms_vec3_norm(point) - ground_radius, -20);
    return (mixture){expf(-height / 8), haze * expf(-height / 1.2F),
                     fmaxf(1 - fabsf(height - 25) / 15, 0)};
}

static vec3s scattering_of(mixture air) {
    return glms_vec3_adds(glms_vec3_scale(gas_scattering, air.gas), dust_scattering * air.dust);
}

static vec3s extinction_of(mixture air) {
    return rp_moved(scattering_of(air), ozone_absorption, air.ozone);
}

static vec3s surviving(vec3s extinction, float length) {
    return rp_xyz(expf(-extinction.x * length), expf(-extinction.y * length),
                  expf(-extinction.z * length));
}

static float distance_to_space(vec3s start, vec3s direction) {
    float along = glms_vec3_dot(start, direction);
    float inside = top_radius * top_radius - glms_vec3_norm2(start);
    return sqrtf(fmaxf(along * along + inside, 0)) - along;
}

typedef struct {
    vec3s middle;
    float length;
} stretch;

// They lengthen along the way, as the air thins.
static stretch stretch_of(vec3s start, vec3s direction, int index, int count) {
    float unit = distance_to_space(start, direction) / (float)(count * count);
    float length = unit * (float)(2 * index + 1);
    return (stretch){rp_moved(start, direction, unit * (float)(index * index) + length / 2),
                     length};
}

static vec3s transmittance(vec3s start, vec3s direction, float haze) {
    vec3s depth = glms_vec3_zero();
    for (int index = 0; index < SUN_STEPS; index++) {
        stretch part = stretch_of(start, direction, index, SUN_STEPS);
        depth = rp_moved(depth, extinction_of(air_at(part.middle, haze)), part.length);
    }
    return surviving(depth, 1);
}

vec3s rp_air_filter(vec3s direction, float haze) {
    return glms_vec3_div(transmittance(eye, direction, haze),
                         transmittance(eye, rp_xyz(0, 1, 0), haze));
}

// Rayleigh's phase function for gas, and Henyey and Greenstein's for dust.
static vec3s turned_by(mixture air, float cosine) {
    const float forward = 0.7F;
    float gas = 3 * (1 + cosine * cosine) / (16 * GLM_PIf);
    float dust = (1 - forward * forward) /
                 (4 * GLM_PIf * powf(1 + forward * forward - 2 * forward * cosine, 1.5F));
    return scattering_of((mixture){.gas = air.gas * gas, .dust = air.dust * dust});
}

vec3s rp_air_glow(vec3s direction, vec3s to_sun, float haze) {
    float cosine = glms_vec3_dot(direction, to_sun);
    vec3s indirect = glms_vec3_scale(rescattered, glm_clamp(0.13F + 1.6F * to_sun.y, 0.02F, 1));
    vec3s glow = glms_vec3_zero();
    vec3s seen = glms_vec3_one();
    for (int index = 0; index < SIGHT_STEPS; index++) {
        stretch part = stretch_of(eye, direction, index, SIGHT_STEPS);
        mixture air = air_at(part.middle, haze);
        vec3s source = glms_vec3_add(
            glms_vec3_mul(turned_by(air, cosine), transmittance(part.middle, to_sun, haze)),
            glms_vec3_mul(scattering_of(air), indirect));
        vec3s half = surviving(extinction_of(air), part.length / 2);
        seen = glms_vec3_mul(seen, half);
        glow = rp_moved(glow, glms_vec3_mul(source, seen), part.length);
        seen = glms_vec3_mul(seen, half);
    }
    return glow;
}

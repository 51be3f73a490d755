// The sun, the moon, the sky and the fog of a stage. Colours are linear.
#ifndef RP_VIEWER_STAGE_DAYLIGHT_H
#define RP_VIEWER_STAGE_DAYLIGHT_H

#include "stage/reading.h"

typedef struct {
    vec3s to_sun; // which may have set
    float haze;
    vec3s tint; // times the brightness
    vec3s ground;
    float ambient;
    float clouds;
    float wind;
    float stars; // 0 by day
} rp_sky;

// A density is the inverse of the distance that hides half of what lies behind it.
typedef struct {
    float density;
    bool has_colour; // or else it has the horizon's
    vec3s colour;
    float mist_density; // at its level and below
    float mist_level;
    float mist_height; // over which it thins by half
    float shafts;
} rp_fog;

typedef struct {
    bool is_night; // and then the next two are the moon's
    vec3s to_sun;
    vec3s sunlight; // as it reaches the ground
    rp_sky sky;
    rp_fog fog;
} rp_daylight;

void rp_daylight_read(rp_daylight *daylight, rp_view_form stage);

#endif

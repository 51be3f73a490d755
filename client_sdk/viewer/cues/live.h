// An element that is being played. All that it shows is worked out from the time.
#ifndef RP_VIEWER_CUES_LIVE_H
#define RP_VIEWER_CUES_LIVE_H

#include "cues/incident.h"

enum { RP_TRAIL_STEPS = 20, RP_TRAIL_SAMPLES = RP_TRAIL_STEPS + 2 };

#define RP_FADE_SECONDS 0.15F

typedef struct {
    double seconds;
    vec3s points[2];
} rp_fix;

typedef struct {
    const rp_element *element; // NULL if the slot is free
    rp_incident incident;
    uint32_t serial; // from 1, in the order of starting
    uint32_t seed;
    rp_colour colour; // the style's own
    float scale;
    double start_seconds;
    double end_seconds;    // INFINITY while it lasts
    bool is_located;       // else it is hidden
    rp_fix before, now;    // where it was in the last frame, and in this
    uint32_t made;         // particles, or samples of its trail
    uint32_t first_sample; // those before it were taken before it was last hidden
    vec3s samples[RP_TRAIL_SAMPLES][2];
} rp_live_element;

// From 0 to 1, and the same for the same two numbers.
float rp_chance(uint32_t seed, uint32_t draw);
float rp_chance_in(rp_range range, uint32_t seed, uint32_t draw);

// How far through its `seconds` it is. One that lasts goes round and round.
float rp_live_progress(const rp_live_element *playing);

// From 0 to 1. One that lasts fades in and out.
float rp_live_presence(const rp_live_element *playing);

// At a moment between the last frame and this. A trail's edge swings round its first point.
rp_fix rp_live_fix_at(const rp_live_element *playing, double seconds);

// Of length 1, and square to the direction.
vec3s rp_square_to(vec3s direction);

#endif

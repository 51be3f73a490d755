// The particles of emitters. Each is born at an exact moment, wherever its emitter then was, and
// its flight is a formula of its age, so the frame rate changes nothing.
#ifndef RP_VIEWER_CUES_MOTES_H
#define RP_VIEWER_CUES_MOTES_H

#include "cues/paint.h"

enum { RP_MOST_MOTES = 4096 };

typedef struct {
    const rp_live_element *emitter;
    uint32_t serial; // the emitter's; if that has changed, it was taken back
    uint32_t seed;
    double birth_seconds;
    float life_seconds;
    vec3s origin; // where the emitter was
    vec3s offset;
    vec3s velocity;
} rp_mote;

typedef struct {
    size_t count;
    rp_mote motes[RP_MOST_MOTES];
} rp_motes;

void rp_motes_sweep(rp_motes *motes, double now_seconds);

// Adds those that were due since the last frame.
void rp_motes_emit(rp_motes *motes, rp_live_element *emitter);
void rp_motes_paint(const rp_motes *motes, const rp_brush *with, double now_seconds);

#endif

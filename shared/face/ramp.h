// Smooth rises and falls in time.
#ifndef RP_FACE_RAMP_H
#define RP_FACE_RAMP_H

#include "base/scalar.h"

// 0 until `start`, and 1 from `length` later.
static inline float rp_ramp(float seconds, float start, float length) {
    float share = rp_clamp((seconds - start) / length, 0, 1);
    return share * share * (3 - 2 * share);
}

// 1 from `start` to `end`, rising for `rise` before that and falling for `fall` after.
static inline float rp_plateau(float seconds, float start, float end, float rise, float fall) {
    return rp_ramp(seconds, start - rise, rise) * (1 - rp_ramp(seconds, end, fall));
}

#endif

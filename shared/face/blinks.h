// How far the lids are shut, from 0 to 1.
#ifndef RP_FACE_BLINKS_H
#define RP_FACE_BLINKS_H

#include <stdint.h>

// In a blink that began so long ago, which may be any time.
float rp_blink_closure(double seconds, float depth);

// In the blinks that have no cause: 2 to 10 s apart, and from 0.5 to 1 deep.
float rp_idle_blink_closure(uint32_t seed, double seconds);

#endif

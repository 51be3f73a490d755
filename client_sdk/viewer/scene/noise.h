// Numbers that look random, and are the same every time.
#ifndef RP_VIEWER_SCENE_NOISE_H
#define RP_VIEWER_SCENE_NOISE_H

#include <stdint.h>

// From 0 to 1.
float rp_noise_at(uint32_t index);

// From 0 to 1, with a new height at each whole number and smooth between them.
float rp_noise_along(float place, uint32_t seed);

// Round heaps on a square of side 1 that repeats, `count` along each side. From 0 to 1.
float rp_noise_heaps(float x, float y, int count);

#endif

// A change to the colours of a whole frame, under the HUD: for being hurt, dead or in slow motion.
#ifndef RP_VIEWER_SCENE_GRADE_H
#define RP_VIEWER_SCENE_GRADE_H

#include "scene/space.h"

// Zeroed, it changes nothing. A colour's alpha is its strength.
typedef struct {
    float saturation;   // -1 is grey, and 1 twice as vivid
    rp_colour tint;     // multiplies
    rp_colour vignette; // covers the corners
} rp_grade;

#endif

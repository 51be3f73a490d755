// The sun of a stage.
#ifndef RP_VIEWER_STAGE_DAYLIGHT_H
#define RP_VIEWER_STAGE_DAYLIGHT_H

#include "stage/reading.h"

typedef struct {
    vec3s to_sun;
    vec3s sunlight; // linear
} rp_daylight;

void rp_daylight_read(rp_daylight *daylight, rp_form stage);

#endif

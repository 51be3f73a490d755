// How the air of an Earth-like planet dims and scatters sunlight, for an eye on the ground.
#ifndef RP_VIEWER_SCENE_ATMOSPHERE_H
#define RP_VIEWER_SCENE_ATMOSPHERE_H

#include "scene/space.h"

// `haze` is 0 for clean air and 1 for dusty air.

// The share of each colour that comes through from a direction, beside that from straight above.
vec3s rp_air_filter(vec3s direction, float haze);

// The light of the sky in a direction, for a sun of strength 1.
vec3s rp_air_glow(vec3s direction, vec3s to_sun, float haze);

#endif

// What tracers, beams, zones and the point that the player is choosing look like.
#ifndef RP_VIEWER_SCENE_STRIKES_H
#define RP_VIEWER_SCENE_STRIKES_H

#include "scene/brush.h"

void rp_strikes_draw(const rp_scene *scene, const rp_brush *with);

#endif

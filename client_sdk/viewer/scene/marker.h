// Marks the point that the player is choosing for an ability.
#ifndef RP_VIEWER_SCENE_MARKER_H
#define RP_VIEWER_SCENE_MARKER_H

#include "scene/brush.h"

void rp_marker_draw(const rp_scene *scene, const rp_brush *with);

#endif

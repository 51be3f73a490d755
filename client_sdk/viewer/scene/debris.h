// What crumbled parts leave: chips, clouds of dust, and slivers of glass.
#ifndef RP_VIEWER_SCENE_DEBRIS_H
#define RP_VIEWER_SCENE_DEBRIS_H

#include "scene/brush.h"
#include "scene/ruins.h"

void rp_debris_draw(const rp_ruins *ruins, const rp_client *client, const rp_brush *with);

#endif

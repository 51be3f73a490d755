// Each actor again, where the server last said that it was.
#ifndef RP_VIEWER_DEBUG_GHOSTS_H
#define RP_VIEWER_DEBUG_GHOSTS_H

#include "render/inspection.h"
#include "scene/camera.h"

// A ghost has the shape of the hit boxes that are shown, or else that of the capsule.
void rp_ghosts_add(rp_inspection *inspection, const rp_scene *scene, const rp_camera *camera);

#endif

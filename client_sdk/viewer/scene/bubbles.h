// Shows slow motion: each bubble, and a cold grade while the watched body is in one.
#ifndef RP_VIEWER_SCENE_BUBBLES_H
#define RP_VIEWER_SCENE_BUBBLES_H

#include "scene/brush.h"
#include "scene/grade.h"

void rp_draw_bubbles(const rp_scene *scene, const rp_brush *with);

// Leaves the vignette of a grade that has one.
rp_grade rp_grade_slowed(rp_grade grade, const rp_scene *scene);

#endif

// Where a mirror is seen from behind.
#ifndef RP_VIEWER_SCENE_REFLECTION_H
#define RP_VIEWER_SCENE_REFLECTION_H

#include "scene/lens.h"
#include "stage/mirrors.h"

// The share of the screen that the bounds of the mirror's face cover: 0 if it is out of sight.
float rp_mirror_share(const rp_mirror *mirror, const rp_lens *lens);

// A lens that sees what a mirror in sight shows, and nothing behind the mirror. It is right-handed
// like any other, so faces keep their winding.
rp_lens rp_mirror_lens(const rp_mirror *mirror, const rp_lens *lens);

#endif

// Turns light into the colours of a display: exposure, bloom, the tone mapper and the grade.
#ifndef RP_VIEWER_RENDER_TONE_PASS_H
#define RP_VIEWER_RENDER_TONE_PASS_H

#include "render/image.h"
#include "stage/post.h"

// The grade goes on top of that of `post`. The bloom may be NULL.
void rp_tone_pass_draw(rp_gpu *gpu, const rp_post *post, const rp_grade *grade,
                       const rp_image *light, const rp_image *bloom, const rp_image *target);

#endif

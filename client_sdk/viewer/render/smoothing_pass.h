// Anti-aliasing, of an image that has been tone mapped.
#ifndef RP_VIEWER_RENDER_SMOOTHING_PASS_H
#define RP_VIEWER_RENDER_SMOOTHING_PASS_H

#include "render/image.h"
#include "stage/post.h"

// It is ready when zeroed.
typedef struct {
    rp_image edges;
    rp_image shares;
} rp_smoothing_pass;

// The kind is fast or fine, and the two images are of one size.
void rp_smoothing_pass_draw(rp_smoothing_pass *pass, rp_gpu *gpu, rp_smoothing kind,
                            const rp_image *source, const rp_image *target);

#endif

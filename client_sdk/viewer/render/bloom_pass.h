// Spreads the light that is brighter than the threshold, down and up a chain of smaller images.
#ifndef RP_VIEWER_RENDER_BLOOM_PASS_H
#define RP_VIEWER_RENDER_BLOOM_PASS_H

#include "render/image.h"
#include "stage/post.h"

enum { RP_BLOOM_LEVELS = 12 };

// It is ready when zeroed.
typedef struct {
    rp_image levels[RP_BLOOM_LEVELS];
} rp_bloom_pass;

// Gives the exposed light to add, before its strength is applied; or NULL if there is no bloom.
const rp_image *rp_bloom_pass_draw(rp_bloom_pass *pass, rp_gpu *gpu, const rp_post *post,
                                   const rp_image *light);

#endif

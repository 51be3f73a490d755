// A texture that can be drawn into.
#ifndef RP_VIEWER_RENDER_IMAGE_H
#define RP_VIEWER_RENDER_IMAGE_H

#include "render/gpu.h"

typedef struct {
    int width, height;
} rp_extent;

// Rounded up, so it is never empty.
rp_extent rp_extent_scaled(rp_extent size, float factor);

// It is ready to be fitted when zeroed.
typedef struct {
    rp_extent size;
    GLenum format;
    GLuint texture; // clamped at its edges, and filtered unless it holds integers
    GLuint framebuffer;
} rp_image;

// Gives it this size and internal format, and tells whether that emptied it. If the driver refuses,
// it prints why and the GPU has failed.
bool rp_image_fit(rp_image *image, rp_gpu *gpu, rp_extent size, GLenum format);

// Drawing goes to all of it.
void rp_image_begin(const rp_image *image);

// Draws all of it from another, with the program in use, which includes filter.glsl.
void rp_image_filter(const rp_image *image, rp_gpu *gpu, const rp_image *source);
void rp_image_show(const rp_image *image, rp_extent window);

// Three bytes for each pixel, bottom row first.
void rp_image_read(const rp_image *image, unsigned char *pixels);

#endif

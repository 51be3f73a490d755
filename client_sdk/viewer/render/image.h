// The image that a frame is drawn into. Unlike a window's, it has the size that was asked for,
// and can be read back when something covers the window.
#ifndef RP_VIEWER_RENDER_TARGET_H
#define RP_VIEWER_RENDER_TARGET_H

#include <epoxy/gl.h>

typedef struct {
    int width, height;
} rp_extent;

typedef struct {
    rp_extent size;
    GLsizei samples; // 0 for no anti-aliasing
    GLuint scene, scene_colour, scene_depth;
    GLuint finished, finished_colour;
} rp_target;

void rp_target_create(rp_target *target, bool is_smooth);

// Binds and clears it. Prints why and gives false if the driver refuses the size.
bool rp_target_begin(rp_target *target, rp_extent size);

// After this, drawing goes to the finished image, which has one sample for each pixel.
void rp_target_resolve(const rp_target *target);
void rp_target_show(const rp_target *target, rp_extent window);

// Three bytes for each pixel, bottom row first.
void rp_target_read(const rp_target *target, unsigned char *pixels);

#endif

// Draws the level's triangles.
#ifndef RP_VIEWER_RENDER_LEVEL_PASS_H
#define RP_VIEWER_RENDER_LEVEL_PASS_H

#include "render/drawing.h"

typedef struct {
    rp_stream corners;
    rp_triangle *triangles; // a copy, for rays
    size_t corner_count;
    uint32_t revision; // rises with each load
    vec3s centre;      // of a sphere around it
    float radius;
} rp_level_pass;

void rp_level_pass_create(rp_level_pass *pass);
void rp_level_pass_release(rp_level_pass *pass);

// Without triangles it is an endless floor. Prints why it fails.
bool rp_level_pass_load(rp_level_pass *pass, const rp_triangle *triangles, size_t count);
void rp_level_pass_draw(const rp_level_pass *pass, const rp_drawing *drawing);

#endif

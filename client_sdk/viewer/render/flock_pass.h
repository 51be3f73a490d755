// Draws flocks: one call for each that circles, and one for each burst. Shaders work out where each
// bird is from the time alone.
#ifndef RP_VIEWER_RENDER_FLOCK_PASS_H
#define RP_VIEWER_RENDER_FLOCK_PASS_H

#include "render/baked_mesh.h"
#include "render/drawing.h"

// It is ready when zeroed.
typedef struct {
    uint32_t revision;
    rp_baked_mesh meshes[RP_STAGE_FLOCKS];
} rp_flock_pass;

// Once a frame, before any view. Prints why it fails.
bool rp_flock_pass_prepare(rp_flock_pass *pass, const rp_view_stage *stage);
void rp_flock_pass_draw(const rp_flock_pass *pass, const rp_drawing *drawing);

#endif

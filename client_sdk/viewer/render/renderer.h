// Runs the passes. It never calls the SDK, so the connection goes on while it works.
#ifndef RP_VIEWER_RENDER_RENDERER_H
#define RP_VIEWER_RENDER_RENDERER_H

#include "render/passes.h"
#include "render/target.h"

typedef struct {
    GLuint view_buffer;
    rp_target target;
    rp_shadow_pass shadows;
    rp_capsule_pass capsules;
    rp_block_pass blocks;
    rp_character_pass characters;
    rp_ruin_pass ruins;
    rp_level_pass level;
    rp_sky_pass sky;
    rp_sprite_pass sprites;
    rp_overlay_pass overlay;
} rp_renderer;

// These print why they fail. `is_fine` adds anti-aliasing and finer, softer shadows.
bool rp_renderer_create(rp_renderer *renderer, bool is_fine);
bool rp_renderer_draw(rp_renderer *renderer, rp_extent size, const rp_camera *camera,
                      const rp_picture *picture, const rp_ruins *ruins, const rp_canvas *canvas);

#endif

#include "render/renderer.h"

// As in shaders/common.glsl.
typedef struct {
    mat4s world_to_clip;
    mat4s world_to_level_shadow;
    mat4s world_to_figure_shadow;
    vec4s eye;
    vec4s sun;
} view_block;

bool rp_renderer_create(rp_renderer *renderer, bool is_fine) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glGenBuffers(1, &renderer->view_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_VIEW_BINDING, renderer->view_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(view_block), NULL, GL_STREAM_DRAW);
    rp_target_create(&renderer->target, is_fine);
    return rp_shadow_pass_create(&renderer->shadows, is_fine) &&
           rp_capsule_pass_create(&renderer->capsules, is_fine) &&
           rp_block_pass_create(&renderer->blocks, is_fine) &&
           rp_character_pass_create(&renderer->characters, is_fine) &&
           rp_ruin_pass_create(&renderer->ruins, is_fine) &&
           rp_level_pass_create(&renderer->level, is_fine) && rp_sky_pass_create(&renderer->sky) &&
           rp_sprite_pass_create(&renderer->sprites) && rp_overlay_pass_create(&renderer->overlay);
}

static void upload_view(const rp_renderer *renderer, const rp_camera *camera) {
    const rp_shadow_map *map = &renderer->shadows.level;
    float texel_metres = 2 * map->reach_metres / (float)map->texels;
    view_block view = {.world_to_clip = camera->world_to_clip,
                       .world_to_level_shadow = map->projection,
                       .world_to_figure_shadow = renderer->shadows.figures.projection,
                       .eye = glms_vec4(camera->eye, 1),
                       .sun = glms_vec4(renderer->shadows.sun, texel_metres)};
    glBindBuffer(GL_UNIFORM_BUFFER, renderer->view_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof view, &view, GL_STREAM_DRAW);
}

bool rp_renderer_draw(rp_renderer *renderer, rp_extent size, const rp_camera *camera,
                      const rp_picture *picture, const rp_ruins *ruins, const rp_canvas *canvas) {
    if (!rp_ruin_pass_load(&renderer->ruins, ruins)) {
        return false;
    }
    rp_capsule_pass_load(&renderer->capsules, picture, camera);
    rp_block_pass_load(&renderer->blocks, picture);
    rp_character_pass_load(&renderer->characters, picture);
    rp_shadow_pass_draw(&renderer->shadows, camera, &renderer->level, &renderer->capsules,
                        &renderer->blocks, &renderer->characters, &renderer->ruins);
    upload_view(renderer, camera);
    if (!rp_target_begin(&renderer->target, size)) {
        return false;
    }
    rp_capsule_pass_draw(&renderer->capsules, RP_DRAW_LIT, &camera->world_to_clip);
    rp_block_pass_draw(&renderer->blocks, RP_DRAW_LIT, &camera->world_to_clip);
    rp_character_pass_draw(&renderer->characters, RP_DRAW_LIT, &camera->world_to_clip);
    rp_ruin_pass_draw(&renderer->ruins, RP_RUIN_ALL, RP_DRAW_LIT, &camera->world_to_clip);

    // Laying down depth first has each pixel shaded once, which a software driver needs.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    rp_level_pass_draw(&renderer->level, RP_DRAW_DEPTH, &camera->world_to_clip);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    rp_level_pass_draw(&renderer->level, RP_DRAW_LIT, &camera->world_to_clip);
    rp_sky_pass_draw(&renderer->sky);
    rp_ruin_pass_draw_glass(&renderer->ruins, &camera->world_to_clip);
    rp_sprite_pass_draw(&renderer->sprites, picture);
    rp_target_resolve(&renderer->target);
    rp_overlay_pass_draw(&renderer->overlay, canvas);
    return true;
}

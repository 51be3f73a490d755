#include "render/renderer.h"

#include "render/channel_pass.h"

void rp_renderer_create(rp_renderer *renderer, rp_quality quality) {
    rp_gpu_start(&renderer->gpu, quality);
    rp_world_passes_create(&renderer->world);
    renderer->world.panels.players_view = &renderer->view;
    rp_overlay_pass_create(&renderer->overlay);
}

void rp_renderer_release(rp_renderer *renderer) {
    rp_model_pass_release(&renderer->world.solids.models);
    rp_ruin_pass_clear(&renderer->world.solids.ruins);
    rp_trace_pass_release(&renderer->world.trace);
    rp_level_pass_release(&renderer->world.solids.level);
}

bool rp_renderer_draw(rp_renderer *renderer, const rp_frame *frame) {
    rp_gpu *gpu = &renderer->gpu;
    rp_world_passes *world = &renderer->world;
    rp_gpu_begin_frame(gpu);
    rp_image_fit(&renderer->finished, gpu, frame->size, GL_RGBA8);
    if (gpu->has_failed || !rp_world_prepare(world, gpu, frame)) {
        return false;
    }
    rp_feeds_film(&renderer->feeds, world, gpu, frame);

    rp_lens lens = rp_frame_lens(frame);
    rp_world_draw_opaque(world, gpu, frame, &renderer->view, &lens, rp_frame_world_size(frame));
    rp_focus_pass_draw(&renderer->post.focus, gpu, &renderer->view);
    rp_world_draw_translucent(world, gpu, frame, &renderer->view);

    rp_post_passes_draw(&renderer->post, gpu, frame, &renderer->view.light, &renderer->finished);
    rp_feeds_copy(&renderer->feeds, &world->panels, gpu, frame, &renderer->finished);

    if (frame->inspection != NULL) {
        rp_channel_pass_draw(gpu, &renderer->view, frame->inspection);
        rp_ghost_pass_draw(&renderer->ghosts, gpu, frame->inspection);
    }
    if (frame->inspection == NULL || frame->inspection->channels != RP_SHOWS_ALL_CHANNELS) {
        rp_sprite_pass_draw_guides(&world->sprites, gpu, frame->picture);
    }
    if (frame->canvas != NULL) {
        rp_overlay_pass_draw(&renderer->overlay, gpu, frame->canvas);
    }
    rp_gpu_end_frame(gpu);
    return !gpu->has_failed;
}

bool rp_renderer_draw_still(rp_renderer *renderer, const rp_frame *frame, const rp_still *still) {
    rp_gpu *gpu = &renderer->gpu;
    rp_gpu_begin_frame(gpu);
    rp_begin_pass(gpu, "movie");
    rp_image_fit(&renderer->finished, gpu, frame->size, GL_RGBA8);
    rp_image_begin(&renderer->finished);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
    if (still->pixels != NULL) {
        rp_image_fit(&renderer->still, gpu, still->size, GL_RGBA8);
        glBindTexture(GL_TEXTURE_2D, renderer->still.texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, still->size.width, still->size.height, GL_RGBA,
                        GL_UNSIGNED_BYTE, still->pixels);
        rp_use(gpu, "screen.vert", "movie.frag");
        rp_image_filter(&renderer->finished, gpu, &renderer->still);
    }
    rp_overlay_pass_draw(&renderer->overlay, gpu, frame->canvas);
    rp_gpu_end_frame(gpu);
    return !gpu->has_failed;
}

#include "render/overlay_pass.h"

void rp_overlay_pass_create(rp_overlay_pass *pass) {
    pass->quads = rp_stream_create(0, (const GLint[]){4, 4, 4, 4, 0}, 1);
    glGenTextures(1, &pass->atlas);
    glBindTexture(GL_TEXTURE_2D, pass->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, RP_ATLAS_TEXELS, RP_ATLAS_TEXELS, 0, GL_RED,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void rp_overlay_pass_draw(const rp_overlay_pass *pass, rp_gpu *gpu, const rp_canvas *canvas) {
    rp_begin_pass(gpu, "overlay");
    rp_atlas_rows rows = rp_font_take_changes(canvas->font);
    if (rows.count > 0) {
        glBindTexture(GL_TEXTURE_2D, pass->atlas);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, RP_ATLAS_TEXELS, rows.count, GL_RED,
                        GL_UNSIGNED_BYTE, rows.texels);
    }
    rp_use(gpu, "overlay.vert", "overlay.frag");
    rp_set_texture(gpu, "atlas", GL_TEXTURE_2D, pass->atlas);
    rp_set_vec2(gpu, "canvas_size", canvas->width, canvas->height);
    rp_stream_fill(pass->quads, canvas->quads, canvas->quad_count * sizeof(rp_quad));
    glEnable(GL_BLEND);
    rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, canvas->quad_count);
    glDisable(GL_BLEND);
}

#include "render/passes.h"

bool rp_overlay_pass_create(rp_overlay_pass *pass) {
    pass->program = rp_program_create("overlay.vert", "overlay.frag", false);
    pass->quads = rp_stream_create(0, (const GLint[]){4, 4, 4, 1, 0}, 1);
    GLuint atlas;
    glGenTextures(1, &atlas);
    glActiveTexture(GL_TEXTURE0 + RP_UNIT_ATLAS);
    glBindTexture(GL_TEXTURE_2D, atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, RP_ATLAS_TEXELS, RP_ATLAS_TEXELS, 0, GL_RED,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return pass->program != 0;
}

void rp_overlay_pass_draw(const rp_overlay_pass *pass, const rp_canvas *canvas) {
    rp_atlas_rows rows = rp_font_take_changes(canvas->font);
    if (rows.count > 0) {
        glActiveTexture(GL_TEXTURE0 + RP_UNIT_ATLAS);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, RP_ATLAS_TEXELS, rows.count, GL_RED,
                        GL_UNSIGNED_BYTE, rows.texels);
    }
    glUseProgram(pass->program);
    glUniform2f(glGetUniformLocation(pass->program, "canvas_size"), canvas->width, canvas->height);
    rp_stream_fill(pass->quads, canvas->quads, canvas->quad_count * sizeof(rp_quad));
    glEnable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)canvas->quad_count);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
}

#include "render/stamps.h"

static void draw_shapes(const rp_stamp_sheet *sheet, rp_gpu *gpu) {
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    glViewport(0, 0, RP_STAMP_TEXELS, RP_STAMP_TEXELS);
    rp_use(gpu, "stamp.vert", "stamp.frag");
    for (int shape = 0; shape < RP_SHAPES; shape++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, sheet->texture, 0, shape);
        rp_set_int(gpu, "shape", shape);
        rp_draw_screen(gpu);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void rp_stamp_sheet_load(rp_stamp_sheet *sheet, rp_gpu *gpu, const rp_effects *effects) {
    const rp_stamps *stamps = effects->stamps != NULL ? effects->stamps : &(rp_stamps){0};
    if (effects->particle_count + effects->decal_count == 0 ||
        (sheet->texture != 0 && sheet->revision == stamps->revision)) {
        return;
    }
    if (sheet->texture == 0) {
        glGenTextures(1, &sheet->texture);
        glGenFramebuffers(1, &sheet->framebuffer);
    }
    rp_begin_pass(gpu, "particles");
    sheet->revision = stamps->revision;
    glBindTexture(GL_TEXTURE_2D_ARRAY, sheet->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, RP_STAMP_TEXELS, RP_STAMP_TEXELS,
                 RP_SHAPES + (GLsizei)stamps->count, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    if (stamps->count > 0) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, RP_SHAPES, RP_STAMP_TEXELS, RP_STAMP_TEXELS,
                        (GLsizei)stamps->count, GL_RGBA, GL_UNSIGNED_BYTE, stamps->texels);
    }
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    draw_shapes(sheet, gpu);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

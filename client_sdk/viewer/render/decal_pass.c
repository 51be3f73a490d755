#include "render/decal_pass.h"

enum { BOX_CORNERS = 36 };

// Each is a box. Its far faces are drawn, so that it also works with the camera inside.
void rp_decal_pass_draw(rp_decal_pass *pass, rp_gpu *gpu, const rp_effects *effects,
                        const rp_view *view, const rp_stamp_sheet *stamps) {
    if (pass->decals.array == 0) {
        pass->decals = rp_stream_create(0, (const GLint[]){4, 3, 3, 4, 0}, 1);
    }
    rp_begin_pass(gpu, "decals");
    rp_image_begin(&view->albedo);
    rp_use(gpu, "decal.vert", "decal.frag");
    rp_set_texture(gpu, "trait_buffer", GL_TEXTURE_2D, view->traits.texture);
    rp_set_texture(gpu, "stamps", GL_TEXTURE_2D_ARRAY, stamps->texture);
    rp_stream_fill(pass->decals, effects->decals, effects->decal_count * sizeof effects->decals[0]);
    glEnable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    rp_draw_arrays(gpu, GL_TRIANGLES, BOX_CORNERS, effects->decal_count);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glBindFramebuffer(GL_FRAMEBUFFER, view->surfaces);
}

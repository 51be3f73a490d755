#include "render/impostors.h"

// As in shaders/impostors.glsl.
enum { SIDES = 8, FRAMES = 16, CELL_WIDTH = 32, CELL_HEIGHT = 48 };

void rp_impostors_set_bounds(rp_gpu *gpu, const rp_baked_shape *shape) {
    rp_set_vec3(gpu, "reach_bottom_top", rp_xyz(shape->reach, shape->bottom, shape->top));
}

void rp_impostors_bake(rp_image *atlas, rp_gpu *gpu, const rp_baked_mesh *mesh) {
    int clips = (int)mesh->shape.clip_count;
    rp_extent size = {SIDES * FRAMES * CELL_WIDTH, clips * CELL_HEIGHT};
    rp_image_fit(atlas, gpu, size, GL_RGBA8);
    rp_image_begin(atlas);

    GLuint depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    glClear(GL_DEPTH_BUFFER_BIT);

    rp_use(gpu, "impostor_baking.vert", "impostor_baking.frag");
    rp_impostors_set_bounds(gpu, &mesh->shape);
    rp_set_float(gpu, "clip_count", (float)clips);
    rp_baked_mesh_draw(mesh, gpu, mesh->shape.clip_count * SIDES * FRAMES);

    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    glDeleteRenderbuffers(1, &depth);
}

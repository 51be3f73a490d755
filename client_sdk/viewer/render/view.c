#include "render/view.h"

// As in shaders/common.glsl.
typedef struct {
    mat4s world_to_clip;
    mat4s clip_to_ray;
    vec4s eye_and_seconds;
    vec4s size_and_texel;
    rp_focus focus;
} view_block;

static void attach(rp_view *view, rp_extent size) {
    if (view->surfaces == 0) {
        glGenFramebuffers(1, &view->surfaces);
        glGenRenderbuffers(1, &view->depth);
        glGenBuffers(1, &view->block);
    }
    glBindRenderbuffer(GL_RENDERBUFFER, view->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.width, size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, view->light.framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, view->depth);
    glBindFramebuffer(GL_FRAMEBUFFER, view->surfaces);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, view->depth);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, view->albedo.texture, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, view->traits.texture, 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

// It leaves depth out, so it also holds for a projection whose near plane is slanted.
static mat4s clip_to_ray(const mat4s *world_to_clip) {
    mat4s turn = glms_mat4_identity();
    for (size_t axis = 0; axis < 3; axis++) {
        vec4s column = world_to_clip->col[axis];
        turn.col[axis] = (vec4s){{column.x, column.y, column.w, 0}};
    }
    return glms_mat4_inv(turn);
}

void rp_view_begin(rp_view *view, rp_gpu *gpu, const rp_lens *lens, rp_extent size, float seconds) {
    view->lens = *lens;
    rp_image_fit(&view->albedo, gpu, size, GL_RGBA8);
    rp_image_fit(&view->traits, gpu, size, GL_RGBA32UI);
    if (rp_image_fit(&view->light, gpu, size, GL_RGBA16F)) {
        attach(view, size);
    }
    float width = (float)size.width;
    float height = (float)size.height;
    view_block block = {lens->world_to_clip,
                        clip_to_ray(&lens->world_to_clip),
                        glms_vec4(lens->eye, seconds),
                        {{width, height, 1 / width, 1 / height}},
                        lens->focus};
    block.focus.falloff = fmaxf(block.focus.falloff, 0.01F);
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_VIEW_BINDING, view->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    glBindFramebuffer(GL_FRAMEBUFFER, view->surfaces);
    glViewport(0, 0, size.width, size.height);
    glClearBufferuiv(GL_COLOR, 1, (const GLuint[4]){0});
    glClear(GL_DEPTH_BUFFER_BIT);
}

void rp_view_set_surfaces(const rp_view *view, rp_gpu *gpu) {
    rp_set_texture(gpu, "albedo_buffer", GL_TEXTURE_2D, view->albedo.texture);
    rp_set_texture(gpu, "trait_buffer", GL_TEXTURE_2D, view->traits.texture);
}

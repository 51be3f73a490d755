#include "render/target.h"

#include "app/say.h"

// OpenGL 3.3 promises this many.
enum { SMOOTH_SAMPLES = 4 };

void rp_target_create(rp_target *target, bool is_smooth) {
    *target = (rp_target){.samples = is_smooth ? SMOOTH_SAMPLES : 0};
    glGenFramebuffers(1, &target->scene);
    glGenRenderbuffers(1, &target->scene_colour);
    glGenRenderbuffers(1, &target->scene_depth);
    target->finished = target->scene;
    if (is_smooth) {
        glGenFramebuffers(1, &target->finished);
        glGenRenderbuffers(1, &target->finished_colour);
    }
}

static bool attach(GLuint buffer, GLenum attachment, GLsizei samples, rp_extent size) {
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return glGetError() == GL_NO_ERROR;
}

static bool resize(rp_target *target, rp_extent size) {
    target->size = size;
    glBindFramebuffer(GL_FRAMEBUFFER, target->finished);
    if (target->samples > 0 && !attach(target->finished_colour, GL_COLOR_ATTACHMENT0, 0, size)) {
        return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->scene);
    return attach(target->scene_colour, GL_COLOR_ATTACHMENT0, target->samples, size) &&
           attach(target->scene_depth, GL_DEPTH_ATTACHMENT, target->samples, size) &&
           glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool rp_target_begin(rp_target *target, rp_extent size) {
    bool has_changed = size.width != target->size.width || size.height != target->size.height;
    if (has_changed && !resize(target, size)) {
        return rp_say_failure("OpenGL cannot make an image of %dx%d; try a smaller --size",
                              size.width, size.height);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->scene);
    glViewport(0, 0, size.width, size.height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

static void copy(GLuint from, rp_extent from_size, GLuint to, rp_extent to_size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from_size.width, from_size.height, 0, 0, to_size.width, to_size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void rp_target_resolve(const rp_target *target) {
    if (target->samples > 0) {
        copy(target->scene, target->size, target->finished, target->size);
    }
}

void rp_target_show(const rp_target *target, rp_extent window) {
    copy(target->finished, target->size, 0, window);
}

void rp_target_read(const rp_target *target, unsigned char *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->finished);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->size.width, target->size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
}

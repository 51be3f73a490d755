#include "render/image.h"

#include "scene/say.h"

rp_extent rp_extent_scaled(rp_extent size, float factor) {
    return (rp_extent){(int)ceilf((float)size.width * factor - 0.01F),
                       (int)ceilf((float)size.height * factor - 0.01F)};
}

static void make_texture(const rp_image *image) {
    bool is_whole = image->format == GL_RGBA32UI;
    GLint filter = is_whole ? GL_NEAREST : GL_LINEAR;
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)image->format, image->size.width, image->size.height, 0,
                 is_whole ? GL_RGBA_INTEGER : GL_RGBA, is_whole ? GL_UNSIGNED_INT : GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

bool rp_image_fit(rp_image *image, rp_gpu *gpu, rp_extent size, GLenum format) {
    if (size.width == image->size.width && size.height == image->size.height &&
        format == image->format) {
        return false;
    }
    if (image->texture == 0) {
        glGenTextures(1, &image->texture);
        glGenFramebuffers(1, &image->framebuffer);
    }
    image->size = size;
    image->format = format;
    make_texture(image);
    glBindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, image->texture, 0);
    GLint width = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    if (width != size.width && !gpu->has_failed) {
        gpu->has_failed = true;
        rp_say_failure("OpenGL cannot make an image of %dx%d; try a smaller --size", size.width,
                       size.height);
    }
    return true;
}

void rp_image_begin(const rp_image *image) {
    glBindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    glViewport(0, 0, image->size.width, image->size.height);
}

static void set_texel(rp_gpu *gpu, const char *name, const rp_image *image) {
    rp_set_vec2(gpu, name, 1 / (float)image->size.width, 1 / (float)image->size.height);
}

void rp_image_filter(const rp_image *image, rp_gpu *gpu, const rp_image *source) {
    rp_image_begin(image);
    rp_set_texture(gpu, "source", GL_TEXTURE_2D, source->texture);
    set_texel(gpu, "source_texel", source);
    set_texel(gpu, "target_texel", image);
    rp_draw_screen(gpu);
}

void rp_image_show(const rp_image *image, rp_extent window) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, image->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, image->size.width, image->size.height, 0, 0, window.width,
                      window.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void rp_image_read(const rp_image *image, unsigned char *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, image->framebuffer);
    glReadPixels(0, 0, image->size.width, image->size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
}

// What every pass draws through: it keeps the programs, sets their inputs by name and counts the
// work.
//
// Between passes the depth test is on, with GL_LEQUAL, and writes; culling and blending are off;
// and the blend function is that for premultiplied colour. A pass puts back what it changes.
// Texture unit 0 is for making textures, and no shader reads it.
#ifndef RP_VIEWER_RENDER_GPU_H
#define RP_VIEWER_RENDER_GPU_H

#include "render/program.h"
#include "render/timing.h"
#include "scene/space.h"

enum { RP_VIEW_BINDING = 0, RP_GPU_PROGRAMS = 256, RP_GPU_SAMPLERS = 15 };

typedef struct {
    rp_recipe recipe;
    GLuint name; // 0 if it does not compile
    size_t sampler_count;
    GLint samplers[RP_GPU_SAMPLERS]; // the location of the one on each unit from 1 on
} rp_program;

typedef struct {
    rp_quality quality; // may change between frames
    bool has_failed;    // and has printed why
    size_t program_count;
    rp_program programs[RP_GPU_PROGRAMS];
    rp_program *program; // the one in use, or NULL
    GLuint empty_array;
    uint32_t draw_calls; // in this frame, or in the last one
    rp_timing timing;
} rp_gpu;

void rp_gpu_start(rp_gpu *gpu, rp_quality quality);
void rp_gpu_begin_frame(rp_gpu *gpu);
void rp_gpu_end_frame(rp_gpu *gpu);

// What follows is put down to this name, which must last. A name may come again within a frame.
void rp_begin_pass(rp_gpu *gpu, const char *name);

// A program is compiled when it is first used. The strings must last.
void rp_use(rp_gpu *gpu, const char *vertex_file, const char *fragment_file);
void rp_use_variant(rp_gpu *gpu, const char *vertex_file, const char *fragment_file,
                    const char *defines);

// These set a uniform of the program in use. One that it lacks is ignored.
GLint rp_uniform(const rp_gpu *gpu, const char *name);
void rp_set_int(rp_gpu *gpu, const char *name, int value);
void rp_set_float(rp_gpu *gpu, const char *name, float value);
void rp_set_vec2(rp_gpu *gpu, const char *name, float x, float y);
void rp_set_vec3(rp_gpu *gpu, const char *name, vec3s value);
void rp_set_vec4(rp_gpu *gpu, const char *name, vec4s value);
void rp_set_matrix(rp_gpu *gpu, const char *name, const mat4s *value);

// It holds until another program is used.
void rp_set_texture(rp_gpu *gpu, const char *name, GLenum target, GLuint texture);

// Between these, what is drawn is blended, and writes no depth.
void rp_begin_blending(void);
void rp_end_blending(void);

// These three draw from the vertex array that is bound.
void rp_draw_arrays(rp_gpu *gpu, GLenum mode, size_t count, size_t instances);
void rp_draw_ranges(rp_gpu *gpu, const GLint *firsts, const GLsizei *counts, size_t range_count);
void rp_draw_triangles(rp_gpu *gpu, GLenum index_type, size_t first_index, size_t index_count,
                       size_t instances);

// One triangle over the whole image, at the far plane, for screen.vert.
void rp_draw_screen(rp_gpu *gpu);

#endif

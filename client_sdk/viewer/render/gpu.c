#include "render/gpu.h"

#include "scene/say.h"

#include <string.h>

void rp_gpu_start(rp_gpu *gpu, rp_quality quality) {
    gpu->quality = quality;
    glGenVertexArrays(1, &gpu->empty_array);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void rp_gpu_begin_frame(rp_gpu *gpu) {
    // One that failed was never ended.
    rp_gpu_end_frame(gpu);
    gpu->draw_calls = 0;
    rp_begin_pass(gpu, "uploads");
}

void rp_gpu_end_frame(rp_gpu *gpu) {
    rp_timing_end_frame(&gpu->timing);
}

void rp_begin_pass(rp_gpu *gpu, const char *name) {
    rp_timing_begin_pass(&gpu->timing, name);
}

static bool is_same_recipe(const rp_recipe *first, const rp_recipe *second) {
    return first->quality == second->quality &&
           strcmp(first->fragment_file, second->fragment_file) == 0 &&
           strcmp(first->vertex_file, second->vertex_file) == 0 &&
           strcmp(first->defines, second->defines) == 0;
}

static rp_program *find_program(rp_gpu *gpu, const rp_recipe *recipe) {
    for (size_t index = 0; index < gpu->program_count; index++) {
        if (is_same_recipe(&gpu->programs[index].recipe, recipe)) {
            return &gpu->programs[index];
        }
    }
    if (gpu->program_count == RP_GPU_PROGRAMS) {
        rp_say_failure("there are more than %d shader programs", RP_GPU_PROGRAMS);
        return NULL;
    }
    GLuint name = rp_program_create(recipe);
    GLuint view = name != 0 ? glGetUniformBlockIndex(name, "View") : GL_INVALID_INDEX;
    if (view != GL_INVALID_INDEX) {
        glUniformBlockBinding(name, view, RP_VIEW_BINDING);
    }
    gpu->programs[gpu->program_count] = (rp_program){.recipe = *recipe, .name = name};
    return &gpu->programs[gpu->program_count++];
}

void rp_use_variant(rp_gpu *gpu, const char *vertex_file, const char *fragment_file,
                    const char *defines) {
    rp_program *program =
        find_program(gpu, &(rp_recipe){vertex_file, fragment_file, defines, gpu->quality});
    gpu->program = program != NULL && program->name != 0 ? program : NULL;
    if (gpu->program == NULL) {
        gpu->has_failed = true;
        return;
    }
    glUseProgram(gpu->program->name);
}

void rp_use(rp_gpu *gpu, const char *vertex_file, const char *fragment_file) {
    rp_use_variant(gpu, vertex_file, fragment_file, "");
}

GLint rp_uniform(const rp_gpu *gpu, const char *name) {
    return gpu->program != NULL ? glGetUniformLocation(gpu->program->name, name) : -1;
}

void rp_set_int(rp_gpu *gpu, const char *name, int value) {
    glUniform1i(rp_uniform(gpu, name), value);
}

void rp_set_float(rp_gpu *gpu, const char *name, float value) {
    glUniform1f(rp_uniform(gpu, name), value);
}

void rp_set_vec2(rp_gpu *gpu, const char *name, float x, float y) {
    glUniform2f(rp_uniform(gpu, name), x, y);
}

void rp_set_vec3(rp_gpu *gpu, const char *name, vec3s value) {
    glUniform3fv(rp_uniform(gpu, name), 1, value.raw);
}

void rp_set_vec4(rp_gpu *gpu, const char *name, vec4s value) {
    glUniform4fv(rp_uniform(gpu, name), 1, value.raw);
}

void rp_set_matrix(rp_gpu *gpu, const char *name, const mat4s *value) {
    glUniformMatrix4fv(rp_uniform(gpu, name), 1, GL_FALSE, value->raw[0]);
}

// A sampler keeps the unit that it is first given.
static GLenum unit_of(rp_program *program, GLint location) {
    size_t index = 0;
    while (index < program->sampler_count && program->samplers[index] != location) {
        index++;
    }
    if (index == program->sampler_count && index < RP_GPU_SAMPLERS) {
        program->samplers[program->sampler_count++] = location;
        glUniform1i(location, (GLint)index + 1);
    }
    return GL_TEXTURE1 + (GLenum)index;
}

void rp_set_texture(rp_gpu *gpu, const char *name, GLenum target, GLuint texture) {
    GLint location = rp_uniform(gpu, name);
    if (location >= 0) {
        glActiveTexture(unit_of(gpu->program, location));
        glBindTexture(target, texture);
        glActiveTexture(GL_TEXTURE0);
    }
}

void rp_begin_blending(void) {
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
}

void rp_end_blending(void) {
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static bool count_draw(rp_gpu *gpu, size_t count, size_t instances) {
    bool draws = gpu->program != NULL && count > 0 && instances > 0;
    gpu->draw_calls += draws;
    gpu->timing.totals[gpu->timing.pass].draw_calls += draws;
    return draws;
}

void rp_draw_arrays(rp_gpu *gpu, GLenum mode, size_t count, size_t instances) {
    if (count_draw(gpu, count, instances)) {
        glDrawArraysInstanced(mode, 0, (GLsizei)count, (GLsizei)instances);
    }
}

void rp_draw_ranges(rp_gpu *gpu, const GLint *firsts, const GLsizei *counts, size_t range_count) {
    if (count_draw(gpu, range_count, 1)) {
        glMultiDrawArrays(GL_TRIANGLES, firsts, counts, (GLsizei)range_count);
    }
}

void rp_draw_triangles(rp_gpu *gpu, GLenum index_type, size_t first_index, size_t index_count,
                       size_t instances) {
    size_t index_bytes = index_type == GL_UNSIGNED_SHORT ? sizeof(GLushort) : sizeof(GLuint);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *offset = (const void *)(first_index * index_bytes);
    if (count_draw(gpu, index_count, instances)) {
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)index_count, index_type, offset,
                                (GLsizei)instances);
    }
}

void rp_draw_screen(rp_gpu *gpu) {
    glBindVertexArray(gpu->empty_array);
    rp_draw_arrays(gpu, GL_TRIANGLES, 3, 1);
}

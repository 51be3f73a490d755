#include "render/program.h"

#include "app/say.h"

#include <string.h>

enum { LOG_BYTES = 1024 };

static const char *source_of(const char *name) {
    const rp_shader_file *file = rp_shader_files;
    while (file->name != NULL && strcmp(file->name, name) != 0) {
        file++;
    }
    return file->name != NULL ? file->text : "#error no such file\n";
}

static bool attach(GLuint program, GLenum stage, const char *name, bool is_fine) {
    const char *parts[] = {"#version 330 core\n", is_fine ? "#define FINE 1\n" : "#define FINE 0\n",
                           source_of("common.glsl"), "#line 1\n", source_of(name)};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof parts / sizeof parts[0], parts, NULL);
    glCompileShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    char log[LOG_BYTES] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || rp_say_failure("the shader %s does not compile: %s", name, log);
}

static bool link_stages(GLuint program, const char *name) {
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    char log[LOG_BYTES] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return is_linked || rp_say_failure("the shader %s does not link: %s", name, log);
}

GLuint rp_program_create(const char *vertex_file, const char *fragment_file, bool is_fine) {
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, vertex_file, is_fine) ||
        !attach(program, GL_FRAGMENT_SHADER, fragment_file, is_fine) ||
        !link_stages(program, fragment_file)) {
        glDeleteProgram(program);
        return 0;
    }
    GLuint view = glGetUniformBlockIndex(program, "View");
    if (view != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, view, RP_VIEW_BINDING);
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "atlas"), RP_UNIT_ATLAS);
    glUniform1i(glGetUniformLocation(program, "level_shadow"), RP_UNIT_LEVEL_SHADOW);
    glUniform1i(glGetUniformLocation(program, "figure_shadow"), RP_UNIT_FIGURE_SHADOW);
    glUniform1i(glGetUniformLocation(program, "joint_rows"), RP_UNIT_JOINTS);
    return program;
}

rp_stream rp_stream_create(GLuint first_location, const GLint *widths, GLuint divisor) {
    rp_stream stream;
    glGenVertexArrays(1, &stream.array);
    glGenBuffers(1, &stream.buffer);
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    GLsizei stride = 0;
    for (const GLint *width = widths; *width != 0; width++) {
        stride += *width * (GLsizei)sizeof(float);
    }
    size_t offset = 0;
    for (GLuint index = 0; widths[index] != 0; index++) {
        GLuint location = first_location + index;
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        glVertexAttribPointer(location, widths[index], GL_FLOAT, GL_FALSE, stride, (void *)offset);
        glVertexAttribDivisor(location, divisor);
        offset += (size_t)widths[index] * sizeof(float);
    }
    return stream;
}

void rp_stream_fill(rp_stream stream, const void *bytes, size_t size) {
    glBindVertexArray(stream.array);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

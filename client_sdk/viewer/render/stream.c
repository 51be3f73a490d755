#include "render/stream.h"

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

GLuint rp_buffer_create(GLenum target, const void *bytes, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

void rp_table_fill(rp_table *table, const void *bytes, size_t size) {
    if (table->buffer == 0) {
        glGenBuffers(1, &table->buffer);
        glGenTextures(1, &table->texture);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, table->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, table->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, table->buffer);
}

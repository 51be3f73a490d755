// Buffers: of vertices, and of tables that shaders look up.
#ifndef RP_VIEWER_RENDER_STREAM_H
#define RP_VIEWER_RENDER_STREAM_H

#include <epoxy/gl.h>
#include <stddef.h>

// A vertex array with one buffer.
typedef struct {
    GLuint array;
    GLuint buffer;
} rp_stream;

// Attributes from `first_location` on read floats that lie back to back, as many for each as
// `widths` says, up to a 0. A divisor of 1 steps once for each instance. The array stays bound.
rp_stream rp_stream_create(GLuint first_location, const GLint *widths, GLuint divisor);

// Replaces the buffer's contents, and binds the array.
void rp_stream_fill(rp_stream stream, const void *bytes, size_t size);

// A new buffer with contents that will not change. It stays bound.
GLuint rp_buffer_create(GLenum target, const void *bytes, size_t size);

// Rows of four floats, for a samplerBuffer. It is ready when zeroed.
typedef struct {
    GLuint texture;
    GLuint buffer;
} rp_table;

void rp_table_fill(rp_table *table, const void *bytes, size_t size);

#endif

// Shader programs and vertex layouts.
#ifndef RP_VIEWER_RENDER_PROGRAM_H
#define RP_VIEWER_RENDER_PROGRAM_H

#include <epoxy/gl.h>
#include <stddef.h>

enum { RP_VIEW_BINDING = 0 };
enum { RP_UNIT_ATLAS, RP_UNIT_LEVEL_SHADOW, RP_UNIT_FIGURE_SHADOW, RP_UNIT_JOINTS };

typedef struct {
    const char *name;
    const char *text;
} rp_shader_file;

// The folder shaders/, embedded by the build. A NULL name ends it.
extern const rp_shader_file rp_shader_files[];

// The shaders see `is_fine` as FINE. Prints the driver's complaint and gives 0 if it does not
// compile.
GLuint rp_program_create(const char *vertex_file, const char *fragment_file, bool is_fine);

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

#endif

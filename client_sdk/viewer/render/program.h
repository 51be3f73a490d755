// Compiles shaders from the embedded files.
#ifndef RP_VIEWER_RENDER_PROGRAM_H
#define RP_VIEWER_RENDER_PROGRAM_H

#include "render/quality.h"

#include <epoxy/gl.h>

typedef struct {
    const char *name;
    const char *text;
} rp_shader_file;

// The folder shaders/, embedded by the build. A NULL name ends it.
extern const rp_shader_file rp_shader_files[];

// Its strings must last as long as the renderer.
typedef struct {
    const char *vertex_file;
    const char *fragment_file;
    const char *defines; // lines of GLSL that come first
    rp_quality quality;
} rp_recipe;

// Both stages begin with common.glsl. A line `#include "NAME"` brings in a file, the first time
// that it is named. Prints the driver's complaint and gives 0 if it does not compile.
GLuint rp_program_create(const rp_recipe *recipe);

#endif

// For a fragment shader that fills the G-buffer.
#include "gbuffer.glsl"

layout(location = 0) out vec4 written_albedo;
layout(location = 1) out uvec4 written_traits;

void write_surface(Surface surface) {
    surface.depth = 1.0 / gl_FragCoord.w;
    written_albedo = vec4(encoded(surface.albedo), surface.metal);
    written_traits = pack_traits(surface);
}

#include "dither.glsl"
#include "write_surface.glsl"

in vec3 smooth_normal;
flat in vec4 albedo_and_metal;
flat in uvec3 traits;
flat in float coverage;

void main() {
    if (coverage < dither_threshold()) {
        discard;
    }
    written_albedo = albedo_and_metal;
    written_traits = with_normal(uvec4(floatBitsToUint(1.0 / gl_FragCoord.w), traits),
                                 gl_FrontFacing ? smooth_normal : -smooth_normal);
}

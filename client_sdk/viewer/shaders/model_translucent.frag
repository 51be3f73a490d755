#include "daylight.glsl"
#include "focus.glsl"
#include "material.glsl"
#include "shading.glsl"

out vec4 pixel;

// Sheer cloth is denser where it is seen edge on.
void main() {
    Cover cover;
    Surface surface = read_material(cover);
    vec3 view = normalize(eye - position);
    vec3 sunned = position + to_sun * own_shadow_metres(surface);
    vec3 light = shade_by_day(surface, view, to_sun, sunlight, sunshine(sunned, surface.normal),
                              ambient_light(surface.normal),
                              surroundings(reflect(-view, surface.normal), surface.roughness));
    float edge = 1.0 - abs(dot(surface.normal, view));
    float opacity = cover.opacity * (1.0 + (1.0 - cover.opacity) * edge * edge);
    opacity *= float(gl_FrontFacing || cover.is_double_sided);
    pixel = vec4(fogged(light, position), 1.0) * opacity * (1.0 - fade) *
            defocused_opacity(1.0 / gl_FragCoord.w);
}

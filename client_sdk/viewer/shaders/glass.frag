#include "daylight.glsl"
#include "focus.glsl"
#include "part_edge.glsl"
#include "shading.glsl"

in vec3 position;
in vec3 to_outline;
in vec3 normal;
in vec3 albedo;
flat in float inner;

out vec4 pixel;

// Edges and broken faces catch the light, so that cracks show.
void main() {
    vec3 facing = normalize(normal);
    vec3 view = normalize(eye - position);
    vec3 mirrored = reflect(-view, facing);
    float sheen = mix(0.08, 1.0, pow(grazing(dot(facing, view)), 0.7));
    float glint = pow(saturate(dot(mirrored, to_sun)), 120.0) * sunshine(position, facing);
    float edge = max(part_edge(to_outline), 0.6 * inner);

    vec3 arriving = 1.6 * ambient_light(facing) + 0.4 * sunlight * saturate(dot(facing, to_sun));
    vec4 glass = vec4(albedo * arriving, 1.0) * 0.26;
    glass = mix(glass, vec4(1.3 * surroundings(mirrored, 0.1), 1.0), sheen);
    glass = mix(glass, vec4(mix(albedo, vec3(1.1), 0.7), 1.0), 0.8 * edge);
    vec3 light = fogged(glass.rgb / glass.a, position) * glass.a + 2.0 * glint * sunlight;
    pixel = vec4(light, glass.a) * defocused_opacity(1.0 / gl_FragCoord.w);
}

#include "daylight.glsl"
#include "part_edge.glsl"

in vec3 position;
in vec3 to_outline;
in vec3 normal;
in vec3 albedo;

out vec4 pixel;

// Edges catch the light, so that cracks show.
void main() {
    float edge = part_edge(to_outline);
    vec3 arriving = 1.6 * ambient_light(normal) + 0.4 * sunlight * saturate(dot(normal, to_sun));
    vec3 light = mix(albedo * arriving, vec3(1.2), edge);
    pixel = vec4(fogged(light, position), 1.0) * mix(0.4, 0.95, edge);
}

// A card that faces the eye, for a lamp's bulb or its flame.
#include "daylight.glsl"
#include "focus.glsl"
#include "lamp_instance.glsl"

out vec2 place;
flat out vec4 light_and_clarity;
flat out float sharpness;
flat out float flame_seed; // below 0 for a bulb

const float GLARE_RADII = 4.0;

void main() {
    vec3 centre = position_and_range.xyz;
    vec3 to_eye = normalize(eye - centre);
    vec3 across = normalize(cross(vec3(1e-4, 1.0, 0.0), to_eye));
    float bulb = bulb_flame_pattern.x;
    float flame = bulb_flame_pattern.y;
    vec3 light = light_and_beam.rgb;
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 corner = centre + (across * place.x * 0.8 + vec3(0.0, place.y, 0.0)) * flame * 0.5;
    flame_seed = 50.0 * random(centre.xz + centre.y);
    if (flame == 0.0) {
        float facing = saturate(dot(to_eye, direction_and_cone.xyz));
        light *= direction_and_cone.w > 0.0 ? 0.5 + 2.0 * pow(facing, 8.0) : 1.0;
        place *= GLARE_RADII;
        corner = centre + (across * place.x + cross(to_eye, across) * place.y + to_eye) * bulb;
        flame_seed = -1.0;
    }
    float growth = defocused_growth(centre, across * (flame > 0.0 ? 0.3 * flame : bulb));
    sharpness = 1.0 / (growth * growth);
    light_and_clarity = vec4(light, clarity(centre) * sharpness);
    gl_Position = world_to_clip * vec4(mix(centre, corner, growth), 1.0);
}

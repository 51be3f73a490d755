#include "daylight.glsl"

uniform vec3 normal;
uniform vec3 across;
uniform vec3 along;
uniform vec3 tint;
uniform float strength;
uniform float ripple;
uniform float blur;
uniform float dry;
uniform sampler2D puddle_shapes;
uniform mat4 world_to_reflection;
uniform sampler2D reflection;

in vec3 position;
in vec2 metres;

out vec4 pixel;

// Puddles shrink towards the edges, so that none is cut off.
float wetness() {
    vec2 to_edge = vec2(length(across), length(along)) - abs(metres);
    float depth = textureLod(puddle_shapes, metres * 0.045, 0.0).r *
                  saturate(min(to_edge.x, to_edge.y) * 0.7);
    return dry > 0.0 ? smoothstep(0.0, 0.08, depth - 0.15 - 0.7 * dry) : 1.0;
}

// The slope of the waves, which flatten before they are too small to draw.
vec3 waves() {
    vec2 slope = sin(metres * 7.0 + 1.7 * sin(metres.yx * 3.1 + seconds * 1.3) + seconds * 2.1);
    return (normalize(across) * slope.x + normalize(along) * slope.y) * 0.03 * ripple *
           saturate(1.0 - 3.0 * length(fwidth(metres)));
}

#ifdef HAS_VIEW
vec3 reflected_from(vec3 point) {
    vec4 clip = world_to_reflection * vec4(point, 1.0);
    return textureLod(reflection, clip.xy / clip.w * 0.5 + 0.5, 0.0).rgb;
}

// A rough, flat surface smears what it reflects along its normal.
vec3 reflected(vec3 direction) {
    const int TAPS = QUALITY == LOW ? 1 : 3 + 4 * QUALITY;
    float reach = distance(position, eye);
    vec3 point = position + waves() * reach * 0.5;
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float offset = (float(tap) + 0.5) / float(TAPS) - 0.5;
        sum += reflected_from(point + normal * offset * blur * reach * 0.06);
    }
    return sum / float(TAPS);
}
#else
vec3 reflected(vec3 direction) {
    vec3 onwards = reflect(direction, normalize(normal + waves()));
    return fogged(surroundings(onwards, 0.3 * blur), position);
}
#endif

void main() {
    vec3 direction = normalize(position - eye);
    float grazing = pow(saturate(1.0 + dot(direction, normal)), 5.0);
    float share = mix(strength, sqrt(strength), grazing) * wetness();
    pixel = vec4(reflected(direction) * mix(vec3(1.0), tint, clarity(position)), 1.0) * share;
}

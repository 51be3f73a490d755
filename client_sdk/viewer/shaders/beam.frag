// The light that the air in a lamp's volume scatters to the eye, into the coarse image.
#include "coarse.glsl"
#include "daylight.glsl"
#include "gbuffer.glsl"
#include "lamp.glsl"

out vec4 pixel;

// Spans are distances along a ray, whose `start` is measured from the lamp.
vec2 span_in_range(vec3 start, vec3 direction) {
    float nearest = -dot(start, direction);
    float squared_miss = dot(start, start) - nearest * nearest;
    float half_chord = sqrt(max(lamp_place.w * lamp_place.w - squared_miss, 0.0));
    return vec2(nearest - half_chord, nearest + half_chord);
}

vec2 overlap(vec2 first, vec2 second) {
    float start = max(first.x, second.x);
    return vec2(start, max(start, min(first.y, second.y)));
}

#ifdef SPOT
// It may lie in the cone's other half, behind the lamp, where there is no light to find.
vec2 span_in_cone(vec3 start, vec3 direction) {
    float widening = 1.0 + lamp_axis.w * lamp_axis.w;
    float climb = dot(direction, lamp_axis.xyz);
    float height = dot(start, lamp_axis.xyz);
    float square = widening * climb * climb - 1.0;
    float middle = widening * climb * height - dot(direction, start);
    float constant = widening * height * height - dot(start, start);
    float root = sqrt(max(middle * middle - square * constant, 0.0));
    vec2 crossings = (vec2(root, -root) - middle) / (abs(square) < 1e-6 ? 1e-6 : square);
    if (square <= -1e-6) {
        return crossings;
    }
    return climb > 0.0 ? vec2(crossings.x, FAR_METRES) : vec2(0.0, crossings.y);
}

// The air is brighter where the cone is narrow. Seen end on, the beam is kept from blinding.
vec3 scattered(vec3 start, vec3 direction, vec2 whole) {
    const int STEPS = QUALITY == LOW ? 2 : 2 + 3 * QUALITY;
    vec2 span = overlap(whole, span_in_cone(start, direction));
    float stride = (span.y - span.x) / float(STEPS);
    float offset = QUALITY == LOW ? 0.5 : dither();
    vec3 sum = vec3(0.0);
    float thickness = 0.0;
    for (int index = 0; index < STEPS; index++) {
        vec3 away = start + direction * (span.x + stride * (float(index) + offset));
        float radius = length(away) * lamp_axis.w;
        float density = stride / (0.04 + radius + 0.7 * radius * radius);
        sum += lamp_strength(away, QUALITY == LOW ? 5.0 : 2.0) * density;
        thickness += density;
    }
    return 0.13 * sum / (1.0 + 0.25 * thickness);
}
#else
// The integral of the inverse square of the distance.
vec3 scattered(vec3 start, vec3 direction, vec2 span) {
    float nearest = -dot(start, direction);
    vec3 away = start + direction * nearest;
    float miss = length(away) + 0.04 * lamp_place.w;
    vec2 angles = atan((span - nearest) / miss);
    return lamp_strength(away, 0.0) * 0.004 * lamp_place.w * (angles.y - angles.x) / miss;
}
#endif

void main() {
    vec2 place = gl_FragCoord.xy / coarse_size;
    vec3 ray = ray_through(place);
    vec3 direction = normalize(ray);
    vec3 start = eye - lamp_place.xyz;
    vec2 seen = vec2(start_along(direction), depth_at(ivec2(place * view_size)) * length(ray));
    vec2 span = overlap(seen, span_in_range(start, direction));
    vec3 light = scattered(start, direction, span) * lamp_light.w;
    pixel = vec4(light * clarity(eye + direction * span.x), 0.0);
}

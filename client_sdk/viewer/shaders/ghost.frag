in vec3 entry;
flat in vec3 origin;
flat in vec4 size_and_radius;
flat in vec4 tint;

out vec4 pixel;

const int STEPS = 14;

vec3 from_core(vec3 point) {
    return point - clamp(point, -size_and_radius.xyz, size_and_radius.xyz);
}

// Steps along the ray, from where it enters the bounds, by the distance to the surface.
void main() {
    float radius = size_and_radius.w;
    vec3 way = normalize(entry - origin);
    vec3 point = entry;
    for (int count = 0; count < STEPS; count++) {
        point += way * (length(from_core(point)) - radius);
    }
    vec3 outward = from_core(point);
    if (length(outward) > 1.08 * radius) {
        discard;
    }
    float rim = 1.0 - abs(dot(normalize(outward), way));
    float opacity = tint.a * mix(0.25, 0.95, rim * rim);
    pixel = vec4(mix(tint.rgb, vec3(1.0), 0.35 * rim) * opacity, opacity);
}

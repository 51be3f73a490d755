in vec2 place;
flat in vec4 tint;
flat in float hole;

out vec4 pixel;

void main() {
    float radius = length(place);
    float from_core = hole > 0.0 ? abs(2.0 * (radius - hole) / (1.0 - hole) - 1.0) : radius;
    float strength = 1.0 - smoothstep(0.0, 1.0, from_core);
    float cover = min(1.3 * strength, 1.0) * tint.a;
    float heat = strength * strength * strength * (hole > 0.0 ? 0.35 : 0.8);

    // Mostly covering: light that is only added is lost against a sunlit floor.
    pixel = vec4(mix(tint.rgb, vec3(1.0), heat) * cover, 0.85 * cover);
}

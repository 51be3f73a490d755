in vec2 place;
flat in vec4 tint;
flat in int shape;

out vec4 pixel;

// As in scene/picture.h.
const int DISC = 0;
const int RING = 1;
const int CLOUD = 2;
const int WIRE = 4;

void main() {
    float radius = shape <= CLOUD ? length(place) : abs(place.x);
    float from_core = shape == RING ? abs(8.0 * radius - 7.0) : radius;
    float strength = 1.0 - smoothstep(shape == WIRE ? 0.6 : 0.0, 1.0, from_core);
    float cover = min(1.3 * strength, 1.0) * tint.a;
    bool is_matt = shape == CLOUD || shape == WIRE;
    float heat = strength * strength * strength * (shape == DISC ? 0.8 : is_matt ? 0.0 : 0.35);

    // Mostly covering: light that is only added is lost against a sunlit floor.
    pixel = vec4(mix(tint.rgb, vec3(1.0), heat) * cover, (is_matt ? 1.0 : 0.85) * cover);
}

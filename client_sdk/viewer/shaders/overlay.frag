in vec2 from_centre;
in vec2 atlas_place;
in float brightness;
flat in vec4 tint;
flat in vec4 shape;
flat in vec4 dial;

uniform sampler2D atlas;

out vec4 pixel;

// The atlas holds distances: 0.5 on a glyph's outline, falling by this much with each texel.
const float FALL_PER_TEXEL = 0.125;

vec4 glyph(float texels_per_pixel) {
    float field = textureLod(atlas, atlas_place / vec2(textureSize(atlas, 0)), 0.0).r;
    float ink = clamp((field - 0.5) / (FALL_PER_TEXEL * texels_per_pixel) + 0.5, 0.0, 1.0);
    float halo = 0.65 * smoothstep(0.05, 0.45, field) * max(tint.r, max(tint.g, tint.b));
    return vec4(tint.rgb * ink, max(ink, halo));
}

// How far a point is within what the cut leaves, whose edges are two half planes.
float uncut() {
    float past_edge = dot(from_centre, dial.xy);
    float inside = dial.z < 0.5 ? max(past_edge, -from_centre.x) : min(past_edge, -from_centre.x);
    return dial.z > 0.0 ? inside : 1e5;
}

vec4 panel(float units_per_pixel) {
    vec2 beyond = abs(from_centre) - shape.xy + shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    float inside = min(min(-outside, outside + dial.w), uncut());
    return vec4(brightness * tint.rgb, 1.0) * clamp(0.5 + inside / units_per_pixel, 0.0, 1.0);
}

void main() {
    float texels_per_pixel = dFdx(atlas_place.x);
    float units_per_pixel = dFdx(from_centre.x);
    pixel = tint.a * (shape.w > 0.0 ? glyph(texels_per_pixel) : panel(units_per_pixel));
}

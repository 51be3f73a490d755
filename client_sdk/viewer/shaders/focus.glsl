// How far out of focus things are. What is translucent is drawn after the rest has been blurred,
// and softens itself with these. All of them do nothing in a view without depth of field.

// The radius of the blur at a depth, in pixels. It is negative before the sharp range.
float blur_pixels(float depth) {
    float before = saturate((sharp_from / depth - 1.0) / focus_falloff);
    float behind = saturate((1.0 - sharp_to / depth) * (1.0 + 1.0 / focus_falloff));
    float by_lens = clamp((1.0 - sharp_to / depth) * focus_falloff, -1.0, 1.0);
    return (sharp_from == sharp_to ? by_lens : behind - before) * focus_blur * view_size.y;
}

// The same radius in the world, and never negative.
float blur_metres(float depth) {
    float pixel_metres = 2.0 * length(clip_to_ray[1].xyz) * view_texel.y * depth;
    return abs(blur_pixels(max(depth, 1e-3)) * pixel_metres);
}

// For a sprite: lengthen each half axis by this factor, and divide the opacity by both factors.
float defocused_growth(vec3 centre, vec3 half_axis) {
    float blur = 1.5 * blur_metres((world_to_clip * vec4(centre, 1.0)).w);
    return sqrt(1.0 + blur * blur / max(dot(half_axis, half_axis), 1e-10));
}

// For a surface, which cannot grow: multiply the premultiplied colour by this.
float defocused_opacity(float depth) {
    return 1.0 / (1.0 + 70.0 * abs(blur_pixels(depth)) * view_texel.y);
}

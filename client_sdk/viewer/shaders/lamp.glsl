// The lamp whose volume is being drawn.

flat in vec4 lamp_place;  // and its range
flat in vec4 lamp_light;  // and its beam
flat in vec4 lamp_axis;   // and the tangent of its cone
flat in vec4 lamp_across; // and its softness
flat in float lamp_pattern;

uniform sampler2DArray patterns;

// What reaches a point that is this far from it. `haziness` is the level of detail of its pattern.
vec3 lamp_strength(vec3 away, float haziness) {
    float near = saturate(1.0 - dot(away, away) / (lamp_place.w * lamp_place.w));
    vec3 strength = lamp_light.rgb * near * near;
#ifdef SPOT
    float radius = max(dot(away, lamp_axis.xyz) * lamp_axis.w, 1e-6);
    vec3 down = cross(lamp_axis.xyz, lamp_across.xyz);
    vec2 place = vec2(dot(away, lamp_across.xyz), dot(away, down)) / radius;
    strength *= smoothstep(0.0, lamp_across.w, 1.0 - length(place)) *
                linear(textureLod(patterns, vec3(place * 0.5 + 0.5, lamp_pattern), haziness).rgb);
#endif
    return strength;
}

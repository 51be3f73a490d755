// The lamp whose volume is being drawn. With LAMP_TABLE the shader sets these itself.
#ifdef LAMP_TABLE
#define OF_LAMP
#else
#define OF_LAMP flat in
#endif

OF_LAMP vec4 lamp_place;  // and its range
OF_LAMP vec4 lamp_light;  // and its beam
OF_LAMP vec4 lamp_axis;   // and the tangent of its cone
OF_LAMP vec4 lamp_across; // and its softness
OF_LAMP float lamp_pattern;

uniform sampler2DArray patterns;

// The share of a spot light that passes its cone and its pattern, whose level of detail is
// `haziness`.
vec3 through_cone(vec3 away, float haziness) {
    float radius = max(dot(away, lamp_axis.xyz) * lamp_axis.w, 1e-6);
    vec3 down = cross(lamp_axis.xyz, lamp_across.xyz);
    vec2 place = vec2(dot(away, lamp_across.xyz), dot(away, down)) / radius;
    return smoothstep(0.0, lamp_across.w, 1.0 - length(place)) *
           linear(textureLod(patterns, vec3(place * 0.5 + 0.5, lamp_pattern), haziness).rgb);
}

// What reaches a point that is this far from it.
vec3 lamp_strength(vec3 away, float haziness) {
    float near = saturate(1.0 - dot(away, away) / (lamp_place.w * lamp_place.w));
    vec3 strength = lamp_light.rgb * near * near;
#ifdef SPOT
    strength *= through_cone(away, haziness);
#endif
    return strength;
}

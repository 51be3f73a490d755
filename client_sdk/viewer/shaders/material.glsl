// The surface of a mesh, from model.vert. COLOUR_MAP reads its texture, and ALL_MAPS the other maps
// too; one that a material lacks is white.
#include "material_rows.glsl"

in vec3 position;
in vec3 smooth_normal;
in vec4 paint;
in vec4 map_places;
flat in int material;

uniform vec4 team_and_glow;
uniform float fade;
uniform sampler2D colour_map;
uniform sampler2D normal_map;
uniform sampler2D metal_roughness_map;
uniform sampler2D glow_map;
uniform sampler2D shadow_colour_map;
uniform sampler2D flow_map;
uniform sampler2D fixed_shadow_map;

// Two copies of a map drift along the flow, half a cycle apart. Each starts again while the other
// hides it.
struct Flow {
    vec2 first;
    vec2 second;
    float share; // of the second
};

Flow flow_of(float strength, float speed) {
    vec2 drift = (texture(flow_map, map_places.xy).rg * 255.0 - 128.0) / 127.0 * strength;
    float phase = fract(seconds * speed);
    return Flow(map_places.xy - drift * (phase - 0.5),
                map_places.xy - drift * (fract(phase + 0.5) - 0.5), abs(2.0 * phase - 1.0));
}

vec4 flowing(sampler2D map, Flow flow) {
    return mix(texture(map, flow.first), texture(map, flow.second), flow.share);
}

// The map's axes come from how its coordinates change across the screen, so a mesh needs no
// tangents. As in glTF, green points up the image.
vec3 bent(vec3 normal, vec3 texel, float strength) {
    vec3 first = cross(dFdy(position), normal);
    vec3 second = cross(normal, dFdx(position));
    vec2 across = dFdx(map_places.xy);
    vec2 up = dFdy(map_places.xy);
    float side = sign(dot(dFdx(position), first));
    vec3 rightward = (first * across.x + second * up.x) * side;
    vec3 downward = (first * across.y + second * up.y) * side;
    vec3 slope = (texel * 2.0 - 1.0) * vec3(strength, strength, 1.0);
    return normalize(rightward * inversesqrt(dot(rightward, rightward) + 1e-36) * slope.x -
                     downward * inversesqrt(dot(downward, downward) + 1e-36) * slope.y +
                     normal * max(slope.z, 0.01));
}

void apply_maps(inout Surface surface, Flow flow, vec4 strengths) {
    surface.normal = bent(surface.normal, flowing(normal_map, flow).rgb, strengths.x);
    vec3 finish = texture(metal_roughness_map, map_places.xy).rgb;
    surface.metal *= finish.b;
    surface.roughness *= finish.g;
    surface.fixed_shadow += (1.0 - texture(fixed_shadow_map, map_places.zw).r) * strengths.y;
    vec3 glow = linear(flowing(glow_map, flow).rgb);
    vec3 shadow = linear(texture(shadow_colour_map, map_places.xy).rgb);
    surface.tint *= surface.model == PBR ? glow : shadow;
    surface.glow *= surface.model == PBR ? 1.0 : max(glow.r, max(glow.g, glow.b));
}

#ifdef HAS_BLOOD
in vec3 rest_place;

// Smooth, and from 0 to 1.
float blotches(vec3 place) {
    vec3 warped = place + 0.9 * sin(place.yzx * 1.31 + 1.7 * sin(place.zxy * 0.83));
    return 0.5 + dot(sin(warped), cos(warped.zxy * 0.79)) / 3.0;
}

// Stains keep their place on the body, run downwards, and grow until they cover all.
void stain(inout Surface surface, float amount) {
    const vec3 BLOOD = vec3(0.2, 0.004, 0.006);
    vec3 place = rest_place * vec3(1.0, 0.55, 1.0);
    float depth = 0.7 * blotches(place * 45.0) + 0.3 * blotches(place * 170.0);
    float cover = smoothstep(0.0, 0.03, mix(0.15, 0.85, amount) - depth) * saturate(20.0 * amount);
    cover = max(cover, saturate(20.0 * amount - 19.0));
    surface.albedo = mix(surface.albedo, BLOOD, cover);
    surface.tint = mix(surface.tint, 0.4 * BLOOD, cover);
    surface.roughness = mix(surface.roughness, 0.25, cover);
    surface.metal *= 1.0 - cover;
    surface.glow *= 1.0 - cover;
}
#endif

Surface read_material(out Cover cover) {
#if defined(ALL_MAPS)
    vec4 strengths = material_row(material, 6);
    Flow flow = flow_of(strengths.z, strengths.w);
    vec4 texel = flowing(colour_map, flow);
#elif defined(COLOUR_MAP)
    vec4 texel = texture(colour_map, map_places.xy);
#else
    vec4 texel = vec4(1.0);
#endif
    Surface surface = painted_surface(material, paint, texel, team_and_glow.a, cover);
    vec3 normal = normalize(smooth_normal + vec3(0.0, 1e-9, 0.0));
    surface.normal = gl_FrontFacing ? normal : -normal;
#ifdef ALL_MAPS
    apply_maps(surface, flow, strengths);
#endif
#ifdef HAS_BLOOD
    stain(surface, material_row(material, 5).z);
#endif
    surface.fixed_shadow = saturate(surface.fixed_shadow);
    return surface;
}

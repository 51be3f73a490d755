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
    surface.fixed_shadow = saturate(surface.fixed_shadow);
    return surface;
}

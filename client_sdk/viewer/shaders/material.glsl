// The surface of a mesh, from model.vert and the rows of render/mesh_buffers.c. COLOUR_MAP reads
// the texture, and ALL_MAPS the other maps too; one that a material lacks is white.
#include "surface.glsl"

in vec3 position;
in vec3 smooth_normal;
in vec4 paint;
in vec4 map_places;
flat in int material;

uniform samplerBuffer material_rows;
uniform vec4 team_and_glow;
uniform float fade;
uniform sampler2D colour_map;
uniform sampler2D normal_map;
uniform sampler2D metal_roughness_map;
uniform sampler2D glow_map;
uniform sampler2D shadow_colour_map;
uniform sampler2D flow_map;
uniform sampler2D fixed_shadow_map;

struct Cover {
    float opacity;
    float cutoff; // below 0 it is dithered
    bool is_seen; // not the back of a one-sided face
};

vec4 row(int index) {
    return texelFetch(material_rows, 7 * material + index);
}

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

// Gives the colour map's texel.
vec4 apply_maps(inout Surface surface) {
#if defined(ALL_MAPS)
    vec4 strengths = row(6);
    Flow flow = flow_of(strengths.z, strengths.w);
    surface.normal = bent(surface.normal, flowing(normal_map, flow).rgb, strengths.x);
    vec3 finish = texture(metal_roughness_map, map_places.xy).rgb;
    surface.metal *= finish.b;
    surface.roughness *= finish.g;
    surface.fixed_shadow += (1.0 - texture(fixed_shadow_map, map_places.zw).r) * strengths.y;
    vec3 glow = linear(flowing(glow_map, flow).rgb);
    vec3 shadow = linear(texture(shadow_colour_map, map_places.xy).rgb);
    surface.tint *= surface.model == PBR ? glow : shadow;
    surface.glow *= surface.model == PBR ? 1.0 : max(glow.r, max(glow.g, glow.b));
    return flowing(colour_map, flow);
#elif defined(COLOUR_MAP)
    return texture(colour_map, map_places.xy);
#else
    return vec4(1.0);
#endif
}

Surface read_material(out Cover cover) {
    vec4 colour = row(0);
    vec4 tint_and_glow = row(1);
    vec4 finish = row(2);
    vec4 controls = row(3);
    vec4 kind = row(4);
    vec4 rest = row(5);
    bool has_glow_colour = rest.y > 0.0;
    float vertex_shadow = kind.w;
    vec3 normal = normalize(smooth_normal + vec3(0.0, 1e-9, 0.0));

    Surface surface = plain_surface(int(kind.x), vec3(0.0), gl_FrontFacing ? normal : -normal);
    surface.tint = surface.model != PBR || has_glow_colour ? tint_and_glow.rgb : vec3(1.0);
    surface.glow = tint_and_glow.a;
    surface.metal = finish.x;
    surface.roughness = finish.y;
    surface.fixed_shadow = finish.z + vertex_shadow * (1.0 - paint.a);
    surface.shadow_mask = finish.w;
    surface.highlight = controls.x;
    surface.lighting = controls.y;
    surface.subsurface = controls.z;
    surface.outline = controls.w;
    surface.depth_offset = rest.x;

    vec4 texel = apply_maps(surface);
    surface.albedo = colour.rgb * paint.rgb * linear(texel.rgb);
    surface.tint *= has_glow_colour ? vec3(1.0) : surface.albedo;
    surface.glow += 1.5 * team_and_glow.a;
    surface.fixed_shadow = saturate(surface.fixed_shadow);
    cover = Cover(colour.a * texel.a * max(paint.a, vertex_shadow), kind.y,
                  gl_FrontFacing || kind.z > 0.0);
    return surface;
}

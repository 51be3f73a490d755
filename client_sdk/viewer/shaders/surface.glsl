// What is known of a point on a surface. Colours are linear, and the rest runs from 0 to 1.

const int NO_SURFACE = 0;
const int PBR = 1;
const int TOON = 2;
const int HYBRID = 3;

const float MOST_DEPTH_OFFSET = 0.15;
const float MOST_GLOW = 8.0;

struct Surface {
    int model;
    vec3 albedo;
    vec3 normal;
    float metal;
    float roughness;
    float depth;        // metres ahead of the eye
    vec3 tint;          // for PBR the colour of its glow; else its colour in shadow
    float glow;         // up to MOST_GLOW, times the tint for PBR and else the albedo
    float fixed_shadow; // painted in; for PBR, how much indirect light is kept out
    float shadow_mask;  // how far it ignores cast shadows
    float highlight;
    float lighting;     // at 0 it is its albedo, whatever the light
    float subsurface;
    float depth_offset; // metres by which it is drawn nearer than it is, up to MOST_DEPTH_OFFSET
    float outline;      // inked only around meshes and capsules; see render/outline_pass.h
};

Surface plain_surface(int model, vec3 albedo, vec3 normal) {
    Surface surface;
    surface.model = model;
    surface.albedo = albedo;
    surface.normal = normal;
    surface.metal = 0.0;
    surface.roughness = 0.8;
    surface.depth = 0.0;
    surface.tint = model == PBR ? albedo : albedo * vec3(0.46, 0.42, 0.56);
    surface.glow = 0.0;
    surface.fixed_shadow = 0.0;
    surface.shadow_mask = 0.0;
    surface.highlight = 0.0;
    surface.lighting = 1.0;
    surface.subsurface = 0.0;
    surface.depth_offset = 0.0;
    surface.outline = model == PBR ? 0.0 : 1.0;
    return surface;
}

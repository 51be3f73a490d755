// The three shading models. A light's strength is what a white, matt surface that faces it gives
// back. `view` points to the eye.
#include "surface.glsl"

vec3 reflectance(Surface surface) {
    return mix(vec3(0.04), surface.albedo, surface.metal);
}

float grazing(float cosine) {
    float rest = 1.0 - saturate(cosine);
    return rest * rest * rest * rest * rest;
}

// GGX, with Smith's shadowing as Hammon approximates it, and Schlick's Fresnel term.
vec3 physical_highlight(Surface surface, vec3 view, vec3 to_light) {
    vec3 halfway = normalize(view + to_light);
    float towards_light = saturate(dot(surface.normal, to_light));
    float towards_eye = max(dot(surface.normal, view), 1e-3);
    float aligned = saturate(dot(surface.normal, halfway));
    float alpha = max(surface.roughness * surface.roughness, 0.004);
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float visible =
        0.5 / mix(2.0 * towards_light * towards_eye + 1e-4, towards_light + towards_eye, alpha);
    vec3 fresnel = mix(reflectance(surface), vec3(1.0), grazing(dot(view, halfway)));
    return fresnel * min(spread * spread * visible * towards_light, 64.0);
}

// The share of what lies in the mirror's direction that the surface gives back.
vec3 reflected_share(Surface surface, vec3 view) {
    vec3 head_on = reflectance(surface);
    vec3 edge_on = max(vec3(1.0 - surface.roughness), head_on);
    return mix(head_on, edge_on, grazing(dot(surface.normal, view)));
}

// Where the surface lies between shadow, below 0, and light.
float toon_side(Surface surface, vec3 to_light, float unshadowed) {
    return min(dot(surface.normal, to_light), unshadowed - 0.5) - 2.0 * surface.fixed_shadow;
}

float toon_step(float side) {
    return smoothstep(-0.03, 0.03, side);
}

vec3 toon_diffuse(Surface surface, float side) {
    const vec3 BLOOD = vec3(1.0, 0.42, 0.32);
    vec3 shadow = mix(surface.tint, surface.albedo * BLOOD,
                      surface.subsurface * smoothstep(-0.35, 0.0, side));
    return mix(shadow, surface.albedo, toon_step(side));
}

vec3 toon_highlight(Surface surface, vec3 view, vec3 to_light) {
    float aligned = dot(surface.normal, normalize(view + to_light));
    float size = 0.01 + 0.1 * surface.roughness * surface.roughness;
    float spot = smoothstep(1.0 - size, 1.0 - 0.8 * size, aligned);
    return mix(surface.albedo, vec3(1.0), 0.35) * spot * surface.highlight;
}

// A painted surface is not shadowed by what is this near, such as its own nose or hair: a shadow
// map is too coarse for that, and the edge would crawl.
float own_shadow_metres(Surface surface) {
    return surface.model == PBR ? 0.0 : 0.3;
}

float unmasked(Surface surface, float unshadowed) {
    return mix(unshadowed, 1.0, surface.shadow_mask);
}

// The sun and all indirect light. `unshadowed` is 0 in a cast shadow. `reflection` is what lies in
// the mirror's direction.
vec3 shade_by_day(Surface surface, vec3 view, vec3 to_light, vec3 strength, float unshadowed,
                  vec3 ambient, vec3 reflection) {
    float shine = unmasked(surface, unshadowed);
    float open = 1.0 - surface.fixed_shadow;
    vec3 gloss = physical_highlight(surface, view, to_light) * strength * shine *
                     (1.0 + 3.0 * surface.highlight) +
                 reflected_share(surface, view) * reflection * open;
    vec3 light;
    if (surface.model == PBR) {
        vec3 arriving = strength * shine * saturate(dot(surface.normal, to_light)) + ambient * open;
        light = surface.albedo * (1.0 - surface.metal) * arriving + gloss;
    } else {
        float side = toon_side(surface, to_light, shine);
        light = toon_diffuse(surface, side);
        light = surface.model == TOON
                    ? light + toon_highlight(surface, view, to_light) * toon_step(side)
                    : light * (1.0 - 0.6 * surface.metal) + gloss;
    }
    return mix(surface.albedo, light, surface.lighting) +
           surface.glow * (surface.model == PBR ? surface.tint : surface.albedo);
}

// What one more light adds. On a toon surface it only brightens the painted colour.
vec3 shade_by_lamp(Surface surface, vec3 view, vec3 to_light, vec3 strength) {
    vec3 gloss = physical_highlight(surface, view, to_light) * strength;
    float facing = dot(surface.normal, to_light);
    vec3 light;
    if (surface.model == PBR) {
        light = surface.albedo * (1.0 - surface.metal) * strength * saturate(facing) + gloss;
    } else {
        float brightness = max(strength.r, max(strength.g, strength.b));
        light = surface.albedo * 0.5 * brightness / (brightness + 0.5) *
                toon_step(toon_side(surface, to_light, 1.0));
        light += surface.model == HYBRID ? gloss : vec3(0.0);
    }
    return light * surface.lighting;
}

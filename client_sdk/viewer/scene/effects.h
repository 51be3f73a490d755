// What cues and debris add to a picture.
#ifndef RP_VIEWER_SCENE_EFFECTS_H
#define RP_VIEWER_SCENE_EFFECTS_H

#include "scene/space.h"

enum {
    RP_PICTURE_PARTICLES = 8192,
    RP_PICTURE_DECALS = 96,
    RP_PICTURE_CHIPS = 2048,
    RP_STAMP_TEXELS = 128,
    RP_MOST_STAMPS = 64
};

// A stamp is what a particle or a decal shows: one of these, or RP_SHAPES plus the index of a
// texture. As in shaders/stamp.frag.
typedef enum {
    RP_SHAPE_GLOW,
    RP_SHAPE_DISC,
    RP_SHAPE_SPARK,
    RP_SHAPE_STAR,
    RP_SHAPE_RING,
    RP_SHAPE_BUBBLE,
    RP_SHAPE_SMOKE,
    RP_SHAPE_FLAME,
    RP_SHAPE_SHARD,
    RP_SHAPE_CROSS,
    RP_SHAPE_BAND,
    RP_SHAPE_EDGE,
    RP_SHAPE_SCORCH,
    RP_SHAPE_CRACK,
    RP_SHAPE_MISSING,
    RP_SHAPES
} rp_shape_kind;

typedef struct {
    uint32_t revision; // differs whenever the texels do
    size_t count;
    unsigned char (*texels)[RP_STAMP_TEXELS][RP_STAMP_TEXELS][4]; // bottom row first
} rp_stamps;

// A translucent patch: a particle, or one stretch of a ribbon. For x and y from -1 to 1, it is at
// centre + x across + y along + x y twist. As in shaders/particle.vert.
typedef struct {
    vec3s centre;
    float stamp;
    vec3s across;
    float cover; // at 0 it only adds light, and at 1 it hides what is behind it
    vec3s along;
    float lit; // how far daylight shades it
    vec3s twist;
    float soft_metres; // it fades within this of what is behind it
    vec4s colours[2];  // linear light and opacity, where y is -1 and where it is 1
    float rows[2];     // of the stamp there, from 0 to 1
    float heat;        // white light, added where the stamp is densest
    float is_ribbon;   // 1 or 0
} rp_particle;

// It is projected against `normal`, onto what stands still. As in shaders/decal.vert.
typedef struct {
    vec3s centre;
    float stamp;
    vec3s across; // half of its width
    vec3s normal; // half of its depth
    rp_colour colour;
} rp_decal;

// As in shaders/chip.vert.
typedef struct {
    vec3s centre;
    float seed; // from 0 to 1; it picks the shape
    vec4s axes[3];
    rp_colour colour;
} rp_drawn_chip;

typedef struct {
    const rp_stamps *stamps; // or NULL
    size_t particle_count;
    size_t decal_count;
    size_t chip_count;
    rp_particle particles[RP_PICTURE_PARTICLES];
    rp_decal decals[RP_PICTURE_DECALS]; // the later cover the earlier
    rp_drawn_chip chips[RP_PICTURE_CHIPS];
} rp_effects;

static inline void rp_effects_clear(rp_effects *effects) {
    effects->stamps = NULL;
    effects->particle_count = 0;
    effects->decal_count = 0;
    effects->chip_count = 0;
}

static inline void rp_effects_add_particle(rp_effects *effects, const rp_particle *particle) {
    if (effects->particle_count < RP_PICTURE_PARTICLES) {
        effects->particles[effects->particle_count++] = *particle;
    }
}

static inline void rp_effects_add_decal(rp_effects *effects, rp_decal decal) {
    if (effects->decal_count < RP_PICTURE_DECALS) {
        effects->decals[effects->decal_count++] = decal;
    }
}

static inline void rp_effects_add_chip(rp_effects *effects, rp_drawn_chip chip) {
    if (effects->chip_count < RP_PICTURE_CHIPS) {
        effects->chips[effects->chip_count++] = chip;
    }
}

#endif

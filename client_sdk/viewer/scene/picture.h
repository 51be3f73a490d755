// The moving things of one frame, as plain data that can be drawn without the SDK.
#ifndef RP_VIEWER_SCENE_PICTURE_H
#define RP_VIEWER_SCENE_PICTURE_H

#include "riposte/cutscenes.h"
#include "scene/effects.h"

enum {
    RP_PICTURE_CAPSULES = 8192,
    RP_PICTURE_BLOCKS = 8192,
    RP_PICTURE_GUIDES = 32768,
    RP_PICTURE_SPRITES = 8192,
    RP_PICTURE_LAMPS = 512,
    RP_PICTURE_CHARACTERS = 1024,
    RP_PICTURE_JOINTS = 65536,
    RP_MESH_MORPHS = 64
};

typedef struct {
    vec3s start;
    float radius;
    vec3s end;
    float glow; // from 0 to 1
    rp_colour colour;
} rp_drawn_capsule;

typedef struct {
    vec3s centre;
    float glow;
    vec3s axes[3]; // half of each edge; right-handed
    rp_colour colour;
} rp_drawn_block;

// The first three are soft ellipses. A ray is a soft band, and a wire a sharp one.
enum { RP_SPRITE_DISC, RP_SPRITE_RING, RP_SPRITE_CLOUD, RP_SPRITE_RAY, RP_SPRITE_WIRE };

// `across` and `along` are half axes.
typedef struct {
    vec3s centre;
    float shape;
    vec3s across;
    vec3s along;
    rp_colour colour;
} rp_sprite;

// A light that casts no shadow. With only its first three members set, it shines every way.
typedef struct {
    vec3s position;
    float range; // metres, at which it has faded to nothing
    vec3s light; // linear: what a white, matt surface near it gives back
    float cone;  // of a spot light: radians from its axis to its edge, less than a right angle
    vec3s direction;
    float softness;   // the share of the cone over which it fades
    float beam;       // how brightly it lights the air: 0 for not at all, 1 for a smoky hall
    uint32_t pattern; // an rp_pattern
    vec3s across;     // to the pattern's right, square to the direction; any such way if zero
    float bulb;       // the radius of a glowing ball at its place, or 0
    float flame;      // or the height of a flame there
} rp_lamp;

// From a vertex to the world.
typedef struct {
    vec4s rows[3];
} rp_drawn_joint;

typedef struct rp_meshes rp_meshes;

// A mesh in a pose.
typedef struct {
    size_t mesh;
    size_t first_joint;
    vec3s centre; // of a box and a sphere around it
    vec3s half_size;
    float reach;
    rp_colour colour; // of its team
    float glow;
    float fade; // from 0 to 1: the share of its pixels that are left out
    bool is_still;
    bool plays_role; // in a cutscene
    int32_t role;
    float morph_weights[RP_MESH_MORPHS];
} rp_drawn_model;

// It takes the place of the stage's sun or moon. The sky stays as it is.
typedef struct {
    bool is_set;
    vec3s to_sun;
    vec3s light;
} rp_drawn_sun;

typedef struct {
    const rp_meshes *meshes;                 // of the characters
    const rp_cutscene_parameter *parameters; // which change the materials of characters and props
    size_t parameter_count;
    rp_drawn_sun sun;
    size_t capsule_count;
    size_t block_count;
    size_t sprite_count;
    size_t character_count;
    size_t joint_count;
    size_t guide_count;
    size_t lamp_count;
    rp_drawn_capsule capsules[RP_PICTURE_CAPSULES];
    rp_drawn_block blocks[RP_PICTURE_BLOCKS];
    rp_sprite sprites[RP_PICTURE_SPRITES];
    rp_lamp lamps[RP_PICTURE_LAMPS];
    rp_drawn_model characters[RP_PICTURE_CHARACTERS];
    rp_drawn_joint joints[RP_PICTURE_JOINTS];
    rp_sprite guides[RP_PICTURE_GUIDES]; // seen through everything
    rp_effects effects;
} rp_picture;

static inline void rp_picture_clear(rp_picture *picture) {
    rp_effects_clear(&picture->effects);
    picture->parameter_count = 0;
    picture->sun.is_set = false;
    picture->capsule_count = 0;
    picture->block_count = 0;
    picture->sprite_count = 0;
    picture->character_count = 0;
    picture->joint_count = 0;
    picture->guide_count = 0;
    picture->lamp_count = 0;
}

static inline void rp_picture_add_capsule(rp_picture *picture, rp_drawn_capsule capsule) {
    if (picture->capsule_count < RP_PICTURE_CAPSULES) {
        picture->capsules[picture->capsule_count++] = capsule;
    }
}

static inline void rp_picture_add_sprite(rp_picture *picture, rp_sprite sprite) {
    if (picture->sprite_count < RP_PICTURE_SPRITES) {
        picture->sprites[picture->sprite_count++] = sprite;
    }
}

static inline void rp_picture_add_lamp(rp_picture *picture, rp_lamp lamp) {
    if (picture->lamp_count < RP_PICTURE_LAMPS) {
        picture->lamps[picture->lamp_count++] = lamp;
    }
}

static inline void rp_picture_add_block(rp_picture *picture, rp_drawn_block block) {
    if (picture->block_count < RP_PICTURE_BLOCKS) {
        picture->blocks[picture->block_count++] = block;
    }
}

static inline void rp_picture_add_guide(rp_picture *picture, rp_sprite guide) {
    if (picture->guide_count < RP_PICTURE_GUIDES) {
        picture->guides[picture->guide_count++] = guide;
    }
}

#endif

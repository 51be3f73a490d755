// What parts are made of, from the materials/ folder. docs/destruction.md has the rules.
#ifndef RP_DESTRUCTION_MATERIAL_H
#define RP_DESTRUCTION_MATERIAL_H

#include "combat/strike.h"

enum { RP_MAX_MATERIALS = 256 };

typedef struct {
    float strength;    // the damage that breaks a bond of a square metre
    float compression; // pascals
    float tension;
} rp_material_bonds;

// The share of damage that is turned away.
typedef struct {
    uint16_t subject; // an element's tag, or a weapon
    float share;
} rp_resistance;

typedef struct {
    const rp_resistance *items;
    uint32_t count;
} rp_resistances;

typedef enum {
    RP_MATERIAL_HIT,
    RP_MATERIAL_BREAK,
    RP_MATERIAL_LAND,
    RP_MATERIAL_FUSE, // these two are written in its explosion
    RP_MATERIAL_EXPLOSION,
    RP_MATERIAL_CUES
} rp_material_cue;

// What a collision does to a part.
typedef struct {
    float speed;  // a slower one does nothing
    float joules; // for each point of damage
} rp_material_impact;

// What a moving piece does to a body.
typedef struct {
    float speed; // a slower one does no harm
    // Its damage, effects and cue, for rp_blow_land. The share is the energy in kilojoules.
    rp_strike strike;
} rp_material_crush;

typedef struct {
    const rp_strike *strike; // an area; NULL if it does not explode
    float fuse;              // seconds
} rp_material_explosion;

typedef struct {
    const char *name;
    float density;  // kilograms a cubic metre
    float strength; // the damage that breaks a part of a cubic metre
    rp_material_bonds bonds;
    float resistance; // to whatever these two do not name
    rp_resistances elements;
    rp_resistances weapons;
    float hardness;      // how much of a shot's `thickness` a metre of it uses up
    bool is_transparent; // minds see through it
    float friction;
    float bounce;
    float debris_size;               // metres; see rp_material_is_debris
    float chunk_size;                // metres; a blast may tear out a part that is no larger
    uint16_t cues[RP_MATERIAL_CUES]; // tags, or RP_NONE
    rp_material_impact impact;
    rp_material_crush crush;
    rp_material_explosion explosion;
} rp_material;

// The keys of each kind of object in a material's file. A material is first.
#define RP_MATERIAL_SHAPES                                                              \
    &rp_material_shape, &rp_bonds_shape, &rp_resistance_shape, &rp_material_cues_shape, \
        &rp_impact_shape, &rp_crush_shape, &rp_explosion_shape
extern const rp_shape rp_material_shape;
extern const rp_shape rp_bonds_shape;
extern const rp_shape rp_resistance_shape;
extern const rp_shape rp_material_cues_shape;
extern const rp_shape rp_impact_shape;
extern const rp_shape rp_crush_shape;
extern const rp_shape rp_explosion_shape;

// `value` may be NULL, after an error.
rp_material rp_material_compile(rp_compiler *compiler, const char *name, const rp_value *value);

// The share of damage that it takes. `strike` may be NULL, and `element` RP_NONE.
float rp_material_share(const rp_game *game, const rp_material *material, const rp_strike *strike,
                        uint16_t element);

// The damage that breaks a part of that volume.
static inline float rp_material_endurance(const rp_material *material, float volume) {
    return material->strength * rp_pow(volume, 1.0F / 3);
}

// Whether a loose piece of that volume is too small for the server, and crumbles instead.
static inline bool rp_material_is_debris(const rp_material *material, float volume) {
    return volume < material->debris_size * material->debris_size * material->debris_size;
}

#endif

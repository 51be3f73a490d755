// What parts are made of, from the materials/ folder.
#ifndef RP_DESTRUCTION_MATERIAL_H
#define RP_DESTRUCTION_MATERIAL_H

#include "character/system.h"

enum { RP_MAX_MATERIALS = 256 };

typedef struct {
    const char *name;
    float density; // kilograms a cubic metre
} rp_material;

// The keys of each kind of object in a material's file. A material is first.
#define RP_MATERIAL_SHAPES &rp_material_shape
extern const rp_shape rp_material_shape;

// `value` may be NULL, after an error.
rp_material rp_material_compile(rp_compiler *compiler, const char *name, const rp_value *value);

#endif

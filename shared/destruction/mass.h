// How heavy a solid is, and how its weight is spread.
#ifndef RP_DESTRUCTION_MASS_H
#define RP_DESTRUCTION_MASS_H

#include "destruction/convex.h"

// The symmetric inertia tensor, in kilogram square metres.
typedef struct {
    float xx, yy, zz, xy, xz, yz;
} rp_inertia_tensor;

// Nothing, when zeroed.
typedef struct {
    float kilograms;
    float volume;
    rp_vec3 centre;
    rp_inertia_tensor inertia; // about the centre
} rp_mass;

rp_mass rp_convex_mass(const rp_convex *convex, float density);
rp_mass rp_mass_join(const rp_mass *first, const rp_mass *second);

#endif

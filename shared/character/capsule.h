// The capsules that strikes hit.
#ifndef RP_CHARACTER_CAPSULE_H
#define RP_CHARACTER_CAPSULE_H

#include "base/vector.h"

#include <stdbool.h>

// An upright one.
typedef struct {
    rp_vec3 feet;
    float radius;
    float height;
} rp_capsule;

static inline rp_vec3 rp_middle_of(const rp_capsule *capsule) {
    return rp_vec3_add(capsule->feet, (rp_vec3){0, capsule->height / 2, 0});
}

// How far along the line from `from` to `to` a sphere first touches the capsule, from 0 up to 1;
// exactly 1 if it does not.
float rp_capsule_trace(const rp_capsule *capsule, rp_vec3 from, rp_vec3 to, float radius);

// The point of its surface, or of its inside, that is nearest.
rp_vec3 rp_capsule_nearest(const rp_capsule *capsule, rp_vec3 point);

// One that lies any way, by the centres of its ends. If they are the same, it is a sphere.
typedef struct {
    rp_vec3 start;
    rp_vec3 end;
    float radius;
} rp_rod;

rp_rod rp_capsule_rod(const rp_capsule *capsule);
float rp_rod_trace(const rp_rod *rod, rp_vec3 from, rp_vec3 to, float radius);
rp_vec3 rp_rod_nearest(const rp_rod *rod, rp_vec3 point);

#endif

// A number of an FBX object as one take animates it. Assimp drops tangents and steps, animates no
// lens, and shifts the keys.
#ifndef RP_FBX_CURVES_H
#define RP_FBX_CURVES_H

#include "fbx/objects.h"

// What an exporter does to make any motion convertible.
#define RP_FBX_BAKE "export with \"Bake Animation\" and \"Resample All\", a key at every frame"

typedef enum { RP_FBX_LINEAR, RP_FBX_HOLD, RP_FBX_JUMP, RP_FBX_CUBIC } rp_fbx_way;

// With the way to the next key.
typedef struct {
    double seconds;
    double value;
    rp_fbx_way way;
    double slopes[2];  // at the start and the end of that way
    double weights[2]; // the tangents' lengths, as fractions of its time
} rp_fbx_key;

typedef struct {
    double constant; // if it has no keys
    rp_fbx_key *keys;
    uint32_t count;
} rp_fbx_curve;

typedef RP_LIST(double) rp_fbx_times;

// `take` is an AnimationStack, or NULL for the value at rest. `component` is 0 for a single number.
rp_fbx_curve rp_fbx_curve_of(rp_fbx *fbx, const rp_fbx_object *take, const rp_fbx_object *object,
                             const char *property, uint32_t component, double otherwise);

double rp_fbx_curve_at(const rp_fbx_curve *curve, double seconds);
bool rp_fbx_curve_varies(const rp_fbx_curve *curve);

// Adds the times of its keys, and one beside each step.
void rp_fbx_add_times(rp_fbx_times *times, const rp_fbx_curve *curve);

// Adds every frame between the first and the last, sorts, and drops repeats and what is before 0.
void rp_fbx_fill_times(rp_fbx *fbx, rp_fbx_times *times);

#endif

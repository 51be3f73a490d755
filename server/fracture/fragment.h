// The connected pieces of a shell that lie within a convex cell.
#ifndef RP_FRACTURE_FRAGMENT_H
#define RP_FRACTURE_FRAGMENT_H

#include "destruction/convex.h"
#include "fracture/shells.h"

// Flat and convex, and counter-clockwise seen from outside.
typedef struct {
    const rp_vec3 *corners;
    uint32_t corner_count;
    const rp_shell_triangle *source; // NULL for an inner face
    rp_vec3 normal;                  // of an inner face
} rp_patch;

typedef struct {
    const rp_shell *shell;
    rp_convex cell;
    const rp_patch *patches;
    uint32_t patch_count;
    rp_box box;
    double volume;
} rp_fragment;

typedef struct {
    const rp_fragment *items;
    uint32_t count;
} rp_fragments;

// The shell itself.
rp_fragment rp_fragment_whole(rp_arena *arena, const rp_shells *shells, const rp_shell *shell);

// What a fragment has within a cell, which was cut from its own.
rp_fragments rp_fragment_cut(rp_arena *arena, const rp_shells *shells, const rp_fragment *whole,
                             const rp_convex *cell);

bool rp_fragment_holds(const rp_fragment *fragment, rp_vec3 point);

#endif

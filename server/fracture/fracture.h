// Splits the solids of a mesh into nested Voronoi parts.
#ifndef RP_FRACTURE_FRACTURE_H
#define RP_FRACTURE_FRACTURE_H

#include "fracture/fragment.h"

typedef struct {
    uint32_t cells; // into which a part of the usual size is split
    uint32_t depth; // levels of parts
    uint32_t seed;
} rp_fracture_options;

typedef struct {
    rp_fragment fragment;
    uint32_t parent; // a lower number, or RP_NO_NODE
    bool is_leaf;
} rp_fractured_part;

// The caller frees the list. Its parts are depth first.
typedef RP_LIST(rp_fractured_part) rp_fractured_parts;
rp_fractured_parts rp_fracture(rp_arena *arena, const rp_shells *shells,
                               rp_fracture_options options);

// writer.c: a .glb file with a node for each part, in the arena.
rp_file rp_fracture_write(rp_arena *arena, const rp_shells *shells,
                          const rp_fractured_parts *parts);

#endif

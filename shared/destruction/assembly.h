// Makes a structure of convex parts: it weighs them, and finds their bonds and anchors.
#ifndef RP_DESTRUCTION_ASSEMBLY_H
#define RP_DESTRUCTION_ASSEMBLY_H

#include "base/memory.h"
#include "destruction/structure.h"

// Faces this near together, and facing one another, are bonded.
#define RP_BOND_GAP_METRES 0.005F

// Ready when zeroed but for the arena, which will own the structure.
typedef struct {
    rp_arena *arena;
    RP_LIST(rp_part) parts;
    RP_LIST(rp_plane) anchors; // a face that lies on one of these, facing its way, is anchored
} rp_assembly;

typedef struct {
    uint32_t parent; // the last part, one of its ancestors, or RP_NO_PART
    uint16_t material;
    float density;
    uint32_t colour;
} rp_part_traits;

// Copies the solid, and returns the part's number.
uint32_t rp_assembly_add(rp_assembly *assembly, const rp_convex *convex, rp_part_traits traits);

// Releases the assembly's lists.
rp_structure rp_assembly_finish(rp_assembly *assembly);

#endif

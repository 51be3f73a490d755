// Makes a structure of convex parts: it weighs them, and finds their bonds and anchors.
#ifndef RP_DESTRUCTION_ASSEMBLY_H
#define RP_DESTRUCTION_ASSEMBLY_H

#include "base/memory.h"
#include "destruction/structure.h"

// A client builds whatever a server sends, so all of a game's structures together may cause only
// so much work. A unit is about one test of a point against a plane.
#define RP_MAX_STRUCTURE_WORK 2000000000U
enum { RP_WORK_OF_BYTE = 8 };

typedef RP_LIST(rp_bond) rp_bond_list;

// Ready when zeroed but for the arena, which will own the structure.
typedef struct {
    rp_arena *arena;
    uint64_t spent_work;
    RP_LIST(rp_part) parts;
    RP_LIST(rp_anchor) anchors;
    rp_bond_list given_bonds; // each with its lower leaf first
    // Leaves that have the same number here, other than 0, have only their given bonds with one
    // another.
    RP_LIST(uint32_t) families;
} rp_assembly;

typedef struct {
    uint32_t parent; // the last part, one of its ancestors, or RP_NO_PART
    uint16_t material;
    float density;
    uint32_t family;
    const rp_part_look *look;
} rp_part_traits;

// Whether the work can go on.
static inline bool rp_assembly_spend(rp_assembly *assembly, uint64_t work) {
    assembly->spent_work += work;
    return assembly->spent_work <= RP_MAX_STRUCTURE_WORK;
}

// Copies the solid, and returns the part's number.
uint32_t rp_assembly_add(rp_assembly *assembly, const rp_convex *convex, rp_part_traits traits);

// Releases the assembly's lists. Bonds are missing if it has run out of work.
rp_structure rp_assembly_finish(rp_assembly *assembly);

#endif

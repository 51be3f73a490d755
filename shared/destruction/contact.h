// Measures where convex solids hold one another. Each function gives a bond without its leaves,
// whose area is 0 if there is none. Neither uses the heap.
#ifndef RP_DESTRUCTION_CONTACT_H
#define RP_DESTRUCTION_CONTACT_H

#include "destruction/structure.h"

// Faces this near together, and facing one another, are bonded.
#define RP_BOND_GAP_METRES 0.005F

// Where they touch, or else where they overlap. It adds what that cost to `work`.
rp_bond rp_contact_between(const rp_convex *convex, const rp_convex *other, uint64_t *work);

rp_bond rp_contact_with_world(const rp_convex *convex, const rp_anchor *anchors,
                              uint32_t anchor_count);

#endif

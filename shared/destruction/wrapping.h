// The convex hull of some points, with the same bits everywhere.
#ifndef RP_DESTRUCTION_WRAPPING_H
#define RP_DESTRUCTION_WRAPPING_H

#include "destruction/convex.h"

enum {
    RP_MAX_HULL_FACES = 48,
    RP_FEW_HULL_POINTS = 32, // up to which it takes nothing from the heap
};

// The result holds every point. Where the true hull has more faces than the limit, it is a little
// larger. Returns false if the points are flat. It adds what that cost to `work`.
bool rp_carving_wrap(rp_carving *carving, const rp_vec3 *points, uint32_t count, uint64_t *work);

#endif

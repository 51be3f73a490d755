// Divides a convex solid among seed points: each has what is nearer to it than to any other.
#ifndef RP_DESTRUCTION_VORONOI_H
#define RP_DESTRUCTION_VORONOI_H

#include "destruction/convex.h"

enum { RP_MAX_VORONOI_SEEDS = 256 };

// Spreads seeds through the solid, at random but not in clumps.
void rp_voronoi_scatter(const rp_convex *convex, uint32_t generator, rp_vec3 *seeds,
                        uint32_t count);

// Cuts the solid in the carving down to one seed's cell, which may be empty. Returns false if that
// has too many faces. It adds what that cost to `work`.
bool rp_voronoi_carve(rp_carving *carving, const rp_vec3 *seeds, uint32_t count, uint32_t own,
                      uint64_t *work);

#endif

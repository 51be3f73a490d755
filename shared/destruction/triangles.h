// What to draw for a part.
#ifndef RP_DESTRUCTION_TRIANGLES_H
#define RP_DESTRUCTION_TRIANGLES_H

#include "destruction/structure.h"

// Returns how many it has, and writes no more than `capacity` of them, in its structure's space.
uint32_t rp_part_triangles(const rp_part *part, rp_part_triangle *triangles, uint32_t capacity);

#endif

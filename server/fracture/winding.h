// Makes welded triangles agree about which side of their surface is out.
#ifndef RP_FRACTURE_WINDING_H
#define RP_FRACTURE_WINDING_H

#include "fracture/shells.h"

typedef struct {
    uint32_t points[2]; // the lower first
    uint32_t triangle;
    bool leads_down; // in its triangle, from the higher point to the lower
} rp_shell_edge;

// Three for each triangle. Those between the same points are together.
const rp_shell_edge *rp_edges_sort(rp_arena *arena, const rp_shell_triangle *triangles,
                                   uint32_t count);

// The first edge after that one which is between other points, or `count`.
uint32_t rp_edges_skip_alike(const rp_shell_edge *edges, uint32_t count, uint32_t first);

void rp_triangle_turn(rp_shell_triangle *triangle);

// Keeps the first of those that have the same points and face the same way. Returns how many are
// left.
uint32_t rp_triangles_drop_doubles(rp_shell_triangle *triangles, uint32_t count);

// Turns those that face against most of their surface, and returns how many that were.
uint32_t rp_triangles_agree(rp_shell_triangle *triangles, uint32_t count);

#endif

// Which triangles of a small figure can do without their backs.
#ifndef RP_VIEWER_SCENE_MESH_SIDES_H
#define RP_VIEWER_SCENE_MESH_SIDES_H

#include "scene/mesh.h"

// Puts first the triangles that are one-sided, or belong to a shell that hides its own inside, as
// a sleeve does and a cape does not. Gives their indices' number, or 0 if there is no memory.
// `places` has every vertex's place at rest, `stride` bytes apart.
uint32_t rp_mesh_sort_by_sides(rp_mesh *mesh, rp_span span, const vec3s *places, size_t stride);

#endif

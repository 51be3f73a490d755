// Triangles for a model, whose volumes and areas are known.
#ifndef RP_TESTS_STRUCTURES_MESH_H
#define RP_TESTS_STRUCTURES_MESH_H

#include "structures/yard.h"

// Three corners for each triangle, counter-clockwise seen from outside.
typedef RP_LIST(rp_vec3) mesh;

void mesh_add_quad(mesh *self, const rp_vec3 corners[4]);

// The faces, of two triangles each, are in the order -x, +x, -y, +y, -z, +z.
mesh mesh_of_box(rp_vec3 lowest, rp_vec3 highest);

// The surface of unit cubes, from the origin on. In the plan a '#' is a cube, x runs along a row, a
// space begins the next row in z, and a slash the next layer in y.
mesh mesh_of_blocks(const char *plan);

// A flat ring of 24 straight lengths whose section is a square on its corner.
mesh mesh_of_ring(float radius, float half_thickness);

void mesh_turn(mesh *self, uint32_t triangle);

// These free the mesh. The first gives its accessor, and the second writes `thing.glb`, in red.
uint32_t mesh_add_to(mesh shape, draft *model);
void mesh_write(mesh shape, yard *place);

#endif

// Turns what is opaque in a frame into facets.
#ifndef RP_VIEWER_TRACE_GATHERING_H
#define RP_VIEWER_TRACE_GATHERING_H

#include "scene/mesh.h"
#include "scene/ruins.h"
#include "trace/facets.h"

void rp_gather_level(rp_facets *facets, const rp_triangle *triangles, size_t count);
void rp_gather_ruins(rp_facets *facets, const rp_ruins *ruins);

// Its blocks and capsules.
void rp_gather_shapes(rp_facets *facets, const rp_picture *picture);

// `joints` are the model's own.
void rp_gather_model(rp_facets *facets, const rp_mesh *mesh, const rp_drawn_model *model,
                     const rp_drawn_joint *joints);

#endif

// A bounding volume hierarchy that a shader can walk without a stack. Nodes lie depth first, so a
// ray goes to the next node if it meets a box, and to `skip` if it does not.
#ifndef RP_VIEWER_TRACE_HIERARCHY_H
#define RP_VIEWER_TRACE_HIERARCHY_H

#include "trace/facets.h"

enum { RP_LEAF_FACETS = 4, RP_LEAF_STRIDE = 8 };

typedef struct {
    vec3s low;
    float skip;
    vec3s high;
    float leaf; // its first facet times RP_LEAF_STRIDE, plus their count; 0 for a branch
} rp_trace_node;

// Reorders the facets. `nodes` has room for twice as many. Gives how many it made.
size_t rp_hierarchy_build(rp_trace_node *nodes, rp_traced_facet *facets, size_t facet_count);

#endif

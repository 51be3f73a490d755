// The triangles that rays can hit, laid out as shaders/trace.glsl reads them.
#ifndef RP_VIEWER_TRACE_FACETS_H
#define RP_VIEWER_TRACE_FACETS_H

#include "scene/space.h"

enum { RP_MOST_FACETS = 1 << 20 };

// The part of shaders/surface.glsl that shows in a reflection. Colours are linear.
typedef struct {
    vec3s albedo;
    float model;
    vec3s tint;
    float glow;
    float metal;
    float roughness;
    float shadow_mask;
    float lighting;
} rp_facet_finish;

typedef struct {
    vec4s corners[3];
    vec4s normals[3];
    rp_facet_finish finish;
} rp_traced_facet;

// It is empty when zeroed.
typedef struct {
    rp_traced_facet *items;
    size_t count;
    size_t capacity;
    size_t lost_count; // beyond RP_MOST_FACETS, or the memory
} rp_facets;

// Without `normals` it is flat.
void rp_facets_add(rp_facets *facets, const vec3s corners[3], const vec3s *normals,
                   const rp_facet_finish *finish);

#endif

// Prepares the tables through which the traced mode's shaders send rays.
#ifndef RP_VIEWER_RENDER_TRACE_PASS_H
#define RP_VIEWER_RENDER_TRACE_PASS_H

#include "render/lamp_pass.h"
#include "render/solids.h"
#include "trace/facets.h"

// It is ready when zeroed.
struct rp_trace_pass {
    rp_facets facets;
    bool has_warned;
    rp_table facet_rows;
    rp_table node_rows;
    rp_table lamp_rows;
    size_t node_count;
    const rp_lamp_pass *lamps;
};

// Once a frame, after the solids and the lamps are loaded. Prints why it fails.
bool rp_trace_pass_load(rp_trace_pass *pass, rp_gpu *gpu, const rp_frame *frame,
                        const rp_solids *solids, rp_lamp_pass *lamps);

// For a program that includes trace.glsl or traced_light.glsl.
void rp_trace_pass_set(const rp_trace_pass *pass, rp_gpu *gpu);
void rp_trace_pass_release(rp_trace_pass *pass);

#endif

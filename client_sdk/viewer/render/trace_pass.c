#include "render/trace_pass.h"

#include "scene/say.h"
#include "trace/gathering.h"
#include "trace/hierarchy.h"

#include <stdlib.h>

static void gather(rp_facets *facets, const rp_frame *frame, const rp_solids *solids) {
    facets->count = 0;
    facets->lost_count = 0;
    rp_gather_level(facets, solids->level.triangles, solids->level.corner_count / 3);
    rp_gather_ruins(facets, frame->ruins);
    rp_gather_shapes(facets, frame->picture);
    for (size_t kind = 0; kind < RP_MODEL_GROUPS; kind++) {
        const rp_model_group *group = &solids->models.groups[kind];
        for (size_t index = 0; index < group->count; index++) {
            const rp_drawn_model *model = &group->models[index];
            rp_gather_model(facets, group->meshes->items[model->mesh], model,
                            group->joints + model->first_joint);
        }
    }
}

static void fit_driver(rp_trace_pass *pass) {
    rp_facets *facets = &pass->facets;
    GLint most_rows = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_rows);
    size_t count =
        rp_at_most(facets->count, (size_t)most_rows / (sizeof *facets->items / sizeof(vec4s)));
    size_t lost_count = facets->lost_count + facets->count - count;
    facets->count = count;
    if (lost_count > 0 && !pass->has_warned) {
        pass->has_warned = true;
        rp_say_failure("warning: rays meet only the first %zu triangles of %zu", count,
                       count + lost_count);
    }
}

bool rp_trace_pass_load(rp_trace_pass *pass, rp_gpu *gpu, const rp_frame *frame,
                        const rp_solids *solids, rp_lamp_pass *lamps) {
    rp_facets *facets = &pass->facets;
    rp_begin_pass(gpu, "hierarchy");
    gather(facets, frame, solids);
    fit_driver(pass);
    rp_trace_node *nodes = calloc(2 * facets->count + 1, sizeof *nodes);
    if (nodes == NULL) {
        return rp_say_failure("no memory to trace %zu triangles", facets->count);
    }
    pass->node_count = rp_hierarchy_build(nodes, facets->items, facets->count);
    rp_table_fill(&pass->node_rows, nodes, pass->node_count * sizeof *nodes);
    rp_table_fill(&pass->facet_rows, facets->items, facets->count * sizeof *facets->items);
    free(nodes);
    pass->lamps = lamps;
    rp_lamp_pass_fill_table(lamps, &pass->lamp_rows);
    return true;
}

void rp_trace_pass_set(const rp_trace_pass *pass, rp_gpu *gpu) {
    rp_set_int(gpu, "trace_node_count", (int)pass->node_count);
    rp_set_int(gpu, "lamp_count", (int)pass->lamps->count);
    rp_set_texture(gpu, "trace_nodes", GL_TEXTURE_BUFFER, pass->node_rows.texture);
    rp_set_texture(gpu, "trace_facets", GL_TEXTURE_BUFFER, pass->facet_rows.texture);
    rp_set_texture(gpu, "lamp_rows", GL_TEXTURE_BUFFER, pass->lamp_rows.texture);
    rp_set_texture(gpu, "patterns", GL_TEXTURE_2D_ARRAY, pass->lamps->patterns.texture);
}

void rp_trace_pass_release(rp_trace_pass *pass) {
    free(pass->facets.items);
}

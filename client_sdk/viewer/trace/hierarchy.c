// Splits by the surface area heuristic, between bins along the longest axis.
#include "trace/hierarchy.h"

#include <float.h>

// Beyond that depth nodes are split in halves, which bounds the recursion.
enum { BINS = 16, MOST_CHOSEN_DEPTH = 48 };

typedef struct {
    vec3s low, high;
    size_t count;
} bounds;

typedef struct {
    rp_trace_node *nodes;
    size_t node_count;
    rp_traced_facet *facets;
} builder;

typedef struct {
    size_t axis;
    float start;
    float bins_in_metre;
} binning;

static const bounds nothing = {{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}, 0};

static bounds joined(bounds first, bounds second) {
    return (bounds){glms_vec3_minv(first.low, second.low), glms_vec3_maxv(first.high, second.high),
                    first.count + second.count};
}

static bounds bounds_of(const rp_traced_facet *facet) {
    const vec4s *corners = facet->corners;
    return (bounds){glms_vec3(glms_vec4_minv(corners[0], glms_vec4_minv(corners[1], corners[2]))),
                    glms_vec3(glms_vec4_maxv(corners[0], glms_vec4_maxv(corners[1], corners[2]))),
                    1};
}

static vec3s middle_of(const rp_traced_facet *facet) {
    bounds box = bounds_of(facet);
    return glms_vec3_center(box.low, box.high);
}

static float cost_of(bounds box) {
    vec3s size = glms_vec3_sub(box.high, box.low);
    float area = size.x * size.y + size.y * size.z + size.z * size.x;
    return box.count > 0 ? area * (float)box.count : INFINITY;
}

static binning plan_bins(const rp_traced_facet *facets, size_t count) {
    bounds middles = nothing;
    for (size_t index = 0; index < count; index++) {
        vec3s middle = middle_of(&facets[index]);
        middles = joined(middles, (bounds){middle, middle, 1});
    }
    vec3s size = glms_vec3_sub(middles.high, middles.low);
    size_t axis = size.x >= size.y ? 0 : 1;
    axis = size.raw[axis] >= size.z ? axis : 2;
    return (binning){axis, middles.low.raw[axis], BINS / (size.raw[axis] + 1e-6F)};
}

static size_t bin_of(const binning *plan, const rp_traced_facet *facet) {
    float place = (middle_of(facet).raw[plan->axis] - plan->start) * plan->bins_in_metre;
    return (size_t)fminf(fmaxf(place, 0), BINS - 1);
}

// The first bin of the second side, or 0 if they cannot be parted.
static size_t choose_split(const binning *plan, const rp_traced_facet *facets, size_t count) {
    bounds bins[BINS];
    bounds rest[BINS + 1];
    for (size_t bin = 0; bin < BINS; bin++) {
        bins[bin] = nothing;
    }
    for (size_t index = 0; index < count; index++) {
        size_t bin = bin_of(plan, &facets[index]);
        bins[bin] = joined(bins[bin], bounds_of(&facets[index]));
    }
    rest[BINS] = nothing;
    for (size_t bin = BINS; bin-- > 0;) {
        rest[bin] = joined(rest[bin + 1], bins[bin]);
    }
    size_t best = 0;
    float least_cost = INFINITY;
    bounds before = nothing;
    for (size_t bin = 1; bin < BINS; bin++) {
        before = joined(before, bins[bin - 1]);
        float cost = cost_of(before) + cost_of(rest[bin]);
        best = cost < least_cost ? bin : best;
        least_cost = fminf(cost, least_cost);
    }
    return best;
}

// Gives how many are on the first side.
static size_t part(rp_traced_facet *facets, size_t count) {
    binning plan = plan_bins(facets, count);
    size_t split = choose_split(&plan, facets, count);
    size_t first_count = 0;
    for (size_t index = 0; index < count; index++) {
        if (bin_of(&plan, &facets[index]) < split) {
            rp_traced_facet moved = facets[index];
            facets[index] = facets[first_count];
            facets[first_count++] = moved;
        }
    }
    return first_count > 0 ? first_count : count / 2;
}

static bounds build(builder *tree, size_t first, size_t count, int depth) {
    rp_trace_node *node = &tree->nodes[tree->node_count++];
    bounds box = nothing;
    bool is_leaf = count <= RP_LEAF_FACETS;
    if (is_leaf) {
        for (size_t index = first; index < first + count; index++) {
            box = joined(box, bounds_of(&tree->facets[index]));
        }
    } else {
        size_t half = depth < MOST_CHOSEN_DEPTH ? part(tree->facets + first, count) : count / 2;
        box = build(tree, first, half, depth + 1);
        box = joined(box, build(tree, first + half, count - half, depth + 1));
    }
    *node = (rp_trace_node){box.low, (float)tree->node_count, box.high,
                            is_leaf ? (float)(first * RP_LEAF_STRIDE + count) : 0};
    return box;
}

size_t rp_hierarchy_build(rp_trace_node *nodes, rp_traced_facet *facets, size_t facet_count) {
    builder tree = {.nodes = nodes, .facets = facets};
    if (facet_count > 0) {
        build(&tree, 0, facet_count, 0);
    }
    return tree.node_count;
}

#include "base/limits.h"
#include "character/bvh.h"

// From HEURISTIC_DEPTH down, every node quarters its triangles, which bounds the depth.
enum { BINS = 16, HEURISTIC_DEPTH = 20 };

_Static_assert(RP_MAX_LEVEL_TRIANGLES <= 1 << 2 * (RP_BVH_MAX_DEPTH - HEURISTIC_DEPTH - 1),
               "the largest level fits in the greatest depth");

typedef struct {
    rp_box box;
    float centre[3];
    uint32_t triangle;
} item;

// Neighbouring items that will be one subtree.
typedef struct {
    rp_box box;
    uint32_t first;
    uint32_t count;
} span;

// The centres of the items along one axis, in BINS equal parts.
typedef struct {
    int axis;
    float start;
    float bins_per_metre;
} binning;

typedef struct {
    binning bins;
    int first_upper_bin;
    float cost;
} cut;

typedef struct {
    rp_bvh *bvh;
    item *items;
    rp_bvh_node *nodes;
    uint32_t node_count;
} builder;

static float component(rp_vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static item item_of(rp_box box, uint32_t triangle) {
    rp_vec3 centre = rp_vec3_scale(rp_vec3_add(box.lowest, box.highest), 0.5F);
    return (item){box, {centre.x, centre.y, centre.z}, triangle};
}

// Goes with the chance that a character's box, of about a metre, meets this one.
static float exposure(rp_box box) {
    rp_vec3 size = rp_vec3_add(rp_vec3_subtract(box.highest, box.lowest), (rp_vec3){1, 1, 1});
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static span span_of(const item *items, uint32_t first, uint32_t count) {
    span result = {RP_NO_BOX, first, count};
    for (uint32_t index = first; index < first + count; index++) {
        result.box = rp_box_join(result.box, items[index].box);
    }
    return result;
}

static rp_box box_of_centres(const item *items, uint32_t count) {
    rp_box box = RP_NO_BOX;
    for (uint32_t index = 0; index < count; index++) {
        const float *centre = items[index].centre;
        rp_vec3 point = {centre[0], centre[1], centre[2]};
        box = rp_box_join(box, (rp_box){point, point});
    }
    return box;
}

static int bin_of(const item *entry, binning bins) {
    int bin = (int)((entry->centre[bins.axis] - bins.start) * bins.bins_per_metre);
    return bin < BINS ? bin : BINS - 1;
}

// The surface area heuristic.
static void improve_cut(const item *items, uint32_t count, binning bins, cut *best) {
    rp_box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (uint32_t index = 0; index < count; index++) {
        int bin = bin_of(&items[index], bins);
        boxes[bin] = rp_box_join(counts[bin] > 0 ? boxes[bin] : RP_NO_BOX, items[index].box);
        counts[bin]++;
    }
    float upper_costs[BINS] = {0};
    span upper = {.box = RP_NO_BOX};
    for (int bin = BINS - 1; bin > 0; bin--) {
        if (counts[bin] > 0) {
            upper.box = rp_box_join(upper.box, boxes[bin]);
            upper.count += counts[bin];
            upper_costs[bin] = exposure(upper.box) * (float)upper.count;
        }
    }
    span lower = {.box = RP_NO_BOX};
    for (int bin = 0; bin < BINS; bin++) {
        if (counts[bin] == 0) {
            continue;
        }
        if (lower.count > 0) {
            float cost = exposure(lower.box) * (float)lower.count + upper_costs[bin];
            if (cost < best->cost) {
                *best = (cut){bins, bin, cost};
            }
        }
        lower.box = rp_box_join(lower.box, boxes[bin]);
        lower.count += counts[bin];
    }
}

// Reorders the items into two parts, neither empty, and returns the size of the first.
static uint32_t partition(item *items, uint32_t count) {
    cut best = {.cost = FLT_MAX};
    rp_box centres = box_of_centres(items, count);
    for (int axis = 0; axis < 3 && count > RP_BVH_WIDTH; axis++) {
        float start = component(centres.lowest, axis);
        float length = component(centres.highest, axis) - start;
        if (length > 0) {
            improve_cut(items, count, (binning){axis, start, BINS / rp_max(length, 1e-6F)}, &best);
        }
    }
    if (best.first_upper_bin == 0) {
        return count / 2;
    }
    uint32_t lower_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (bin_of(&items[index], best.bins) < best.first_upper_bin) {
            item lower = items[index];
            items[index] = items[lower_count];
            items[lower_count++] = lower;
        }
    }
    return lower_count;
}

static uint32_t divide(item *items, span whole, bool is_deep, span parts[RP_BVH_WIDTH]) {
    parts[0] = whole;
    uint32_t count = rp_min_u32(whole.count, 1);
    for (; count < rp_min_u32(whole.count, RP_BVH_WIDTH); count++) {
        uint32_t largest = 0;
        for (uint32_t index = 1; index < count; index++) {
            largest = parts[index].count > parts[largest].count ? index : largest;
        }
        span old = parts[largest];
        uint32_t lower_count = is_deep ? old.count / 2 : partition(items + old.first, old.count);
        parts[largest] = span_of(items, old.first, lower_count);
        parts[count] = span_of(items, old.first + lower_count, old.count - lower_count);
    }
    return count;
}

// A cell to spare on each side covers the rounding in queries.
static void store_box(const rp_bvh *bvh, rp_bvh_node *node, uint32_t child, rp_box box) {
    rp_vec3 lowest = rp_bvh_to_grid(bvh, box.lowest);
    rp_vec3 highest = rp_bvh_to_grid(bvh, box.highest);
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[axis][0][child] = (int16_t)(floorf(component(lowest, axis)) - 1);
        node->bounds[axis][1][child] = (int16_t)(floorf(-component(highest, axis)) - 1);
    }
}

static uint32_t add_node(builder *build, span whole, uint32_t depth) {
    uint32_t index = build->node_count++;
    rp_bvh_node *node = &build->nodes[index];
    span parts[RP_BVH_WIDTH];
    uint32_t count = divide(build->items, whole, depth >= HEURISTIC_DEPTH, parts);
    for (uint32_t child = 0; child < count; child++) {
        store_box(build->bvh, node, child, parts[child].box);
        node->children[child] = parts[child].count == 1 ? RP_BVH_FACET_BIT | parts[child].first
                                                        : add_node(build, parts[child], depth + 1);
    }
    for (uint32_t child = count; child < RP_BVH_WIDTH; child++) {
        for (int axis = 0; axis < 3; axis++) {
            node->bounds[axis][0][child] = INT16_MAX;
            node->bounds[axis][1][child] = INT16_MAX;
        }
    }
    return index;
}

// In doubles, as floats lose the normal of a long thin triangle. Zero if there is no area.
static rp_vec3 normal_of(const rp_vec3 corners[3]) {
    double sides[2][3];
    for (int axis = 0; axis < 3; axis++) {
        sides[0][axis] = (double)component(corners[1], axis) - component(corners[0], axis);
        sides[1][axis] = (double)component(corners[2], axis) - component(corners[0], axis);
    }
    double x = sides[0][1] * sides[1][2] - sides[0][2] * sides[1][1];
    double y = sides[0][2] * sides[1][0] - sides[0][0] * sides[1][2];
    double z = sides[0][0] * sides[1][1] - sides[0][1] * sides[1][0];
    double length = sqrt(x * x + y * y + z * z);
    if (length < 1e-9) {
        return (rp_vec3){0};
    }
    return (rp_vec3){(float)(x / length), (float)(y / length), (float)(z / length)};
}

static void *take_cache_lines(rp_arena *arena, size_t size) {
    const size_t line = _Alignof(rp_bvh_node);
    char *bytes = rp_arena_take(arena, size + line);
    return bytes + (line - (uintptr_t)bytes % line) % line;
}

static void fit_grid(rp_bvh *bvh, span whole) {
    rp_box box = whole.count > 0 ? whole.box : (rp_box){0};
    rp_vec3 size = rp_vec3_subtract(box.highest, box.lowest);
    bvh->centre = rp_vec3_blend(box.lowest, box.highest, 0.5F);
    // Cells stay well above the spacing of floats at the largest coordinates.
    float side = rp_max(rp_max(size.x, size.y), rp_max(size.z, 128));
    bvh->cells_per_metre = 2 * RP_BVH_GRID_REACH / side;
}

const rp_bvh *rp_bvh_build(rp_arena *arena, const rp_level_triangle *triangles, uint32_t count) {
    rp_arena scratch = {0};
    builder build = {.bvh = RP_ARENA_NEW(arena, rp_bvh, 1),
                     .items = RP_ARENA_NEW(&scratch, item, count),
                     .nodes = take_cache_lines(&scratch, sizeof(rp_bvh_node) * (count + 1))};
    uint32_t kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (rp_vec3_length(normal_of(triangles[index].corners)) > 0) {
            build.items[kept++] = item_of(rp_box_around(triangles[index].corners), index);
        }
    }
    span whole = span_of(build.items, 0, kept);
    fit_grid(build.bvh, whole);
    add_node(&build, whole, 0);

    size_t node_bytes = sizeof(rp_bvh_node) * build.node_count;
    build.bvh->nodes = memcpy(take_cache_lines(arena, node_bytes), build.nodes, node_bytes);
    rp_facet *facets = take_cache_lines(arena, sizeof *facets * kept);
    for (uint32_t index = 0; index < kept; index++) {
        const rp_vec3 *corners = triangles[build.items[index].triangle].corners;
        facets[index] = (rp_facet){{corners[0], corners[1], corners[2]}, normal_of(corners)};
    }
    build.bvh->facets = facets;
    rp_arena_release(&scratch);
    return build.bvh;
}

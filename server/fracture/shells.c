#include "fracture/shells.h"

#include "fracture/joining.h"
#include "fracture/winding.h"

#include <stdlib.h>

// In the standard size, where the longest side is 4.
static const float standard_size = 4;
static const float weld_step = 2e-5F;
static const double least_thickness = 1e-4;

typedef struct {
    rp_shells *found;
    rp_arena *arena;
    rp_report *report;
    rp_place place;
    RP_LIST(rp_vec3) points;
    RP_LIST(rp_shell_triangle) triangles;
} mender;

static const char *where(const mender *self, uint64_t point) {
    rp_vec3 at = rp_shells_unscale(self->found, self->points.items[point]);
    return rp_arena_format(self->arena, "[%.4g, %.4g, %.4g]", at.x + 0.0, at.y + 0.0, at.z + 0.0);
}

static void weld_corners(mender *self) {
    rp_shells *found = self->found;
    const rp_scenery *scenery = found->scenery;
    RP_LIST_RESERVE(self->points, scenery->index_count);
    RP_LIST_RESERVE(self->triangles, scenery->index_count / 3);
    rp_box box = RP_NO_BOX;
    for (uint32_t index = 0; index < scenery->index_count; index++) {
        rp_vec3 point = scenery->vertices[scenery->indices[index]].position;
        *RP_LIST_PUSH(self->points) = point;
        box = rp_box_join(box, (rp_box){point, point});
    }
    rp_vec3 size = rp_vec3_subtract(box.highest, box.lowest);
    found->middle = rp_box_middle(box);
    found->unit = rp_max(rp_max(size.x, size.y), rp_max(size.z, 1e-12F)) / standard_size;
    for (uint32_t index = 0; index < self->points.count; index++) {
        rp_vec3 *point = &self->points.items[index];
        *point = rp_vec3_scale(rp_vec3_subtract(*point, found->middle), 1 / found->unit);
    }
    const uint32_t *welded =
        rp_weld(self->arena, self->points.items, self->points.count, weld_step);
    for (uint32_t first = 0; first < scenery->index_count; first += 3) {
        const uint32_t *own = welded + first;
        if (own[0] != own[1] && own[1] != own[2] && own[2] != own[0]) {
            *RP_LIST_PUSH(self->triangles) =
                (rp_shell_triangle){{own[0], own[1], own[2]}, scenery->indices + first, false};
        }
    }
}

// Gives an arrow against each edge that has no partner, and returns how many that makes.
static uint32_t find_rims(const mender *self, rp_arrow *rims) {
    const rp_shell_edge *edges =
        rp_edges_sort(self->arena, self->triangles.items, self->triangles.count);
    uint32_t count = 3 * self->triangles.count;
    uint32_t rim_count = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = rp_edges_skip_alike(edges, count, first);
        int excess = 0;
        for (uint32_t edge = first; edge < end; edge++) {
            excess += edges[edge].leads_down ? -1 : 1;
        }
        const uint32_t *ends = edges[first].points;
        for (int left = abs(excess); left > 0; left--) {
            rims[rim_count++] = (rp_arrow){ends[excess > 0], ends[excess < 0], false};
        }
    }
    return rim_count;
}

static void tidy_triangles(mender *self) {
    uint32_t given = self->triangles.count;
    self->triangles.count = rp_triangles_drop_doubles(self->triangles.items, given);
    if (self->triangles.count < given) {
        rp_report_warning(self->report, self->place,
                          "left out %u of its %u triangles, which repeat others",
                          given - self->triangles.count, given);
    }
    uint32_t turned = rp_triangles_agree(self->triangles.items, self->triangles.count);
    if (turned > 0) {
        rp_report_warning(self->report, self->place,
                          "turned %u of its %u triangles, which faced against their neighbours",
                          turned, given);
    }
}

static void close_hole(mender *self, const rp_arrow *rim, uint32_t count) {
    rp_vec3 middle = {0};
    for (uint32_t index = 0; index < count; index++) {
        middle = rp_vec3_along(middle, self->points.items[rim[index].from], 1 / (float)count);
        *RP_LIST_PUSH(self->triangles) = (rp_shell_triangle){
            .points = {(uint32_t)rim[index].from, (uint32_t)rim[index].to, self->points.count}};
    }
    *RP_LIST_PUSH(self->points) = middle;
}

static void close_holes(mender *self) {
    rp_arrow *rims = RP_ARENA_NEW(self->arena, rp_arrow, 3 * (size_t)self->triangles.count);
    uint32_t count = find_rims(self, rims);
    rp_arrows_chain(rims, count);
    uint32_t holes = 0;
    for (uint32_t first = 0, last = 0; last < count; last++) {
        if (rims[last].ends_loop) {
            close_hole(self, rims + first, last + 1 - first);
            first = last + 1;
            holes++;
        }
    }
    if (holes > 0) {
        rp_report_warning(self->report, self->place,
                          "the mesh is open: closed %u hole%s, one at %s", holes,
                          holes == 1 ? "" : "s", where(self, rims->from));
    }
}

// A connected set of triangles.
typedef struct {
    rp_box box;
    double volume;
    double area;
    uint32_t triangle_count;
    uint32_t shell; // that it goes into, or NO_SHELL
    bool is_flipped;
} surface;

#define NO_SHELL UINT32_MAX

// Gives each triangle's surface in `owners`, and returns how many there are.
static uint32_t number_surfaces(const mender *self, uint32_t *owners) {
    uint32_t *sets = rp_sets_create(self->arena, self->points.count);
    uint32_t *numbers = RP_ARENA_NEW(self->arena, uint32_t, self->points.count); // plus 1
    for (uint32_t index = 0; index < self->triangles.count; index++) {
        const uint32_t *points = self->triangles.items[index].points;
        rp_sets_join(sets, points[0], points[1]);
        rp_sets_join(sets, points[0], points[2]);
    }
    uint32_t count = 0;
    for (uint32_t index = 0; index < self->triangles.count; index++) {
        uint32_t *number = &numbers[rp_set_of(sets, self->triangles.items[index].points[0])];
        *number = *number != 0 ? *number : ++count;
        owners[index] = *number - 1;
    }
    return count;
}

static void measure_surfaces(const mender *self, const uint32_t *owners, surface *surfaces) {
    for (uint32_t index = 0; index < self->triangles.count; index++) {
        const uint32_t *points = self->triangles.items[index].points;
        rp_vec3 corners[3] = {self->points.items[points[0]], self->points.items[points[1]],
                              self->points.items[points[2]]};
        surface *own = &surfaces[owners[index]];
        own->box =
            rp_box_join(own->triangle_count++ > 0 ? own->box : RP_NO_BOX, rp_box_around(corners));
        own->volume += rp_cone_volume((rp_vec3){0}, corners[0], corners[1], corners[2]);
        own->area +=
            (double)rp_vec3_length(rp_vec3_cross(rp_vec3_subtract(corners[1], corners[0]),
                                                 rp_vec3_subtract(corners[2], corners[0]))) /
            2;
    }
}

static bool is_flat(const surface *own) {
    return fabs(own->volume) <= own->area * least_thickness;
}

// The smallest surface that faces the other way and is around it, which makes it a cavity; or NULL.
static const surface *find_outer(const surface *surfaces, uint32_t count, const surface *inner) {
    const surface *best = NULL;
    for (const surface *outer = surfaces; outer < surfaces + count; outer++) {
        if (outer->volume > -inner->volume && !is_flat(outer) &&
            (best == NULL || outer->volume < best->volume) &&
            rp_boxes_meet(outer->box, (rp_box){inner->box.lowest, inner->box.lowest}) &&
            rp_boxes_meet(outer->box, (rp_box){inner->box.highest, inner->box.highest})) {
            best = outer;
        }
    }
    return best;
}

// Returns how many shells there are.
static uint32_t assign_shells(const mender *self, surface *surfaces, uint32_t count) {
    uint32_t shell_count = 0;
    uint32_t flat_count = 0;
    uint32_t flipped_count = 0;
    for (surface *own = surfaces; own < surfaces + count; own++) {
        own->shell = own->volume > 0 && !is_flat(own) ? shell_count++ : NO_SHELL;
        flat_count += is_flat(own);
    }
    for (surface *own = surfaces; own < surfaces + count; own++) {
        if (own->volume < 0 && !is_flat(own)) {
            const surface *outer = find_outer(surfaces, count, own);
            own->shell = outer != NULL ? outer->shell : shell_count++;
            own->is_flipped = outer == NULL;
            flipped_count += own->is_flipped;
        }
    }
    if (flipped_count > 0) {
        rp_report_warning(self->report, self->place,
                          "turned %u of its %u surfaces, which faced inwards", flipped_count,
                          count);
    }
    if (flat_count > 0 && shell_count > 0) {
        rp_report_warning(self->report, self->place,
                          "left out %u of its %u surfaces, which have no thickness", flat_count,
                          count);
    }
    return shell_count;
}

static void gather_shells(const mender *self, const uint32_t *owners, const surface *surfaces,
                          uint32_t count) {
    rp_shells *found = self->found;
    rp_shell *shells = RP_ARENA_NEW(self->arena, rp_shell, found->shell_count);
    rp_shell_triangle **ends = RP_ARENA_NEW(self->arena, rp_shell_triangle *, found->shell_count);
    for (const surface *own = surfaces; own < surfaces + count; own++) {
        if (own->shell != NO_SHELL) {
            rp_shell *shell = &shells[own->shell];
            shell->box = shell->triangle_count > 0 ? rp_box_join(shell->box, own->box) : own->box;
            shell->triangle_count += own->triangle_count;
            shell->volume += own->is_flipped ? -own->volume : own->volume;
        }
    }
    for (uint32_t shell = 0; shell < found->shell_count; shell++) {
        ends[shell] = RP_ARENA_NEW(self->arena, rp_shell_triangle, shells[shell].triangle_count);
        shells[shell].triangles = ends[shell];
        found->volume += shells[shell].volume;
    }
    for (uint32_t index = 0; index < self->triangles.count; index++) {
        const surface *own = &surfaces[owners[index]];
        rp_shell_triangle triangle = self->triangles.items[index];
        if (own->is_flipped) {
            rp_triangle_turn(&triangle);
        }
        if (own->shell != NO_SHELL) {
            *ends[own->shell]++ = triangle;
        }
    }
    found->shells = shells;
}

static bool sort_into_shells(const mender *self) {
    uint32_t *owners = RP_ARENA_NEW(self->arena, uint32_t, self->triangles.count);
    uint32_t count = number_surfaces(self, owners);
    surface *surfaces = RP_ARENA_NEW(self->arena, surface, count);
    measure_surfaces(self, owners, surfaces);
    self->found->shell_count = assign_shells(self, surfaces, count);
    gather_shells(self, owners, surfaces, count);
    if (self->found->shell_count == 0) {
        rp_report_error(self->report, self->place,
                        "the mesh encloses no volume; give it a thickness");
    }
    return self->found->shell_count > 0;
}

bool rp_shells_find(rp_shells *found, rp_arena *arena, const rp_scenery *scenery, rp_report *report,
                    rp_place place) {
    if (scenery->index_count == 0) {
        rp_report_error(report, place, "its scene has no triangles");
        return false;
    }
    *found = (rp_shells){.scenery = scenery};
    mender self = {.found = found, .arena = arena, .report = report, .place = place};
    weld_corners(&self);
    tidy_triangles(&self);
    close_holes(&self);
    bool is_solid = sort_into_shells(&self);
    found->points = rp_arena_copy(arena, self.points.items, sizeof(rp_vec3) * self.points.count);
    free(self.points.items);
    free(self.triangles.items);
    return is_solid;
}

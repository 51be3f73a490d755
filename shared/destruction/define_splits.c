// Divides a part into its children, level by level.
#include "base/hash.h"
#include "destruction/define_parts.h"
#include "destruction/voronoi.h"

enum { WORK_OF_GRID_CORNER = 48, WORK_OF_SCATTERING = 32 };

// What rounding leaves of a cell that only grazes the solid.
static const float least_cubic_metres = 1e-12F;
static const float snap_metres = 2e-5F;

const rp_shape rp_split_shape = {"split", RP_WORDS("bricks", "cells", "seed")};

// One part that is being divided.
typedef struct {
    rp_structure_draft *draft;
    rp_part_setting setting; // of its children
    const rp_convex *convex;
    const rp_value *level;
} division;

static void add_cell(const division *self, const rp_carving *cell) {
    rp_convex convex = rp_carving_view(cell);
    if (convex.face_count >= 4 && rp_convex_mass(&convex, 1).volume > least_cubic_metres) {
        rp_draft_add_split(self->draft, self->setting, &convex, self->level->next);
    }
}

static float snapped(float value, float lowest, float highest) {
    if (value < lowest + snap_metres) {
        return lowest;
    }
    return value > highest - snap_metres ? highest : value;
}

// The corners are put exactly on the box's sides, so that a grid's cells meet.
static void add_within(const division *self, rp_box box) {
    rp_carving cell;
    rp_carving_begin_box(&cell, box);
    rp_face sides[6];
    memcpy(sides, cell.faces, sizeof sides);
    rp_carving_begin(&cell, self->convex);
    for (size_t side = 0; side < RP_COUNT_OF(sides); side++) {
        rp_carving_cut(&cell, sides[side].plane, true);
    }
    for (rp_vec3 *corner = cell.corners; corner < cell.corners + cell.corner_count; corner++) {
        *corner = (rp_vec3){snapped(corner->x, box.lowest.x, box.highest.x),
                            snapped(corner->y, box.lowest.y, box.highest.y),
                            snapped(corner->z, box.lowest.z, box.highest.z)};
    }
    add_cell(self, &cell);
}

static rp_vec3 grid_point(rp_box box, rp_vec3 cells, rp_vec3 steps) {
    rp_vec3 size = rp_vec3_subtract(box.highest, box.lowest);
    return rp_vec3_add(box.lowest, (rp_vec3){size.x * steps.x / cells.x, size.y * steps.y / cells.y,
                                             size.z * steps.z / cells.z});
}

// Every other course of bricks is moved by half a brick, along the axis that has more of them.
static void add_grid(const division *self, const rp_value *counts, bool is_staggered) {
    rp_structure_draft *draft = self->draft;
    rp_vec3 cells = rp_read_triple(draft->report, counts, 1, RP_MAX_GRID_CELLS);
    if (cells.x != floorf(cells.x) || cells.y != floorf(cells.y) || cells.z != floorf(cells.z)) {
        rp_report_error(draft->report, counts->place, "these counts must be whole numbers");
    }
    rp_box box = rp_convex_box(self->convex);
    rp_vec3 stagger = cells.x >= cells.z ? (rp_vec3){0.5F, 0, 0} : (rp_vec3){0, 0, 0.5F};
    for (uint32_t y = 0; (float)y < cells.y; y++) {
        rp_vec3 shift = is_staggered && y % 2 == 1 ? stagger : (rp_vec3){0};
        for (uint32_t z = 0; (float)z < cells.z + shift.z; z++) {
            for (uint32_t x = 0; (float)x < cells.x + shift.x; x++) {
                if (rp_draft_has_failed(draft) ||
                    !rp_draft_spend(draft, counts,
                                    (uint64_t)WORK_OF_GRID_CORNER * self->convex->corner_count)) {
                    return;
                }
                rp_vec3 steps = rp_vec3_subtract((rp_vec3){(float)x, (float)y, (float)z}, shift);
                add_within(
                    self, (rp_box){grid_point(box, cells, steps),
                                   grid_point(box, cells, rp_vec3_add(steps, (rp_vec3){1, 1, 1}))});
            }
        }
    }
}

static void add_voronoi_cells(const division *self) {
    rp_structure_draft *draft = self->draft;
    rp_report *report = draft->report;
    uint32_t count =
        rp_expect_whole(report, rp_value_member(self->level, "cells"), 2, RP_MAX_VORONOI_SEEDS, 2);
    uint32_t seed = rp_expect_whole(report, rp_value_member(self->level, "seed"), 0, INT32_MAX, 0);
    rp_vec3 seeds[RP_MAX_VORONOI_SEEDS];
    rp_voronoi_scatter(self->convex, rp_hash_pair(seed, self->setting.traits.parent), seeds, count);
    uint64_t scattering = 2ULL * count + (uint64_t)WORK_OF_SCATTERING * self->convex->face_count;
    for (uint32_t index = 0; index < count && !rp_draft_has_failed(draft) &&
                             rp_draft_spend(draft, self->level, scattering);
         index++) {
        rp_carving cell;
        rp_carving_begin(&cell, self->convex);
        if (rp_voronoi_carve(&cell, seeds, count, index, &draft->assembly.spent_work)) {
            add_cell(self, &cell);
        } else {
            rp_report_error(report, self->level->place, "one of these cells has more than %d faces",
                            RP_MAX_CONVEX_FACES);
        }
    }
}

static void divide(const division *self) {
    rp_report *report = self->draft->report;
    const rp_value *level = self->level;
    if (level->kind == RP_VALUE_LIST) {
        add_grid(self, level, false);
        return;
    }
    const rp_value *bricks = rp_value_member(level, "bricks");
    if (level->kind == RP_VALUE_OBJECT) {
        rp_expect_shape(report, level, &rp_split_shape);
    }
    if ((bricks != NULL) == (rp_value_member(level, "cells") != NULL)) {
        rp_report_error(
            report, level->place,
            "a level of \"split\" is [x, y, z], {\"bricks\": [x, y, z]} or {\"cells\": count}");
    } else if (bricks != NULL) {
        add_grid(self, bricks, true);
    } else {
        add_voronoi_cells(self);
    }
}

// RP_MAX_PART_DEPTH bounds the recursion.
uint32_t rp_draft_add_split(rp_structure_draft *draft, rp_part_setting setting,
                            const rp_convex *convex, const rp_value *level) {
    uint32_t part = rp_draft_add_part(draft, &setting, convex);
    if (part != RP_NO_PART && level != NULL) {
        setting.traits.parent = part;
        setting.depth++;
        divide(&(division){draft, setting, convex, level});
    }
    return part;
}

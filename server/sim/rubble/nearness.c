// Measures a character against the true parts of a piece. Its hulls would not do: they may span a
// doorway.
#include "physics/back_end.h"
#include "sim/rubble/chunks.h"

static const float touching_metres = 0.01F;

rp_box rp_capsule_box(const rp_capsule *capsule) {
    rp_rod rod = rp_capsule_rod(capsule);
    return rp_box_grow((rp_box){rod.start, rod.end}, rod.radius);
}

// `line` is the capsule's axis, and then where that will be as the piece sees it.
static bool measure_part(const rp_piece *piece, const rp_part *part, const rp_vec3 line[4],
                         float radius, rp_brush *brush) {
    rp_cloud solid = {part->convex.corners, part->convex.corner_count, &piece->placement};
    rp_nearest nearest;
    if (rp_back_end_nearest(&(rp_cloud){line, 4, &RP_IDENTITY}, &solid, &nearest) &&
        nearest.gap > radius + touching_metres) {
        return false;
    }
    if (!rp_back_end_nearest(&(rp_cloud){line, 2, &RP_IDENTITY}, &solid, &nearest)) {
        return false;
    }
    brush->place = rp_vec3_along(nearest.place, nearest.normal, -nearest.gap);
    brush->normal = nearest.normal;
    brush->gap = nearest.gap - radius;
    return true;
}

bool rp_piece_brushes(const rp_ruin *ruin, const rp_piece *piece, const rp_capsule *capsule,
                      float seconds, int32_t *tests_left, rp_brush *brush) {
    const rp_part *parts = rp_ruin_structure(ruin, piece->site)->parts;
    rp_rod rod = rp_capsule_rod(capsule);
    rp_vec3 line[4] = {rod.start, rod.end};
    rp_box box = RP_NO_BOX;
    for (uint32_t end = 0; end < 2; end++) {
        line[2 + end] = rp_vec3_along(line[end], rp_piece_velocity_at(piece, line[end]), -seconds);
    }
    for (uint32_t index = 0; index < 4; index++) {
        rp_vec3 own = rp_point_into(line[index], &piece->placement);
        box = rp_box_join(box, (rp_box){own, own});
    }
    box = rp_box_grow(box, rod.radius + touching_metres);
    *brush = (rp_brush){.gap = FLT_MAX};
    uint32_t count = rp_boxes_meet(box, piece->own_box) ? piece->part_count : 0;
    for (uint32_t index = 0; *tests_left > 0 && index != count; index++) {
        rp_brush next = {.part = piece->parts[index]};
        if (!rp_boxes_meet(box, parts[next.part].box)) {
            continue;
        }
        --*tests_left;
        if (measure_part(piece, &parts[next.part], line, rod.radius, &next) &&
            next.gap < brush->gap) {
            *brush = next;
        }
    }
    return brush->gap < FLT_MAX;
}

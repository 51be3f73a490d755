// The convex solids that a structure's file can describe, each around its own origin.
#include "character/level_placement.h"
#include "destruction/define_parts.h"
#include "destruction/wrapping.h"

enum { DEFAULT_SIDES = 16, WORK_OF_PILLAR_SIDE = 2048 };

static const float widest_arc_degrees = 120;

rp_vec3 rp_read_triple(rp_report *report, const rp_value *value, float least, float most) {
    const rp_value *list = rp_expect_list(report, value);
    if (list != NULL && list->count != 3) {
        rp_report_error(report, list->place, "expected a list of 3 numbers, but it has %u",
                        list->count);
    }
    if (list == NULL || list->count != 3) {
        return (rp_vec3){1, 1, 1};
    }
    return (rp_vec3){rp_expect_number(report, list->first, least, most, 1),
                     rp_expect_number(report, list->first->next, least, most, 1),
                     rp_expect_number(report, list->last, least, most, 1)};
}

static float read_length(rp_report *report, const rp_value *part, const char *key) {
    return rp_expect_number(report, rp_expect_member(report, part, key), RP_MIN_PART_METRES,
                            RP_MAX_STRUCTURE_METRES, 1);
}

static void cut_through(rp_carving *carving, rp_vec3 point, rp_vec3 outwards) {
    rp_vec3 normal = rp_vec3_normalize(outwards);
    rp_carving_cut(carving, (rp_plane){normal, rp_vec3_dot(normal, point)}, false);
}

static rp_box read_standing_box(rp_report *report, const rp_value *part) {
    rp_vec3 size = rp_read_triple(report, rp_expect_member(report, part, "size"),
                                  RP_MIN_PART_METRES, 2 * RP_MAX_STRUCTURE_METRES);
    return (rp_box){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
}

void rp_read_box(rp_structure_draft *draft, const rp_value *part, rp_carving *carving) {
    rp_carving_begin_box(carving, read_standing_box(draft->report, part));
}

void rp_read_ramp(rp_structure_draft *draft, const rp_value *part, rp_carving *carving) {
    rp_box box = read_standing_box(draft->report, part);
    rp_carving_begin_box(carving, box);
    cut_through(carving, box.lowest, (rp_vec3){0, 2 * box.highest.z, -box.highest.y});
}

// What is round about the y axis. The radii are to its corners.
typedef struct {
    float radius;
    float top_radius;
    float height;
} taper;

static taper begin_taper(rp_report *report, const rp_value *part, rp_carving *carving) {
    taper shape = {.radius = read_length(report, part, "radius"),
                   .height = read_length(report, part, "height")};
    shape.top_radius = rp_expect_number(report, rp_value_member(part, "top_radius"), 0,
                                        RP_MAX_STRUCTURE_METRES, shape.radius);
    float reach = 1.25F * rp_max(shape.radius, shape.top_radius);
    rp_carving_begin_box(carving, (rp_box){{-reach, 0, -reach}, {reach, shape.height, reach}});
    return shape;
}

// Cuts the side that faces `yaw` and spans `degrees`. A negative sign keeps what is outside it.
static void cut_side(rp_carving *carving, taper shape, float yaw, float degrees, float sign) {
    float inset = rp_turn_by_degrees((rp_vec3){0, 0, 1}, degrees / 2).z;
    rp_vec3 outwards = {0, (shape.radius - shape.top_radius) * inset, shape.height};
    cut_through(carving, rp_turn_by_degrees((rp_vec3){0, 0, shape.radius * inset}, yaw),
                rp_turn_by_degrees(rp_vec3_scale(outwards, sign), yaw));
}

void rp_read_pillar(rp_structure_draft *draft, const rp_value *part, rp_carving *carving) {
    taper shape = begin_taper(draft->report, part, carving);
    uint32_t sides = rp_expect_whole(draft->report, rp_value_member(part, "sides"), 3,
                                     RP_MAX_PILLAR_SIDES, DEFAULT_SIDES);
    for (uint32_t side = 0; side < sides; side++) {
        cut_side(carving, shape, (float)side * 360 / (float)sides, 360 / (float)sides, 1);
    }
    rp_draft_spend(draft, part, (uint64_t)WORK_OF_PILLAR_SIDE * sides);
}

static float read_arc_degrees(rp_report *report, const rp_value *part) {
    const rp_value *given = rp_value_member(part, "degrees");
    float step = fabsf(rp_placement_read(report, part).ring_turn_degrees);
    if (given == NULL && (step == 0 || step > widest_arc_degrees)) {
        rp_report_error(report, part->place,
                        "an arc needs \"degrees\", or a \"ring\" of at least 3");
        return widest_arc_degrees;
    }
    return rp_expect_number(report, given, 0.1F, widest_arc_degrees, step);
}

void rp_read_arc(rp_structure_draft *draft, const rp_value *part, rp_carving *carving) {
    taper outside = begin_taper(draft->report, part, carving);
    float thickness = read_length(draft->report, part, "thickness");
    float degrees = read_arc_degrees(draft->report, part);
    cut_through(carving, (rp_vec3){0}, rp_turn_by_degrees((rp_vec3){1, 0, 0}, degrees / 2));
    cut_through(carving, (rp_vec3){0}, rp_turn_by_degrees((rp_vec3){-1, 0, 0}, -degrees / 2));
    cut_side(carving, outside, 0, degrees, 1);
    cut_side(carving,
             (taper){outside.radius - thickness, outside.top_radius - thickness, outside.height}, 0,
             degrees, -1);
    if (carving->face_count == 0) {
        rp_report_error(draft->report, part->place, "this arc is too thin to have a volume");
    }
    rp_draft_spend(draft, part, WORK_OF_PILLAR_SIDE);
}

void rp_read_hull(rp_structure_draft *draft, const rp_value *part, rp_carving *carving) {
    rp_report *report = draft->report;
    const rp_value *list = rp_expect_list(report, rp_expect_member(report, part, "points"));
    if (list == NULL) {
        return;
    }
    if (list->count < 4 || list->count > RP_MAX_HULL_POINTS) {
        rp_report_error(report, list->place, "a hull needs from 4 to %d points, but this has %u",
                        RP_MAX_HULL_POINTS, list->count);
        return;
    }
    rp_vec3 *points = rp_allocate(list->count, sizeof *points);
    uint32_t count = 0;
    RP_EACH_VALUE (point, list) {
        points[count++] =
            rp_read_triple(report, point, -RP_MAX_STRUCTURE_METRES, RP_MAX_STRUCTURE_METRES);
    }
    if (!rp_carving_wrap(carving, points, count, &draft->assembly.spent_work)) {
        rp_report_error(report, list->place,
                        "these points lie in one plane, so their hull has no volume");
        carving->face_count = 0;
    }
    rp_free(points);
}

#include "character/level_shapes.h"

#include "base/limits.h"
#include "character/level_placement.h"

#include <stdlib.h>

#define MIN_SIZE_METRES 0.001F
#define MAX_SIZE_METRES (2.0F * RP_MAX_COORDINATE_METRES)

enum { MAX_DIVISIONS = 1024, DEFAULT_SIDES = 16 };

typedef struct {
    float size[2]; // along x and z
    uint32_t tiles[2];
    uint32_t colours[2];
} grid;

bool rp_draft_has_room(rp_level_draft *draft, const rp_value *shape, uint64_t count) {
    if (count > RP_MAX_LEVEL_TRIANGLES - draft->triangles.count) {
        rp_report_error(draft->report, shape->place,
                        "this shape takes the level past its limit of %d triangles",
                        RP_MAX_LEVEL_TRIANGLES);
        return false;
    }
    return true;
}

static void add_triangle(rp_level_draft *draft, rp_vec3 first, rp_vec3 second, rp_vec3 third) {
    *RP_LIST_PUSH(draft->triangles) = (rp_level_triangle){{first, second, third}, draft->colour};
}

static void add_quad(rp_level_draft *draft, rp_vec3 first, rp_vec3 second, rp_vec3 third,
                     rp_vec3 fourth) {
    add_triangle(draft, first, second, third);
    add_triangle(draft, first, third, fourth);
}

// The first entry of a list that must have `count` numbers, or NULL.
static const rp_value *expect_numbers(rp_report *report, const rp_value *value, uint32_t count) {
    const rp_value *list = rp_expect_list(report, value);
    if (list != NULL && list->count != count) {
        rp_report_error(report, list->place, "expected a list of %u numbers, but it has %u", count,
                        list->count);
        return NULL;
    }
    return rp_value_first(list);
}

static const rp_value *next_of(const rp_value *entry) {
    return entry != NULL ? entry->next : NULL;
}

static float read_length(rp_report *report, const rp_value *value) {
    return rp_expect_number(report, value, MIN_SIZE_METRES, MAX_SIZE_METRES, 1);
}

static void read_size(rp_report *report, const rp_value *shape, float *size, uint32_t count) {
    const rp_value *entry = expect_numbers(report, rp_expect_member(report, shape, "size"), count);
    for (uint32_t axis = 0; axis < count; axis++, entry = next_of(entry)) {
        size[axis] = read_length(report, entry);
    }
}

// The corner at +x, +y and +z of a shape that stands on the origin.
static rp_vec3 read_far_corner(rp_report *report, const rp_value *shape) {
    float size[3];
    read_size(report, shape, size, 3);
    return (rp_vec3){size[0] / 2, size[1], size[2] / 2};
}

static rp_vec3 mirrored(rp_vec3 point) {
    return (rp_vec3){-point.x, point.y, point.z};
}

static rp_vec3 on_base(rp_vec3 point) {
    return (rp_vec3){point.x, 0, point.z};
}

// Boxes, ramps and stairs are an outline at +x, drawn out to its mirror image. This is the strip
// for one line of the outline, which goes up the front, along the top towards +z and round.
static void add_strip(rp_level_draft *draft, rp_vec3 from, rp_vec3 to) {
    add_quad(draft, from, mirrored(from), mirrored(to), to);
}

static void add_steps(rp_level_draft *draft, rp_vec3 corner, uint32_t steps) {
    rp_vec3 front = {corner.x, 0, -corner.z};
    rp_vec3 foot = front;
    for (uint32_t step = 1; step <= steps; step++) {
        rp_vec3 back = rp_vec3_blend(front, corner, (float)step / (float)steps);
        rp_vec3 nose = {corner.x, back.y, foot.z};
        add_strip(draft, foot, nose);
        add_strip(draft, nose, back);
        add_quad(draft, on_base(nose), nose, back, on_base(back));
        add_quad(draft, mirrored(on_base(back)), mirrored(back), mirrored(nose),
                 mirrored(on_base(nose)));
        foot = back;
    }
    add_strip(draft, corner, on_base(corner));
    add_strip(draft, on_base(corner), front);
}

void rp_draft_add_box(rp_level_draft *draft, const rp_value *shape) {
    rp_vec3 corner = read_far_corner(draft->report, shape);
    if (rp_draft_has_room(draft, shape, 12)) {
        add_steps(draft, corner, 1);
    }
}

void rp_draft_add_stairs(rp_level_draft *draft, const rp_value *shape) {
    rp_report *report = draft->report;
    rp_vec3 corner = read_far_corner(report, shape);
    uint32_t steps =
        rp_expect_whole(report, rp_expect_member(report, shape, "steps"), 1, MAX_DIVISIONS, 1);
    if (rp_draft_has_room(draft, shape, 8 * steps + 4)) {
        add_steps(draft, corner, steps);
    }
}

void rp_draft_add_ramp(rp_level_draft *draft, const rp_value *shape) {
    rp_vec3 corner = read_far_corner(draft->report, shape);
    rp_vec3 front = {corner.x, 0, -corner.z};
    if (rp_draft_has_room(draft, shape, 8)) {
        add_strip(draft, front, corner);
        add_strip(draft, corner, on_base(corner));
        add_strip(draft, on_base(corner), front);
        add_triangle(draft, front, corner, on_base(corner));
        add_triangle(draft, mirrored(on_base(corner)), mirrored(corner), mirrored(front));
    }
}

// The corners lie either side of +z, so that a side faces that way.
static rp_vec3 pillar_corner(float radius, float height, uint32_t side, uint32_t sides) {
    float degrees = ((float)(side % sides) + 0.5F) * 360 / (float)sides;
    return rp_turn_by_degrees((rp_vec3){0, height, radius}, degrees);
}

void rp_draft_add_pillar(rp_level_draft *draft, const rp_value *shape) {
    rp_report *report = draft->report;
    float radius = read_length(report, rp_expect_member(report, shape, "radius"));
    float height = read_length(report, rp_expect_member(report, shape, "height"));
    float top_radius =
        rp_expect_number(report, rp_value_member(shape, "top_radius"), 0, MAX_SIZE_METRES, radius);
    uint32_t sides =
        rp_expect_whole(report, rp_value_member(shape, "sides"), 3, MAX_DIVISIONS, DEFAULT_SIDES);
    if (!rp_draft_has_room(draft, shape, (top_radius > 0 ? 4 : 2) * sides)) {
        return;
    }
    for (uint32_t side = 0; side < sides; side++) {
        rp_vec3 foot = pillar_corner(radius, 0, side, sides);
        rp_vec3 next_foot = pillar_corner(radius, 0, side + 1, sides);
        rp_vec3 top = pillar_corner(top_radius, height, side, sides);
        rp_vec3 next_top = pillar_corner(top_radius, height, side + 1, sides);
        add_triangle(draft, (rp_vec3){0}, next_foot, foot);
        add_triangle(draft, foot, next_foot, next_top);
        if (top_radius > 0) {
            add_triangle(draft, foot, next_top, top);
            add_triangle(draft, (rp_vec3){0, height, 0}, top, next_top);
        }
    }
}

static grid read_grid(rp_level_draft *draft, const rp_value *shape) {
    uint32_t checker =
        rp_expect_colour(draft->report, rp_value_member(shape, "checker"), draft->colour);
    grid layout = {.colours = {draft->colour, checker}};
    read_size(draft->report, shape, layout.size, 2);
    return layout;
}

// `heights` has one for each corner, row by row, or is NULL for a level grid.
static rp_vec3 grid_corner(const grid *layout, const float *heights, uint32_t column,
                           uint32_t row) {
    return (rp_vec3){layout->size[0] * (float)column / (float)layout->tiles[0] -
                         layout->size[0] / 2,
                     heights != NULL ? heights[row * (layout->tiles[0] + 1) + column] : 0,
                     layout->size[1] * (float)row / (float)layout->tiles[1] - layout->size[1] / 2};
}

static void add_grid(rp_level_draft *draft, const rp_value *shape, const grid *layout,
                     const float *heights) {
    if (!rp_draft_has_room(draft, shape, (uint64_t)layout->tiles[0] * layout->tiles[1] * 2)) {
        return;
    }
    for (uint32_t row = 0; row < layout->tiles[1]; row++) {
        for (uint32_t column = 0; column < layout->tiles[0]; column++) {
            draft->colour = layout->colours[(row + column) % 2];
            add_quad(draft, grid_corner(layout, heights, column, row),
                     grid_corner(layout, heights, column, row + 1),
                     grid_corner(layout, heights, column + 1, row + 1),
                     grid_corner(layout, heights, column + 1, row));
        }
    }
}

void rp_draft_add_floor(rp_level_draft *draft, const rp_value *shape) {
    grid layout = read_grid(draft, shape);
    const rp_value *entry = expect_numbers(draft->report, rp_value_member(shape, "tiles"), 2);
    for (uint32_t axis = 0; axis < 2; axis++, entry = next_of(entry)) {
        layout.tiles[axis] = rp_expect_whole(draft->report, entry, 1, MAX_DIVISIONS, 1);
    }
    add_grid(draft, shape, &layout, NULL);
}

static const rp_value *expect_list_member(rp_report *report, const rp_value *shape,
                                          const char *key) {
    return rp_expect_list(report, rp_expect_member(report, shape, key));
}

void rp_draft_add_terrain(rp_level_draft *draft, const rp_value *shape) {
    rp_report *report = draft->report;
    grid layout = read_grid(draft, shape);
    const rp_value *rows = expect_list_member(report, shape, "heights");
    if (rows == NULL) {
        return;
    }
    uint32_t columns = rp_value_count(rows->first);
    if (rows->count < 2 || columns < 2) {
        rp_report_error(report, rows->place, "\"heights\" needs at least 2 rows of 2 numbers");
        return;
    }
    rp_arena scratch = {0};
    size_t count = 0;
    RP_EACH_VALUE (row, rows) {
        count += row->count;
    }
    float *heights = RP_ARENA_NEW(&scratch, float, count);
    count = 0;
    RP_EACH_VALUE (row, rows) {
        for (const rp_value *entry = expect_numbers(report, row, columns); entry != NULL;
             entry = entry->next) {
            heights[count++] = rp_expect_number(report, entry, -RP_MAX_COORDINATE_METRES,
                                                RP_MAX_COORDINATE_METRES, 0);
        }
    }
    if (count == (size_t)rows->count * columns) {
        layout.tiles[0] = columns - 1;
        layout.tiles[1] = rows->count - 1;
        add_grid(draft, shape, &layout, heights);
    }
    rp_arena_release(&scratch);
}

void rp_draft_add_mesh(rp_level_draft *draft, const rp_value *shape) {
    rp_report *report = draft->report;
    const rp_value *vertices = expect_list_member(report, shape, "vertices");
    const rp_value *triangles = expect_list_member(report, shape, "triangles");
    if (vertices == NULL) {
        return;
    }
    if (vertices->count < 3) {
        rp_report_error(report, vertices->place, "\"vertices\" needs at least 3 points");
        return;
    }
    rp_arena scratch = {0};
    rp_vec3 *points = RP_ARENA_NEW(&scratch, rp_vec3, vertices->count);
    uint32_t count = 0;
    RP_EACH_VALUE (vertex, vertices) {
        points[count++] = rp_expect_vector(report, vertex, (rp_vec3){0});
    }
    bool fits = rp_draft_has_room(draft, shape, rp_value_count(triangles));
    RP_EACH_VALUE (triangle, triangles) {
        rp_vec3 corners[3];
        const rp_value *entry = expect_numbers(report, triangle, 3);
        for (int corner = 0; corner < 3; corner++, entry = next_of(entry)) {
            corners[corner] = points[rp_expect_whole(report, entry, 0, count - 1, 0)];
        }
        if (fits) {
            add_triangle(draft, corners[0], corners[1], corners[2]);
        }
    }
    rp_arena_release(&scratch);
}

// Fits a few convex hulls around a piece. A body with a shape for each part would cost as much as
// that many bodies; a single hull would fill an arch or a room. So the parts are split into groups
// for as long as a group is mostly air.
#include "destruction/wrapping.h"
#include "sim/rubble/chunks.h"

enum { LINES = 13 };

// The axes, the diagonals of a cube's faces in square pairs, and those of the cube.
static const rp_vec3 lines[LINES] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1}, {0, 1, 1},  {0, 1, -1},
                                     {1, 0, 1},  {1, 0, -1}, {1, 1, 0}, {1, -1, 0}, {1, 1, 1},
                                     {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}};

// A group with less air than either of these is left whole.
static const float least_share_of_air = 0.4F;
static const float least_cubic_metres_of_air = 0.25F;

typedef struct {
    uint32_t *parts;
    uint32_t count;
    float heights[2 * LINES]; // how far it reaches along each line, and then against it
    rp_vec3 extremes[2 * LINES];
    float air; // cubic metres; 0 if it is to stay whole
} group;

static void reach_along(group *self, const rp_convex *convex, rp_vec3 way, uint32_t side) {
    for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
        float height = rp_vec3_dot(way, convex->corners[corner]);
        if (height > self->heights[side]) {
            self->heights[side] = height;
            self->extremes[side] = convex->corners[corner];
        }
    }
}

static void include_part(group *self, const rp_part *part) {
    rp_probe box = rp_probe_of_box(part->box);
    for (uint32_t line = 0; line < LINES; line++) {
        rp_vec3 way = lines[line];
        float middle = rp_vec3_dot(way, box.centre);
        float reach = fabsf(way.x) * box.half_size.x + fabsf(way.y) * box.half_size.y +
                      fabsf(way.z) * box.half_size.z;
        if (reach + middle > self->heights[line]) {
            reach_along(self, &part->convex, way, line);
        }
        if (reach - middle > self->heights[LINES + line]) {
            reach_along(self, &part->convex, rp_vec3_scale(way, -1), LINES + line);
        }
    }
}

static float width_along(const group *self, uint32_t line) {
    return self->heights[line] + self->heights[LINES + line];
}

// Of the least of four boxes around it: the upright one, and that turned about each axis.
static float room_taken(const group *self) {
    float least = width_along(self, 0) * width_along(self, 1) * width_along(self, 2);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float section = width_along(self, 3 + 2 * axis) * width_along(self, 4 + 2 * axis) / 2;
        least = rp_min(least, width_along(self, axis) * section);
    }
    return least;
}

// Parts are listed in an order in which each tends to reach further than the last. A stride
// through them finds far ones early, and spares most of the rest a look at their corners.
static void measure(group *self, const rp_structure *structure) {
    const uint32_t stride = 16;
    for (uint32_t side = 0; side < 2 * LINES; side++) {
        self->heights[side] = -FLT_MAX;
    }
    float volume = 0;
    for (uint32_t start = 0; start < stride; start++) {
        for (uint32_t index = start; index < self->count; index += stride) {
            const rp_part *part = &structure->parts[self->parts[self->count - 1 - index]];
            include_part(self, part);
            volume += part->mass.volume;
        }
    }
    float room = room_taken(self);
    bool is_airy = room - volume > rp_max(least_share_of_air * room, least_cubic_metres_of_air);
    self->air = self->count > 1 && is_airy ? room - volume : 0;
}

// Through the middle of the parts, square to the axis along which they lie furthest out for the
// group's width. That opens a tube lengthwise, where a cut across its longest side would not.
static rp_plane parting_plane(const group *self, const rp_structure *structure) {
    rp_plane best = {lines[0], 0};
    float best_spread = -1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float sum = 0;
        float squares = 0;
        for (uint32_t index = 0; index < self->count; index++) {
            float depth =
                self->heights[axis] -
                rp_vec3_dot(lines[axis], structure->parts[self->parts[index]].mass.centre);
            sum += depth;
            squares += depth * depth;
        }
        float mean = sum / (float)self->count;
        float width = width_along(self, axis);
        float spread = (squares / (float)self->count - mean * mean) / (width * width);
        if (spread > best_spread) {
            best_spread = spread;
            best = (rp_plane){lines[axis], self->heights[axis] - mean};
        }
    }
    return best;
}

// Moves the parts beyond a plane to `other`. False if that would leave either empty.
static bool split(group *self, group *other, const rp_structure *structure) {
    rp_plane plane = parting_plane(self, structure);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < self->count; index++) {
        uint32_t part = self->parts[index];
        if (rp_plane_height(&plane, structure->parts[part].mass.centre) <= 0) {
            self->parts[index] = self->parts[kept];
            self->parts[kept++] = part;
        }
    }
    if (kept == 0 || kept == self->count) {
        self->air = 0;
        return false;
    }
    *other = (group){.parts = self->parts + kept, .count = self->count - kept};
    self->count = kept;
    measure(self, structure);
    measure(other, structure);
    return true;
}

static group *airiest(group *groups, uint32_t count) {
    group *found = groups;
    for (group *next = groups + 1; next < groups + count; next++) {
        found = next->air > found->air ? next : found;
    }
    return found->air > 0 ? found : NULL;
}

static rp_convex wrap(const group *self, const rp_structure *structure, rp_carving *carving) {
    uint64_t work = 0;
    if (self->count == 1) {
        return structure->parts[self->parts[0]].convex;
    }
    if (!rp_carving_wrap(carving, self->extremes, 2 * LINES, &work)) {
        rp_convex points = {.corners = self->extremes, .corner_count = 2 * LINES};
        rp_carving_begin_box(carving, rp_convex_box(&points));
    }
    return rp_carving_view(carving);
}

void rp_hulls_fit(rp_hulls *hulls, const rp_structure *structure, const rp_piece *piece,
                  uint32_t limit, rp_pool *scratch) {
    if (piece->part_count <= rp_min_u32(limit, 2)) {
        for (hulls->count = 0; hulls->count < piece->part_count; hulls->count++) {
            const rp_part *part = &structure->parts[piece->parts[hulls->count]];
            hulls->shapes[hulls->count] = (rp_rigid_shape){.hull = part->convex};
        }
        return;
    }
    size_t size = sizeof(uint32_t) * piece->part_count;
    uint32_t *parts = memcpy(rp_pool_take(scratch, size), piece->parts, size);
    group groups[RP_MAX_PIECE_HULLS];
    groups[0] = (group){.parts = parts, .count = piece->part_count};
    measure(groups, structure);
    hulls->count = 1;
    for (group *next; hulls->count < limit && (next = airiest(groups, hulls->count)) != NULL;) {
        hulls->count += split(next, &groups[hulls->count], structure);
    }
    for (uint32_t index = 0; index < hulls->count; index++) {
        hulls->shapes[index] =
            (rp_rigid_shape){.hull = wrap(&groups[index], structure, &hulls->carvings[index])};
    }
    rp_pool_give_back(scratch, parts);
}

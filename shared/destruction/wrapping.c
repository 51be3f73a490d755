// Quickhull, on a grid of whole numbers so that no test is rounded, finds which way the faces look.
// The hull is then cut from the points' box, which merges the triangles that share a plane.
#include "destruction/wrapping.h"

#include "base/memory.h"

// Three differences of grid coordinates can be multiplied in 64 bits.
enum { GRID_STEPS = 1 << 19, MAX_VERTICES = 64, MAX_TRIANGLES = 2 * MAX_VERTICES };

// As shares of the longest side of the box.
static const float least_thickness = 1e-5F;
static const float least_cut = 2e-5F;

typedef struct {
    int64_t x, y, z;
} grid_point;

typedef struct {
    uint32_t corners[3];
    grid_point normal;
    double length; // of the normal
} triangle;

typedef struct {
    grid_point place;
    double height; // over the triangle that it is outside; 0 once it is inside all
    uint32_t triangle;
} candidate;

typedef struct {
    candidate *points;
    uint32_t point_count;
    triangle triangles[MAX_TRIANGLES];
    uint32_t triangle_count;
    uint64_t work;
} wrapper;

static grid_point between(const wrapper *self, uint32_t from, uint32_t to) {
    grid_point a = self->points[from].place;
    grid_point b = self->points[to].place;
    return (grid_point){b.x - a.x, b.y - a.y, b.z - a.z};
}

static double length_of(grid_point vector) {
    double x = (double)vector.x;
    double y = (double)vector.y;
    double z = (double)vector.z;
    return sqrt(x * x + y * y + z * z);
}

static triangle triangle_of(const wrapper *self, uint32_t first, uint32_t second, uint32_t third) {
    grid_point a = between(self, first, second);
    grid_point b = between(self, first, third);
    grid_point normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    double length = length_of(normal);
    return (triangle){{first, second, third}, normal, length > 0 ? length : 1};
}

static double height_over(const wrapper *self, const triangle *face, uint32_t point) {
    grid_point offset = between(self, face->corners[0], point);
    int64_t product =
        offset.x * face->normal.x + offset.y * face->normal.y + offset.z * face->normal.z;
    return (double)product / face->length;
}

// The point that is furthest from the point, the line or the plane of the first `known` corners.
static uint32_t furthest_from(const wrapper *self, const uint32_t *corners, uint32_t known) {
    triangle base = triangle_of(self, corners[0], corners[1], corners[2]);
    uint32_t furthest = 0;
    double most = 0;
    for (uint32_t point = 0; point < self->point_count; point++) {
        double distance = fabs(height_over(self, &base, point));
        if (known < 3) {
            distance = known == 1 ? length_of(between(self, corners[0], point))
                                  : triangle_of(self, corners[0], corners[1], point).length;
        }
        if (distance > most) {
            most = distance;
            furthest = point;
        }
    }
    return furthest;
}

static void assign(wrapper *self, uint32_t point, uint32_t first_triangle) {
    candidate *own = &self->points[point];
    own->height = 0;
    for (uint32_t index = first_triangle; index < self->triangle_count; index++) {
        double height = height_over(self, &self->triangles[index], point);
        if (height > own->height) {
            own->height = height;
            own->triangle = index;
        }
    }
    self->work += 2ULL * (self->triangle_count - first_triangle);
}

static bool begin_tetrahedron(wrapper *self) {
    uint32_t corners[4] = {0};
    corners[0] = furthest_from(self, corners, 1);
    for (uint32_t known = 1; known < 4; known++) {
        corners[known] = furthest_from(self, corners, known);
    }
    triangle base = triangle_of(self, corners[0], corners[1], corners[2]);
    double height = height_over(self, &base, corners[3]);
    if (fabs(height) < (double)least_thickness * GRID_STEPS) {
        return false;
    }
    uint32_t left = corners[height < 0 ? 1 : 2];
    uint32_t right = corners[height < 0 ? 2 : 1];
    self->triangles[0] = triangle_of(self, corners[0], left, right);
    self->triangles[1] = triangle_of(self, left, corners[0], corners[3]);
    self->triangles[2] = triangle_of(self, right, left, corners[3]);
    self->triangles[3] = triangle_of(self, corners[0], right, corners[3]);
    self->triangle_count = 4;
    for (uint32_t point = 0; point < self->point_count; point++) {
        assign(self, point, 0);
    }
    return true;
}

static bool has_edge(const triangle *triangles, uint32_t count, uint32_t from, uint32_t to) {
    for (uint32_t index = 0; index < count; index++) {
        for (int corner = 0; corner < 3; corner++) {
            if (triangles[index].corners[corner] == from &&
                triangles[index].corners[(corner + 1) % 3] == to) {
                return true;
            }
        }
    }
    return false;
}

// Replaces the triangles that the point sees with a cone from their rim.
static void add_vertex(wrapper *self, uint32_t apex) {
    triangle seen[MAX_TRIANGLES];
    uint32_t new_numbers[MAX_TRIANGLES] = {0};
    uint32_t seen_count = 0;
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < self->triangle_count; index++) {
        bool is_seen = height_over(self, &self->triangles[index], apex) > 0;
        new_numbers[index] = is_seen ? MAX_TRIANGLES : kept_count;
        *(is_seen ? &seen[seen_count++] : &self->triangles[kept_count++]) = self->triangles[index];
    }
    self->triangle_count = kept_count;
    for (uint32_t edge = 0; edge < 3 * seen_count; edge++) {
        uint32_t start = seen[edge / 3].corners[edge % 3];
        uint32_t end = seen[edge / 3].corners[(edge + 1) % 3];
        if (!has_edge(seen, seen_count, end, start) && self->triangle_count < MAX_TRIANGLES) {
            self->triangles[self->triangle_count++] = triangle_of(self, start, end, apex);
        }
    }
    for (uint32_t point = 0; point < self->point_count; point++) {
        candidate *own = &self->points[point];
        if (own->height > 0 && new_numbers[own->triangle] == MAX_TRIANGLES) {
            assign(self, point, kept_count);
        } else if (own->height > 0) {
            own->triangle = new_numbers[own->triangle];
        }
    }
    self->work +=
        2ULL * (self->point_count + self->triangle_count) + 4ULL * seen_count * seen_count;
}

static void grow(wrapper *self) {
    for (uint32_t vertices = 4; vertices < MAX_VERTICES; vertices++) {
        uint32_t apex = 0;
        for (uint32_t point = 1; point < self->point_count; point++) {
            apex = self->points[point].height > self->points[apex].height ? point : apex;
        }
        if (self->points[apex].height < (double)least_thickness * GRID_STEPS) {
            return;
        }
        add_vertex(self, apex);
    }
}

static float highest_over(rp_plane plane, const rp_vec3 *points, uint32_t count) {
    float highest = -FLT_MAX;
    for (uint32_t index = 0; index < count; index++) {
        highest = rp_max(highest, rp_plane_height(&plane, points[index]));
    }
    return highest;
}

// Takes first the planes that cut deepest and have the largest triangles.
static void carve(wrapper *self, rp_carving *carving, const rp_vec3 *points, float least_depth) {
    rp_plane planes[MAX_TRIANGLES];
    float areas[MAX_TRIANGLES]; // 0 once it has nothing more to cut
    for (uint32_t index = 0; index < self->triangle_count; index++) {
        const uint32_t *corners = self->triangles[index].corners;
        rp_vec3 span = rp_vec3_cross(rp_vec3_subtract(points[corners[1]], points[corners[0]]),
                                     rp_vec3_subtract(points[corners[2]], points[corners[0]]));
        areas[index] = rp_vec3_length(span);
        planes[index] = (rp_plane){rp_vec3_normalize(span), 0};
        planes[index].distance = highest_over(planes[index], points, self->point_count);
        self->work += self->point_count;
    }
    while (carving->face_count < RP_MAX_HULL_FACES) {
        uint32_t best = UINT32_MAX;
        float best_worth = 0;
        for (uint32_t index = 0; index < self->triangle_count; index++) {
            float depth = areas[index] > 0
                              ? highest_over(planes[index], carving->corners, carving->corner_count)
                              : 0;
            self->work += areas[index] > 0 ? carving->corner_count : 1;
            areas[index] = depth > least_depth ? areas[index] : 0;
            if (depth * areas[index] > best_worth) {
                best_worth = depth * areas[index];
                best = index;
            }
        }
        if (best == UINT32_MAX) {
            return;
        }
        areas[best] = 0;
        rp_carving_cut(carving, planes[best], false);
    }
}

bool rp_carving_wrap(rp_carving *carving, const rp_vec3 *points, uint32_t count, uint64_t *work) {
    rp_box box = rp_convex_box(&(rp_convex){.corners = points, .corner_count = count});
    rp_vec3 size = rp_vec3_subtract(box.highest, box.lowest);
    float longest = count >= 4 ? rp_max(size.x, rp_max(size.y, size.z)) : 0;
    if (longest < 1e-6F) {
        return false;
    }
    candidate few[RP_FEW_HULL_POINTS] = {0};
    wrapper self = {.points = count <= RP_FEW_HULL_POINTS ? few : rp_allocate(count, sizeof *few),
                    .point_count = count,
                    .work = 32ULL * count};
    for (uint32_t index = 0; index < count; index++) {
        rp_vec3 place =
            rp_vec3_scale(rp_vec3_subtract(points[index], box.lowest), GRID_STEPS / longest);
        self.points[index].place =
            (grid_point){rp_round(place.x), rp_round(place.y), rp_round(place.z)};
    }
    bool is_solid = begin_tetrahedron(&self);
    if (is_solid) {
        grow(&self);
        rp_carving_begin_box(carving, box);
        carve(&self, carving, points, least_cut * longest);
    }
    if (self.points != few) {
        rp_free(self.points);
    }
    *work += self.work;
    return is_solid && carving->face_count >= 4;
}

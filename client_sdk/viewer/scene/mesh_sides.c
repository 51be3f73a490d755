#include "scene/mesh_sides.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// A shell's openings, and what faces its middle, may be these shares of its area.
static const float most_opening = 0.25F;
static const float most_inward = 0.2F;

// Triangles that are joined. There is one for each vertex, and a root has the sums.
typedef struct {
    uint32_t parent;
    float area;
    float inward_area;
    vec3s facing; // each triangle's normal times its area
    vec3s moment; // each triangle's middle times its area
} shell;

typedef struct {
    const vec3s *places;
    size_t stride;
    uint32_t *welded; // the indices, with one vertex for each place
    shell *shells;
} sorter;

typedef struct {
    vec3s middle;
    vec3s facing;
    shell *shell;
} triangle;

static uint32_t root_of(shell *shells, uint32_t vertex) {
    while (shells[vertex].parent != vertex) {
        shells[vertex].parent = shells[shells[vertex].parent].parent;
        vertex = shells[vertex].parent;
    }
    return vertex;
}

static vec3s place_of(const sorter *self, size_t index) {
    vec3s place;
    memcpy(&place, (const char *)self->places + self->stride * self->welded[index], sizeof place);
    return place;
}

static triangle triangle_at(const sorter *self, size_t first) {
    vec3s corner = place_of(self, first);
    vec3s second = glms_vec3_sub(place_of(self, first + 1), corner);
    vec3s third = glms_vec3_sub(place_of(self, first + 2), corner);
    return (triangle){rp_moved(corner, glms_vec3_add(second, third), 1.0F / 3),
                      glms_vec3_cross(second, third),
                      &self->shells[root_of(self->shells, self->welded[first])]};
}

static void join_shells(const sorter *self, size_t vertex_count, size_t index_count) {
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        self->shells[vertex].parent = vertex;
    }
    for (size_t index = 0; index < index_count; index++) {
        uint32_t root = root_of(self->shells, self->welded[index - index % 3]);
        self->shells[root_of(self->shells, self->welded[index])].parent = root;
    }
}

static void measure_shells(const sorter *self, size_t index_count) {
    for (size_t first = 0; first < index_count; first += 3) {
        triangle each = triangle_at(self, first);
        float area = glms_vec3_norm(each.facing);
        each.shell->area += area;
        each.shell->facing = glms_vec3_add(each.shell->facing, each.facing);
        each.shell->moment = rp_moved(each.shell->moment, each.middle, area);
    }
    for (size_t first = 0; first < index_count; first += 3) {
        triangle each = triangle_at(self, first);
        vec3s outward =
            glms_vec3_sub(glms_vec3_scale(each.middle, each.shell->area), each.shell->moment);
        if (glms_vec3_dot(outward, each.facing) <= 0) {
            each.shell->inward_area += glms_vec3_norm(each.facing);
        }
    }
}

static bool is_closed(const shell *measured) {
    return glms_vec3_norm(measured->facing) < most_opening * measured->area &&
           measured->inward_area < most_inward * measured->area;
}

// Both kinds keep their order, which suits the vertex cache.
static uint32_t partition(const sorter *self, const rp_mesh *mesh, uint32_t *indices,
                          size_t count) {
    const size_t triangle_bytes = 3 * sizeof *indices;
    uint32_t closed_count = 0;
    size_t open_count = 0;
    for (size_t first = 0; first < count; first += 3) {
        const rp_mesh_material *material =
            &mesh->materials[mesh->vertices[indices[first]].material];
        if (!material->is_double_sided || is_closed(triangle_at(self, first).shell)) {
            memmove(indices + closed_count, indices + first, triangle_bytes);
            closed_count += 3;
        } else {
            // What has been read of the welded indices is free to hold these.
            memcpy(self->welded + open_count, indices + first, triangle_bytes);
            open_count += 3;
        }
    }
    memcpy(indices + closed_count, self->welded, open_count * sizeof *indices);
    return closed_count;
}

uint32_t rp_mesh_sort_by_sides(rp_mesh *mesh, rp_span span, const vec3s *places, size_t stride) {
    uint32_t *indices = mesh->indices + span.first;
    sorter self = {places, stride, calloc(span.count + 1, sizeof *self.welded),
                   calloc(mesh->vertex_count, sizeof *self.shells)};
    uint32_t closed_count = 0;
    if (self.welded != NULL && self.shells != NULL) {
        meshopt_generateShadowIndexBuffer(self.welded, indices, span.count, places,
                                          mesh->vertex_count, sizeof *places, stride);
        join_shells(&self, mesh->vertex_count, span.count);
        measure_shells(&self, span.count);
        closed_count = partition(&self, mesh, indices, span.count);
    }
    free(self.welded);
    free(self.shells);
    return closed_count;
}

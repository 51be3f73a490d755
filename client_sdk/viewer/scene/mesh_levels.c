// A mesh's levels of detail. They share its vertices.
#include "scene/mesh_making.h"
#include "scene/mesh_sides.h"

#include <meshoptimizer.h>
#include <stdlib.h>

const float rp_mesh_errors[RP_MESH_LEVELS] = {0, 0.002F, 0.005F, 0.01F, 0.022F, 0.05F};

// What takes no cast shadow is a face, which lies in thin layers and is looked at closely.
static const float face_shares[RP_MESH_LEVELS] = {0.3F, 0.3F, 0.3F, 0.3F, 0.5F, 0.5F};

// A vertex at rest. Far away, those that are equal in all this are made one.
typedef struct {
    vec3s position;
    uint8_t colour[4];
} corner;

typedef struct {
    rp_mesh_making *making;
    rp_drawn_joint *joints;
    corner *corners;
    uint32_t *scratch; // for the indices of one material
} simplifier;

static void put_at_rest(const simplifier *self) {
    const rp_art_model *model = self->making->recipe->model;
    rp_mesh *mesh = self->making->mesh;
    for (size_t index = 0; index < mesh->joint_count; index++) {
        self->joints[index] = rp_joint_of(rp_rest_skinning(model, index));
    }
    const rp_drawn_model at_rest = {0};
    rp_bounds bounds = rp_no_bounds();
    for (size_t index = 0; index < mesh->vertex_count; index++) {
        corner *each = &self->corners[index];
        each->position = rp_mesh_place(mesh, &at_rest, self->joints, index);
        for (size_t channel = 0; channel < 4; channel++) {
            each->colour[channel] = mesh->vertices[index].far_colour[channel] / 64;
        }
        bounds.low = glms_vec3_minv(bounds.low, each->position);
        bounds.high = glms_vec3_maxv(bounds.high, each->position);
    }
    mesh->extent = glms_vec3_max(glms_vec3_sub(bounds.high, bounds.low));
}

// Appends one material's triangles at a level. A prop's materials must still meet at their borders.
static void add_level(const simplifier *self, size_t material, size_t level) {
    rp_mesh *mesh = self->making->mesh;
    rp_span vertices = self->making->material_vertices[material];
    rp_span whole = self->making->material_indices[material];
    const corner *corners = self->corners + vertices.first;
    for (size_t index = 0; index < whole.count; index++) {
        self->scratch[index] = mesh->indices[whole.first + index] - vertices.first;
    }
    if (mesh->is_look && level >= RP_FIRST_FAR_LEVEL) {
        meshopt_generateShadowIndexBuffer(self->scratch, self->scratch, whole.count, corners,
                                          vertices.count, sizeof *corners, sizeof *corners);
    }
    const float *positions = corners->position.raw;
    float error = rp_mesh_errors[level] * mesh->extent *
                  (mesh->materials[material].shadow_mask > 0 ? face_shares[level] : 1);
    float scale = meshopt_simplifyScale(positions, vertices.count, sizeof *corners);
    uint32_t *kept = mesh->indices + mesh->index_count;
    size_t count = meshopt_simplify(kept, self->scratch, whole.count, positions, vertices.count,
                                    sizeof *corners, 0, fminf(error / scale, 0.25F),
                                    mesh->is_look ? 0 : meshopt_SimplifyLockBorder, NULL);
    meshopt_optimizeVertexCache(kept, kept, count, vertices.count);
    for (size_t index = 0; index < count; index++) {
        kept[index] += vertices.first;
    }
    mesh->index_count += count;
}

static rp_span make_level(const simplifier *self, rp_span materials, size_t level) {
    const rp_mesh *mesh = self->making->mesh;
    if (level == 0) {
        rp_span first = self->making->material_indices[materials.first];
        rp_span last = self->making->material_indices[materials.first + materials.count - 1];
        return (rp_span){first.first, last.first + last.count - first.first};
    }
    uint32_t first = (uint32_t)mesh->index_count;
    for (size_t index = 0; index < materials.count; index++) {
        add_level(self, materials.first + index, level);
    }
    return (rp_span){first, (uint32_t)mesh->index_count - first};
}

static rp_span opaque_span(const rp_mesh *mesh, size_t level) {
    rp_span span = {mesh->batches[0].levels[level].first, 0};
    for (size_t index = 0; index < mesh->batch_count; index++) {
        const rp_batch *batch = &mesh->batches[index];
        span.count += batch->kind != RP_BATCH_TRANSLUCENT ? batch->levels[level].count : 0;
    }
    return span;
}

// It merges all that is near, joined or not and of whatever material.
static void add_silhouette(const simplifier *self) {
    rp_mesh *mesh = self->making->mesh;
    rp_span last = opaque_span(mesh, RP_MESH_LEVELS - 1);
    size_t count =
        meshopt_simplifySloppy(mesh->indices + mesh->index_count, mesh->indices + last.first,
                               last.count, self->corners->position.raw, mesh->vertex_count,
                               sizeof *self->corners, 0, rp_mesh_errors[RP_MESH_LEVELS - 1], NULL);
    mesh->silhouette = (rp_span){(uint32_t)mesh->index_count, (uint32_t)count};
    mesh->index_count += count;
}

static const char *make_levels(const simplifier *self) {
    rp_mesh *mesh = self->making->mesh;
    put_at_rest(self);
    if (!(mesh->extent > 0 && mesh->extent < 1e9F)) {
        return "what is shown of this model has no size, or is too large";
    }
    for (size_t level = 0; level < RP_MESH_LEVELS; level++) {
        for (size_t index = 0; index < mesh->batch_count; index++) {
            rp_batch *batch = &mesh->batches[index];
            batch->levels[level] = make_level(self, batch->materials, level);
        }
    }
    add_silhouette(self);
    for (size_t level = RP_FIRST_FAR_LEVEL; mesh->is_look && level < RP_MESH_LEVELS; level++) {
        mesh->closed_counts[level] = rp_mesh_sort_by_sides(
            mesh, opaque_span(mesh, level), &self->corners->position, sizeof *self->corners);
    }
    return NULL;
}

const char *rp_mesh_simplify(rp_mesh_making *making) {
    const rp_mesh *mesh = making->mesh;
    simplifier self = {making, calloc(mesh->joint_count, sizeof *self.joints),
                       calloc(mesh->vertex_count, sizeof *self.corners),
                       calloc(mesh->index_count, sizeof *self.scratch)};
    const char *fault = self.joints != NULL && self.corners != NULL && self.scratch != NULL
                            ? make_levels(&self)
                            : RP_NO_MESH_MEMORY;
    free(self.joints);
    free(self.corners);
    free(self.scratch);
    return fault;
}

#include "anim/gltf_meshes.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };
enum { MAX_JOINTS = UINT16_MAX, MAX_EXTRAS = 256, COST_OF_PRIMITIVE = 512 };

typedef struct {
    rp_gltf *gltf;
    rp_gltf_meshes meshes;
    rp_gltf_skin *skins;
    uint32_t node; // whose mesh is being read
} mesh_reader;

static void add_joint(mesh_reader *reader, const rp_value *cause, rp_gltf_joint joint) {
    if (reader->meshes.joints.count == MAX_JOINTS) {
        rp_gltf_fail(reader->gltf, cause, "the file has more than %d joints and placed meshes",
                     MAX_JOINTS);
    }
    if (!reader->gltf->has_failed) {
        *RP_LIST_PUSH(reader->meshes.joints) = joint;
    }
}

static rp_gltf_skin read_skin(mesh_reader *reader, const rp_value *skin) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *joints = rp_gltf_need(gltf, skin, "joints", RP_VALUE_LIST);
    rp_gltf_accessor binds = rp_gltf_read(
        gltf, rp_gltf_find(gltf, skin, "inverseBindMatrices", RP_VALUE_NUMBER), 16, 16);
    rp_gltf_skin run = {reader->meshes.joints.count, rp_value_count(joints)};
    if (run.count == 0) {
        rp_gltf_fail(gltf, skin, "it has no joints");
    } else if (binds.count > 0 && binds.count < run.count) {
        rp_gltf_fail(gltf, skin, "it has %u joints, but %u inverse bind matrices", run.count,
                     binds.count);
    }
    uint32_t index = 0;
    RP_EACH_VALUE (entry, joints) {
        rp_gltf_joint joint = {rp_gltf_index(gltf, entry, &gltf->tables[RP_GLTF_NODES]),
                               RP_IDENTITY};
        if (index < binds.count) {
            joint.inverse_bind = rp_gltf_matrix(binds.numbers + 16 * (size_t)index++);
        }
        add_joint(reader, entry, joint);
    }
    return run;
}

// Which of a primitive's points is that corner of that triangle.
static uint32_t point_of(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == MODE_STRIP) {
        return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + 1 + corner;
    }
    return 3 * triangle + corner;
}

static void add_triangles(mesh_reader *reader, const rp_value *primitive, uint32_t mode,
                          uint32_t vertex_count) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_accessor indices =
        rp_gltf_read(gltf, rp_gltf_find(gltf, primitive, "indices", RP_VALUE_NUMBER), 1, 1);
    uint32_t points = indices.count > 0 ? indices.count : vertex_count;
    if (indices.count > 0 && !indices.is_whole) {
        rp_gltf_fail(gltf, indices.value, "indices must be unsigned integers");
    } else if (points < 3 || (mode == MODE_TRIANGLES && points % 3 != 0)) {
        rp_gltf_fail(gltf, primitive, "its %u points do not make whole triangles", points);
    }
    uint64_t corners = mode == MODE_TRIANGLES ? points : 3 * (points - 2ULL);
    rp_gltf_spend(gltf, primitive, corners * sizeof(uint32_t));
    for (uint32_t corner = 0; corner < corners && !gltf->has_failed; corner++) {
        uint32_t point = point_of(mode, corner / 3, corner % 3);
        uint32_t vertex = indices.count > 0 ? (uint32_t)indices.numbers[point] : point;
        if (vertex >= vertex_count) {
            rp_gltf_fail(gltf, indices.value, "index %u is %u, but there are %u vertices", point,
                         vertex, vertex_count);
        }
        *RP_LIST_PUSH(reader->meshes.indices) =
            reader->meshes.vertices.count - vertex_count + vertex;
    }
}

// Gives each of the last triangles vertices of its own, with its normal.
static void shade_flat(rp_gltf_meshes *meshes, uint32_t first_vertex, uint32_t first_index) {
    uint32_t count = meshes->indices.count - first_index;
    uint32_t *indices = meshes->indices.items + first_index;
    rp_model_vertex *corners = rp_allocate(count, sizeof *corners);
    for (uint32_t index = 0; index < count; index++) {
        corners[index] = meshes->vertices.items[indices[index]];
        indices[index] = first_vertex + index;
    }
    meshes->vertices.count = first_vertex;
    for (uint32_t index = 0; index < count; index++) {
        const rp_model_vertex *triangle = corners + (index - index % 3);
        corners[index].normal = rp_vec3_normalize(rp_vec3_cross(
            rp_vec3_normalize(rp_vec3_subtract(triangle[1].position, triangle[0].position)),
            rp_vec3_normalize(rp_vec3_subtract(triangle[2].position, triangle[0].position))));
        *RP_LIST_PUSH(meshes->vertices) = corners[index];
    }
    rp_free(corners);
}

rp_matrix rp_gltf_rest_skinning(const rp_gltf *gltf, const rp_gltf_joint *joint) {
    return rp_matrix_multiply(&gltf->nodes[joint->node].world, &joint->inverse_bind);
}

// A mirror would leave them facing inwards.
static void turn_mirrored_triangles(mesh_reader *reader, uint32_t first_index) {
    rp_gltf_meshes *meshes = &reader->meshes;
    for (uint32_t index = first_index; index < meshes->indices.count; index += 3) {
        uint32_t *corners = meshes->indices.items + index;
        uint16_t joint = meshes->vertices.items[corners[0]].joints[0];
        rp_matrix matrix = rp_gltf_rest_skinning(reader->gltf, &meshes->joints.items[joint]);
        if (rp_vec3_dot(matrix.x, rp_vec3_cross(matrix.y, matrix.z)) < 0) {
            uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
}

static void mark_inner_triangles(mesh_reader *reader, const rp_value *primitive) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_meshes *meshes = &reader->meshes;
    uint32_t material = rp_gltf_link(gltf, primitive, "material", RP_GLTF_MATERIALS);
    const rp_value *extras =
        material != RP_GLTF_NONE
            ? rp_value_member(gltf->tables[RP_GLTF_MATERIALS].items[material], "extras")
            : NULL;
    const rp_value *inner =
        rp_value_count(extras) <= MAX_EXTRAS ? rp_value_member(extras, "inner") : NULL;
    while (meshes->inner_triangles.count < meshes->indices.count / 3) {
        *RP_LIST_PUSH(meshes->inner_triangles) =
            inner != NULL && (inner->flag || inner->number != 0);
    }
}

// Before flat shading, which makes a vertex of each corner.
static void list_primitive(mesh_reader *reader, rp_gltf_primitive primitive, bool is_flat) {
    rp_gltf_meshes *meshes = &reader->meshes;
    primitive.index_count = meshes->indices.count - primitive.first_index;
    primitive.vertex_count = is_flat ? primitive.index_count : primitive.element_count;
    if (is_flat) {
        uint32_t *elements = RP_ARENA_NEW(&reader->gltf->scratch, uint32_t, primitive.index_count);
        for (uint32_t index = 0; index < primitive.index_count; index++) {
            elements[index] =
                meshes->indices.items[primitive.first_index + index] - primitive.first_vertex;
        }
        primitive.elements = elements;
    }
    *RP_LIST_PUSH(meshes->primitives) = primitive;
}

static void add_primitive(mesh_reader *reader, const rp_value *primitive, rp_gltf_skin skin,
                          bool is_skinned) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_meshes *meshes = &reader->meshes;
    const rp_value *given_mode = rp_gltf_find(gltf, primitive, "mode", RP_VALUE_NUMBER);
    uint32_t mode = given_mode != NULL ? rp_gltf_whole(gltf, given_mode) : MODE_TRIANGLES;
    if (mode > MODE_FAN) {
        rp_gltf_fail(gltf, given_mode, "unknown mode %u", mode);
    }
    if (!rp_gltf_spend(gltf, primitive, COST_OF_PRIMITIVE) || mode < MODE_TRIANGLES) {
        return;
    }
    uint32_t first_vertex = meshes->vertices.count;
    uint32_t first_index = meshes->indices.count;
    uint32_t vertex_count = rp_gltf_add_vertices(gltf, meshes, primitive, skin, is_skinned);
    if (vertex_count == 0) {
        return;
    }
    add_triangles(reader, primitive, mode, vertex_count);
    uint64_t flat_bytes = (uint64_t)(meshes->indices.count - first_index) * sizeof(rp_model_vertex);
    bool is_flat = rp_value_member(rp_value_member(primitive, "attributes"), "NORMAL") == NULL &&
                   rp_gltf_spend(gltf, primitive, flat_bytes);
    if (gltf->lists_primitives) {
        list_primitive(reader,
                       (rp_gltf_primitive){.value = primitive,
                                           .node = reader->node,
                                           .first_vertex = first_vertex,
                                           .first_index = first_index,
                                           .element_count = vertex_count},
                       is_flat);
    }
    if (is_flat) {
        shade_flat(meshes, first_vertex, first_index);
    }
    if (!gltf->has_failed) {
        turn_mirrored_triangles(reader, first_index);
        mark_inner_triangles(reader, primitive);
    }
}

static void add_mesh_of(mesh_reader *reader, uint32_t index) {
    rp_gltf *gltf = reader->gltf;
    const rp_gltf_node *node = &gltf->nodes[index];
    const rp_value *mesh = gltf->tables[RP_GLTF_MESHES].items[node->mesh];
    reader->node = index;
    rp_gltf_skin own = {reader->meshes.joints.count, 0};
    RP_EACH_VALUE (primitive, rp_gltf_need(gltf, mesh, "primitives", RP_VALUE_LIST)) {
        const rp_value *attributes = rp_gltf_need(gltf, primitive, "attributes", RP_VALUE_OBJECT);
        bool is_skinned = node->skin != RP_GLTF_NONE &&
                          rp_gltf_find(gltf, attributes, "JOINTS_0", RP_VALUE_NUMBER) != NULL;
        if (!is_skinned && own.count == 0) {
            add_joint(reader, gltf->tables[RP_GLTF_NODES].items[index],
                      (rp_gltf_joint){index, RP_IDENTITY});
            own.count = 1;
        }
        add_primitive(reader, primitive, is_skinned ? reader->skins[node->skin] : own, is_skinned);
    }
}

rp_gltf_meshes rp_gltf_read_meshes(rp_gltf *gltf) {
    const rp_gltf_list *skins = &gltf->tables[RP_GLTF_SKINS];
    mesh_reader reader = {.gltf = gltf,
                          .skins = RP_ARENA_NEW(&gltf->scratch, rp_gltf_skin, skins->count)};
    for (uint32_t index = 0; index < skins->count; index++) {
        reader.skins[index] = read_skin(&reader, skins->items[index]);
    }
    uint32_t node_count = gltf->tables[RP_GLTF_NODES].count;
    for (uint32_t index = 0; index < node_count && !gltf->has_failed; index++) {
        if (gltf->nodes[index].mesh != RP_GLTF_NONE) {
            rp_gltf_node *node = &gltf->nodes[index];
            node->first_triangle = reader.meshes.indices.count / 3;
            add_mesh_of(&reader, index);
            node->triangle_count = reader.meshes.indices.count / 3 - node->first_triangle;
        }
    }
    return reader.meshes;
}

void rp_gltf_release_meshes(rp_gltf_meshes *meshes) {
    rp_free(meshes->primitives.items);
    rp_free(meshes->joints.items);
    rp_free(meshes->vertices.items);
    rp_free(meshes->indices.items);
    rp_free(meshes->inner_triangles.items);
}

#include "assets/area_parts.h"

#include <string.h>

enum { MOST_CORNERS = 16, VERTEX_NUMBERS = sizeof(rp_area_vertex) / sizeof(float) };

void rp_area_make_triangle(rp_area_vertex *corners, const rp_vec3 *positions) {
    rp_vec3 normal = rp_vec3_cross(rp_vec3_subtract(positions[1], positions[0]),
                                   rp_vec3_subtract(positions[2], positions[0]));
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = (rp_area_vertex){.position = positions[corner],
                                           .normal = rp_vec3_normalize(normal),
                                           .colour = {1, 1, 1}};
    }
}

static rp_area_vertex between(const rp_area_vertex *from, const rp_area_vertex *to,
                              float fraction) {
    float numbers[2][VERTEX_NUMBERS];
    memcpy(numbers[0], from, sizeof *from);
    memcpy(numbers[1], to, sizeof *to);
    for (size_t index = 0; index < VERTEX_NUMBERS; index++) {
        numbers[0][index] += (numbers[1][index] - numbers[0][index]) * fraction;
    }
    rp_area_vertex made;
    memcpy(&made, numbers[0], sizeof made);
    return made;
}

// Keeps what lies on the side of a plane that `inwards` points to. Gives the number of corners
// left.
static uint32_t cut(rp_area_vertex *corners, uint32_t count, rp_vec3 point, rp_vec3 inwards) {
    rp_area_vertex kept[MOST_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < count && kept_count + 2 <= MOST_CORNERS; index++) {
        const rp_area_vertex *next = &corners[(index + 1) % count];
        float depth = rp_vec3_dot(rp_vec3_subtract(corners[index].position, point), inwards);
        float next_depth = rp_vec3_dot(rp_vec3_subtract(next->position, point), inwards);
        if (depth >= 0) {
            kept[kept_count++] = corners[index];
        }
        if ((depth > 0 && next_depth < 0) || (depth < 0 && next_depth > 0)) {
            kept[kept_count++] = between(&corners[index], next, depth / (depth - next_depth));
        }
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

static uint32_t cut_to_box(rp_box box, const rp_area_vertex *triangle, rp_area_vertex *corners) {
    static const rp_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    uint32_t count = 3;
    memcpy(corners, triangle, count * sizeof *corners);
    for (int axis = 0; axis < 3; axis++) {
        count = cut(corners, count, box.lowest, axes[axis]);
        count = cut(corners, count, box.highest, rp_vec3_scale(axes[axis], -1));
    }
    return count;
}

void rp_area_add_clipped(const rp_area *area, rp_area_triangles *triangles,
                         const rp_area_vertex corners[3]) {
    rp_area_vertex inside[MOST_CORNERS];
    uint32_t count = cut_to_box(area->request->box, corners, inside);
    for (uint32_t index = 2; index < count; index++) {
        *RP_LIST_PUSH(*triangles) = inside[0];
        *RP_LIST_PUSH(*triangles) = inside[index - 1];
        *RP_LIST_PUSH(*triangles) = inside[index];
    }
}

bool rp_area_touches(const rp_area *area, const rp_area_triangles *triangles) {
    rp_area_vertex inside[MOST_CORNERS];
    for (uint32_t first = 0; first < triangles->count; first += 3) {
        if (cut_to_box(area->request->box, triangles->items + first, inside) >= 3) {
            return true;
        }
    }
    return false;
}

static uint32_t add_attribute(rp_area *area, const rp_area_triangles *triangles, size_t offset,
                              uint32_t width) {
    float *numbers = rp_allocate(triangles->count, width * sizeof(float));
    for (size_t index = 0; index < triangles->count; index++) {
        memcpy(numbers + index * width, (const char *)&triangles->items[index] + offset,
               width * sizeof(float));
    }
    uint32_t accessor = rp_glb_add_floats(&area->glb, numbers, triangles->count, width);
    rp_free(numbers);
    return accessor;
}

void rp_area_write(rp_area *area, rp_area_node *node, rp_area_triangles *triangles,
                   uint32_t material) {
    if (node->mesh == NULL) {
        uint32_t number = 0;
        node->mesh = rp_glb_append(area->glb.root, "meshes", &number);
        cJSON_AddNumberToObject(rp_glb_add_node(&area->glb, NULL, node->name, NULL), "mesh",
                                number);
    }
    for (rp_area_vertex *vertex = triangles->items; vertex < triangles->items + triangles->count;
         vertex++) {
        vertex->normal = rp_vec3_length(vertex->normal) > 1e-12F ? rp_vec3_normalize(vertex->normal)
                                                                 : (rp_vec3){0, 1, 0};
    }
    cJSON *primitive = rp_glb_append(node->mesh, "primitives", NULL);
    cJSON_AddNumberToObject(primitive, "material", material);
    cJSON *attributes = cJSON_AddObjectToObject(primitive, "attributes");
    cJSON_AddNumberToObject(attributes, "POSITION",
                            add_attribute(area, triangles, offsetof(rp_area_vertex, position), 3));
    cJSON_AddNumberToObject(attributes, "NORMAL",
                            add_attribute(area, triangles, offsetof(rp_area_vertex, normal), 3));
    cJSON_AddNumberToObject(attributes, "COLOR_0",
                            add_attribute(area, triangles, offsetof(rp_area_vertex, colour), 3));
    cJSON_AddNumberToObject(attributes, "TEXCOORD_0",
                            add_attribute(area, triangles, offsetof(rp_area_vertex, uv), 2));
    triangles->count = 0;
}

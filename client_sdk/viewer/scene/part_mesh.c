#include "scene/part_mesh.h"

#include <float.h>
#include <stdlib.h>

// A part with more is a model's own surface, which needs no outline to be made out.
enum { MOST_OUTLINED_TRIANGLES = 128 };

static const float far_metres = 100;
static const float least_smooth_cosine = 0.85F;
static const float shade_range = 0.16F;

bool rp_material_is_clear(const rp_client *client, uint32_t material) {
    rp_material_info info;
    return rp_client_material(client, material, &info) == RP_OK && info.is_transparent;
}

static bool has_corner(const rp_ruin_triangle *triangle, rp_vector place, rp_vector normal) {
    for (size_t index = 0; index < 3; index++) {
        if (glms_vec3_eqv_eps(rp_from_sdk(triangle->corners[index]), rp_from_sdk(place)) &&
            glms_vec3_dot(rp_from_sdk(triangle->normals[index]), rp_from_sdk(normal)) >
                least_smooth_cosine) {
            return true;
        }
    }
    return false;
}

// Whether the surface bends sharply at the edge that faces a corner.
static bool is_outlined(const rp_ruin_triangle *triangles, size_t count,
                        const rp_ruin_triangle *own, size_t corner) {
    size_t from = (corner + 1) % 3;
    size_t to = (corner + 2) % 3;
    if (count > MOST_OUTLINED_TRIANGLES) {
        return false;
    }
    for (const rp_ruin_triangle *other = triangles; other < triangles + count; other++) {
        if (other != own && has_corner(other, own->corners[from], own->normals[from]) &&
            has_corner(other, own->corners[to], own->normals[to])) {
            return false;
        }
    }
    return true;
}

static float height_of_corner(const rp_ruin_triangle *triangle, size_t corner) {
    vec3s from = rp_from_sdk(triangle->corners[(corner + 1) % 3]);
    vec3s edge = glms_vec3_sub(rp_from_sdk(triangle->corners[(corner + 2) % 3]), from);
    vec3s offset = glms_vec3_sub(rp_from_sdk(triangle->corners[corner]), from);
    return glms_vec3_norm(glms_vec3_cross(glms_vec3_normalize(edge), offset));
}

// Neighbours of one colour are told apart by their shades.
static float shade_of(uint32_t part) {
    uint32_t mixed = (part + 1) * 2654435761U;
    mixed = (mixed ^ mixed >> 15) * 2246822519U;
    return 1 + shade_range * ((float)(mixed >> 24) / 255 - 0.5F);
}

static bool make_room(rp_corner_list *list, size_t more) {
    if (list->corners == NULL || list->count + more > list->capacity) {
        size_t capacity = 2 * list->capacity + more + 1;
        rp_part_corner *corners = realloc(list->corners, capacity * sizeof *corners);
        if (corners == NULL) {
            return false;
        }
        list->corners = corners;
        list->capacity = capacity;
    }
    return true;
}

static void set_corners(rp_part_corner *corners, const rp_ruin_triangle *triangles, size_t count,
                        const rp_ruin_triangle *own, float shade, uint32_t mesh) {
    vec3s base;
    for (size_t index = 0; index < 3; index++) {
        base.raw[index] = is_outlined(triangles, count, own, index) ? 0 : far_metres;
    }
    for (size_t index = 0; index < 3; index++) {
        rp_colour colour = rp_rgb(own->colours[index]);
        corners[index] =
            (rp_part_corner){rp_from_sdk(own->corners[index]),
                             rp_from_sdk(own->normals[index]),
                             glms_vec3_scale(rp_xyz(colour.red, colour.green, colour.blue), shade),
                             base,
                             (float)mesh,
                             own->is_inner ? 1 : 0};
        corners[index].to_outline.raw[index] += height_of_corner(own, index);
    }
}

bool rp_part_mesh_add(rp_part_mesh *mesh, uint32_t part, const rp_ruin_triangle *triangles,
                      size_t count, bool is_clear) {
    rp_corner_list *list = &mesh->layers[is_clear ? RP_LAYER_CLEAR : RP_LAYER_OPAQUE];
    bool has_room = make_room(list, 3 * count);
    for (size_t index = 0; has_room && index < count; index++) {
        set_corners(&list->corners[list->count], triangles, count, &triangles[index],
                    shade_of(part), mesh->number);
        list->count += 3;
    }
    return has_room;
}

static bool add_part(rp_part_mesh *mesh, rp_client *client, uint32_t site, uint32_t part) {
    size_t count = rp_client_part_triangles(client, site, part, NULL, 0);
    rp_ruin_triangle *triangles = calloc(count + 1, sizeof *triangles);
    if (triangles == NULL) {
        return false;
    }
    rp_client_part_triangles(client, site, part, triangles, count);
    bool has_room = rp_part_mesh_add(mesh, part, triangles, count,
                                     rp_material_is_clear(client, triangles[0].material));
    free(triangles);
    return has_room;
}

void rp_part_mesh_measure(rp_part_mesh *mesh) {
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_broadcast(-FLT_MAX);
    for (const rp_corner_list *list = mesh->layers; list < mesh->layers + RP_LAYERS; list++) {
        for (size_t index = 0; index < list->count; index++) {
            low = glms_vec3_minv(low, list->corners[index].position);
            high = glms_vec3_maxv(high, list->corners[index].position);
        }
    }
    mesh->middle = glms_vec3_center(low, high);
    mesh->radius = low.x <= high.x ? glms_vec3_distance(low, high) / 2 : 0;
}

bool rp_part_mesh_build(rp_part_mesh *mesh, rp_client *client, uint32_t site, const uint32_t *parts,
                        size_t part_count) {
    rp_part_mesh_release(mesh);
    for (size_t index = 0; index < part_count; index++) {
        if (!add_part(mesh, client, site, parts[index])) {
            return false;
        }
    }
    rp_part_mesh_measure(mesh);
    return true;
}

void rp_part_mesh_place(rp_part_mesh *mesh, const rp_ruin_pose *pose) {
    mesh->rotation = rp_rotation(pose->rotation);
    mesh->placement =
        glms_quat_rotate(glms_translate_make(rp_from_sdk(pose->position)), mesh->rotation);
}

void rp_part_mesh_release(rp_part_mesh *mesh) {
    for (size_t layer = 0; layer < RP_LAYERS; layer++) {
        free(mesh->layers[layer].corners);
        mesh->layers[layer] = (rp_corner_list){0};
    }
    mesh->revision++;
}

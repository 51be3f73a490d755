#include "structures/mesh.h"

#include <stdlib.h>

enum { SIDES = 6, MOST_BLOCKS = 8, RING_LENGTHS = 24 };

void mesh_add_quad(mesh *self, const rp_vec3 corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t index = 0; index < RP_COUNT_OF(order); index++) {
        *RP_LIST_PUSH(*self) = corners[order[index]];
    }
}

static void add_side(mesh *self, rp_vec3 lowest, rp_vec3 highest, int side) {
    // The bits of each number choose the highest x, y and z.
    static const int picks[SIDES][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    rp_vec3 corners[4];
    for (int corner = 0; corner < 4; corner++) {
        int pick = picks[side][corner];
        corners[corner] =
            (rp_vec3){pick & 1 ? highest.x : lowest.x, pick & 2 ? highest.y : lowest.y,
                      pick & 4 ? highest.z : lowest.z};
    }
    mesh_add_quad(self, corners);
}

mesh mesh_of_box(rp_vec3 lowest, rp_vec3 highest) {
    mesh made = {0};
    for (int side = 0; side < SIDES; side++) {
        add_side(&made, lowest, highest, side);
    }
    return made;
}

// With an empty border.
typedef bool block_grid[MOST_BLOCKS + 2][MOST_BLOCKS + 2][MOST_BLOCKS + 2];

static void add_block(mesh *self, block_grid is_filled, int x, int y, int z) {
    bool is_covered[SIDES] = {is_filled[x - 1][y][z], is_filled[x + 1][y][z],
                              is_filled[x][y - 1][z], is_filled[x][y + 1][z],
                              is_filled[x][y][z - 1], is_filled[x][y][z + 1]};
    rp_vec3 highest = {(float)x, (float)y, (float)z};
    for (int side = 0; side < SIDES && is_filled[x][y][z]; side++) {
        if (!is_covered[side]) {
            add_side(self, rp_vec3_subtract(highest, (rp_vec3){1, 1, 1}), highest, side);
        }
    }
}

mesh mesh_of_blocks(const char *plan) {
    block_grid is_filled = {0};
    for (int x = 1, y = 1, z = 1; *plan != '\0'; plan++) {
        is_filled[x][y][z] = *plan == '#';
        x = *plan == ' ' || *plan == '/' ? 1 : x + 1;
        z = *plan == '/' ? 1 : z + (*plan == ' ');
        y += *plan == '/';
    }
    mesh made = {0};
    for (int x = 1; x <= MOST_BLOCKS; x++) {
        for (int y = 1; y <= MOST_BLOCKS; y++) {
            for (int z = 1; z <= MOST_BLOCKS; z++) {
                add_block(&made, is_filled, x, y, z);
            }
        }
    }
    return made;
}

static rp_vec3 ring_point(float radius, float half_thickness, int length, int corner) {
    static const float sines[] = {0, 1, 0, -1};
    float angle = 2 * RP_PI * (float)(length % RING_LENGTHS) / RING_LENGTHS;
    float reach = radius + half_thickness * sines[(corner + 1) % 4];
    return (rp_vec3){reach * sinf(angle), half_thickness * sines[corner % 4], reach * cosf(angle)};
}

mesh mesh_of_ring(float radius, float half_thickness) {
    mesh made = {0};
    for (int length = 0; length < RING_LENGTHS; length++) {
        for (int corner = 0; corner < 4; corner++) {
            mesh_add_quad(&made,
                          (rp_vec3[]){ring_point(radius, half_thickness, length, corner),
                                      ring_point(radius, half_thickness, length + 1, corner),
                                      ring_point(radius, half_thickness, length + 1, corner + 1),
                                      ring_point(radius, half_thickness, length, corner + 1)});
        }
    }
    return made;
}

void mesh_turn(mesh *self, uint32_t triangle) {
    rp_vec3 *corners = self->items + 3 * (size_t)triangle;
    rp_vec3 first = corners[0];
    corners[0] = corners[1];
    corners[1] = first;
}

uint32_t mesh_add_to(mesh shape, draft *model) {
    uint32_t accessor = draft_data(model, shape.items, sizeof(rp_vec3) * shape.count, 5126, 3, "");
    free(shape.items);
    return accessor;
}

void mesh_write(mesh shape, yard *place) {
    mesh_add_to(shape, place->model);
    yard_write_model(place, "thing.glb",
                     "`materials`: [{`pbrMetallicRoughness`: {`baseColorFactor`: [1, 0, 0, 1]}}],"
                     "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0}, `material`: 0}]}],"
                     "`nodes`: [{`mesh`: 0}], `scenes`: [{`nodes`: [0]}]");
}

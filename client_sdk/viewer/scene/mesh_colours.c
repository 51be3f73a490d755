// A mesh's far colours: each vertex takes the mean of its texture over the triangles around it.
#include "scene/mesh_making.h"

#include <stdlib.h>

// Samples along each side of a triangle.
enum { STEPS = 4 };

typedef struct {
    float channels[4];
    float weight;
} colour_sum;

static size_t texel_along(float place, rp_wrap wrap, int side) {
    float turn = wrap == RP_WRAP_MIRROR ? fabsf(remainderf(place, 2)) : place - floorf(place);
    float share = wrap == RP_WRAP_CLAMP ? place : turn;
    return (size_t)fminf(fmaxf(share * (float)side, 0), (float)side - 1);
}

static void add_sample(const rp_mesh_making *making, const uint32_t *corners, vec3s shares,
                       colour_sum *sums) {
    const rp_mesh *mesh = making->mesh;
    const rp_map *map = &mesh->materials[mesh->vertices[corners[0]].material].maps[RP_MAP_COLOUR];
    rp_bitmap bitmap = rp_bitmaps_get(&making->meshes->library.bitmaps, map->bitmap);
    vec2s place = glms_vec2_zero();
    for (size_t corner = 0; corner < 3; corner++) {
        const float *uv = mesh->vertices[corners[corner]].uvs;
        place = glms_vec2_muladds((vec2s){{uv[0], uv[1]}}, shares.raw[corner], place);
    }
    size_t column = texel_along(place.x, map->wraps[0], bitmap.width);
    size_t row = texel_along(place.y, map->wraps[1], bitmap.height);
    const unsigned char *texel = bitmap.pixels + 4 * (row * (size_t)bitmap.width + column);
    for (size_t corner = 0; corner < 3; corner++) {
        colour_sum *sum = &sums[corners[corner]];
        for (size_t channel = 0; channel < 4; channel++) {
            sum->channels[channel] += shares.raw[corner] * (float)texel[channel] / 255;
        }
        sum->weight += shares.raw[corner];
    }
}

static void add_triangle(const rp_mesh_making *making, const uint32_t *corners, colour_sum *sums) {
    for (int first = 0; first < STEPS; first++) {
        for (int second = 0; first + second < STEPS; second++) {
            float along = ((float)first + 1.0F / 3) / STEPS;
            float across = ((float)second + 1.0F / 3) / STEPS;
            add_sample(making, corners, rp_xyz(along, across, 1 - along - across), sums);
        }
    }
}

const char *rp_mesh_bake_colours(rp_mesh_making *making) {
    rp_mesh *mesh = making->mesh;
    colour_sum *sums = calloc(mesh->vertex_count, sizeof *sums);
    if (sums == NULL) {
        return RP_NO_MESH_MEMORY;
    }
    for (size_t index = 0; index < mesh->index_count; index += 3) {
        add_triangle(making, mesh->indices + index, sums);
    }
    for (size_t index = 0; index < mesh->vertex_count; index++) {
        rp_mesh_vertex *vertex = &mesh->vertices[index];
        for (size_t channel = 0; channel < 4; channel++) {
            bool is_shadow = channel == 3 && mesh->materials[vertex->material].has_vertex_shadow;
            float share =
                is_shadow ? 1 : sums[index].channels[channel] / fmaxf(sums[index].weight, 1e-6F);
            vertex->far_colour[channel] = (uint8_t)roundf((float)vertex->colour[channel] * share);
        }
    }
    free(sums);
    return NULL;
}

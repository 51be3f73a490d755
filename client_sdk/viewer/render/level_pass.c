#include "render/level_pass.h"

#include "scene/say.h"

#include <float.h>
#include <stdlib.h>

enum { FLOOR_REACH_METRES = 8000, FLOOR_CELLS = 64, FLOOR_COLOUR = 0xa9b39a };

typedef struct {
    vec3s position;
    vec3s normal;
    vec3s colour;
} corner;

void rp_level_pass_create(rp_level_pass *pass) {
    pass->corners = rp_stream_create(0, (const GLint[]){3, 3, 3, 0}, 0);
}

void rp_level_pass_release(rp_level_pass *pass) {
    free(pass->triangles);
}

// In cells, because a triangle kilometres long is interpolated too coarsely.
static rp_triangle floor_triangle(size_t index) {
    const float step = 2.0F * FLOOR_REACH_METRES / FLOOR_CELLS;
    size_t row = index / 2 / FLOOR_CELLS;
    float x = step * (float)(index / 2 % FLOOR_CELLS) - FLOOR_REACH_METRES;
    float z = step * (float)row - FLOOR_REACH_METRES;
    if (index % 2 == 0) {
        return (rp_triangle){.corners = {{x, 0, z}, {x, 0, z + step}, {x + step, 0, z + step}},
                             .colour = FLOOR_COLOUR};
    }
    return (rp_triangle){.corners = {{x, 0, z}, {x + step, 0, z + step}, {x + step, 0, z}},
                         .colour = FLOOR_COLOUR};
}

static void set_corners(corner *corners, rp_triangle triangle) {
    vec3s first = rp_from_sdk(triangle.corners[0]);
    vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(rp_from_sdk(triangle.corners[1]), first),
                        glms_vec3_sub(rp_from_sdk(triangle.corners[2]), first)));
    rp_colour colour = rp_rgb(triangle.colour);
    for (size_t index = 0; index < 3; index++) {
        corners[index] = (corner){rp_from_sdk(triangle.corners[index]), normal,
                                  rp_xyz(colour.red, colour.green, colour.blue)};
    }
}

static void measure(rp_level_pass *pass, const corner *corners, size_t count) {
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_broadcast(-FLT_MAX);
    for (size_t index = 0; index < count; index++) {
        low = glms_vec3_minv(low, corners[index].position);
        high = glms_vec3_maxv(high, corners[index].position);
    }
    pass->centre = glms_vec3_center(low, high);
    pass->radius = 1;
    for (size_t index = 0; index < count; index++) {
        pass->radius =
            fmaxf(pass->radius, glms_vec3_distance(pass->centre, corners[index].position));
    }
}

bool rp_level_pass_load(rp_level_pass *pass, const rp_triangle *triangles, size_t count) {
    size_t total = count > 0 ? count : 2 * FLOOR_CELLS * FLOOR_CELLS;
    corner *corners = calloc(3 * total, sizeof *corners);
    rp_triangle *copy = calloc(total, sizeof *copy);
    if (corners == NULL || copy == NULL) {
        free(corners);
        free(copy);
        return rp_say_failure("no memory for a level of %zu triangles", total);
    }
    for (size_t index = 0; index < total; index++) {
        copy[index] = count > 0 ? triangles[index] : floor_triangle(index);
        set_corners(&corners[3 * index], copy[index]);
    }
    free(pass->triangles);
    pass->triangles = copy;
    measure(pass, corners, 3 * total);
    glBindBuffer(GL_ARRAY_BUFFER, pass->corners.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(3 * total * sizeof *corners), corners,
                 GL_STATIC_DRAW);
    pass->corner_count = 3 * total;
    pass->revision++;
    free(corners);
    return true;
}

// Both sides are drawn, since both are solid.
void rp_level_pass_draw(const rp_level_pass *pass, const rp_drawing *drawing) {
    rp_drawing_use(drawing, "level.vert", "level.frag");
    glBindVertexArray(pass->corners.array);
    rp_draw_arrays(drawing->gpu, GL_TRIANGLES, pass->corner_count, 1);
}

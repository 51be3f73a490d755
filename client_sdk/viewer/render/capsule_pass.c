#include "render/capsule_pass.h"

enum { MOST_SIDES = 32, MOST_RINGS = MOST_SIDES / 2 + 2 };

// Finest first. A capsule takes the first whose size it has, as radius over distance.
static const struct {
    int sides;
    float least_size;
} details[RP_CAPSULE_DETAILS] = {{MOST_SIDES, 0.06F}, {16, 0.02F}, {8, 0.007F}, {4, 0}};

// A sphere whose equator is doubled, so that the shader can pull its halves apart.
static void upload_points(int sides, int rings) {
    vec4s points[MOST_SIDES * MOST_RINGS];
    for (int ring = 0; ring < rings; ring++) {
        int half = ring >= rings / 2;
        float pitch = GLM_PIf * ((float)(ring - half) / (float)(rings - 2) - 0.5F);
        for (int side = 0; side < sides; side++) {
            vec3s point = rp_heading(2 * GLM_PIf * (float)side / (float)sides, pitch);
            points[ring * sides + side] = glms_vec4(point, (float)half);
        }
    }
    rp_buffer_create(GL_ARRAY_BUFFER, points, (size_t)(rings * sides) * sizeof points[0]);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
}

static size_t upload_indices(int sides, int rings) {
    GLushort indices[6 * MOST_SIDES * MOST_RINGS];
    size_t count = 0;
    for (int here = 0; here < (rings - 1) * sides; here++) {
        int next = here - here % sides + (here + 1) % sides;
        const int quad[] = {here, next, next + sides, here, next + sides, here + sides};
        for (size_t index = 0; index < 6; index++) {
            indices[count++] = (GLushort)quad[index];
        }
    }
    rp_buffer_create(GL_ELEMENT_ARRAY_BUFFER, indices, count * sizeof indices[0]);
    return count;
}

static rp_capsule_batch create_batch(int sides) {
    rp_capsule_batch batch = {.instances = rp_stream_create(1, (const GLint[]){4, 4, 4, 0}, 1)};
    int rings = sides / 2 + 2;
    upload_points(sides, rings);
    batch.index_count = upload_indices(sides, rings);
    return batch;
}

void rp_capsule_pass_create(rp_capsule_pass *pass) {
    for (size_t detail = 0; detail < RP_CAPSULE_DETAILS; detail++) {
        pass->batches[detail] = create_batch(details[detail].sides);
    }
}

// RP_CAPSULE_DETAILS if it is out of sight.
static size_t detail_of(const rp_drawn_capsule *capsule, vec3s eye, const vec4s *planes) {
    vec3s centre = glms_vec3_center(capsule->start, capsule->end);
    float reach = glms_vec3_distance(centre, capsule->end) + capsule->radius;
    if (!rp_is_within(planes, centre, reach)) {
        return RP_CAPSULE_DETAILS;
    }
    float metres = glms_vec3_distance(centre, eye);
    size_t detail = 0;
    while (detail + 1 < RP_CAPSULE_DETAILS &&
           capsule->radius < details[detail].least_size * metres) {
        detail++;
    }
    return detail;
}

void rp_capsule_pass_draw(rp_capsule_pass *pass, const rp_drawing *drawing) {
    const rp_picture *picture = drawing->frame->picture;
    rp_drawing_use(drawing, "capsule.vert", "figure.frag");
    glEnable(GL_CULL_FACE);
    for (size_t detail = 0; detail < RP_CAPSULE_DETAILS; detail++) {
        const rp_capsule_batch *batch = &pass->batches[detail];
        size_t count = 0;
        for (size_t index = 0; index < picture->capsule_count; index++) {
            const rp_drawn_capsule *capsule = &picture->capsules[index];
            if (detail_of(capsule, drawing->frame->lens.eye, drawing->planes) == detail) {
                pass->chosen[count++] = *capsule;
            }
        }
        rp_stream_fill(batch->instances, pass->chosen, count * sizeof pass->chosen[0]);
        rp_draw_triangles(drawing->gpu, GL_UNSIGNED_SHORT, 0, batch->index_count, count);
    }
    glDisable(GL_CULL_FACE);
}

#include "render/passes.h"

enum { MOST_SIDES = 32, MOST_RINGS = MOST_SIDES / 2 + 2 };

// Finest first. A capsule takes the first whose size it has, as radius over distance.
static const struct {
    int sides;
    int fine_sides;
    float least_size;
} details[RP_CAPSULE_DETAILS] = {
    {20, MOST_SIDES, 0.04F}, {12, 20, 0.018F}, {8, 12, 0.007F}, {4, 8, 0}};

static const float least_caster = 0.007F;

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
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, rings * sides * (GLsizeiptr)sizeof points[0], points,
                 GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
}

static GLsizei upload_indices(int sides, int rings) {
    GLushort indices[6 * MOST_SIDES * MOST_RINGS];
    GLsizei count = 0;
    for (int here = 0; here < (rings - 1) * sides; here++) {
        int next = here - here % sides + (here + 1) % sides;
        const int quad[] = {here, next, next + sides, here, next + sides, here + sides};
        for (size_t index = 0; index < 6; index++) {
            indices[count++] = (GLushort)quad[index];
        }
    }
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * (GLsizeiptr)sizeof indices[0], indices,
                 GL_STATIC_DRAW);
    return count;
}

static rp_capsule_batch create_batch(int sides) {
    rp_capsule_batch batch = {.instances = rp_stream_create(1, (const GLint[]){4, 4, 4, 0}, 1)};
    int rings = sides / 2 + 2;
    upload_points(sides, rings);
    batch.index_count = upload_indices(sides, rings);
    return batch;
}

bool rp_capsule_pass_create(rp_capsule_pass *pass, bool is_fine) {
    pass->programs[RP_DRAW_DEPTH] = rp_program_create("capsule.vert", "shadow.frag", false);
    pass->programs[RP_DRAW_LIT] = rp_program_create("capsule.vert", "figure.frag", is_fine);
    for (size_t detail = 0; detail < RP_CAPSULE_DETAILS; detail++) {
        pass->batches[detail] =
            create_batch(is_fine ? details[detail].fine_sides : details[detail].sides);
    }
    pass->casters = create_batch(is_fine ? 12 : 8);
    return pass->programs[RP_DRAW_DEPTH] != 0 && pass->programs[RP_DRAW_LIT] != 0;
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

static void fill(rp_capsule_batch *batch, const rp_drawn_capsule *capsules, size_t count) {
    rp_stream_fill(batch->instances, capsules, count * sizeof *capsules);
    batch->instance_count = (GLsizei)count;
}

void rp_capsule_pass_load(rp_capsule_pass *pass, const rp_picture *picture,
                          const rp_camera *camera) {
    for (size_t detail = 0; detail < RP_CAPSULE_DETAILS; detail++) {
        size_t count = 0;
        for (size_t index = 0; index < picture->capsule_count; index++) {
            if (detail_of(&picture->capsules[index], camera->eye, camera->planes) == detail) {
                pass->chosen[count++] = picture->capsules[index];
            }
        }
        fill(&pass->batches[detail], pass->chosen, count);
    }
    size_t count = 0;
    for (size_t index = 0; index < picture->capsule_count; index++) {
        const rp_drawn_capsule *capsule = &picture->capsules[index];
        if (capsule->radius > least_caster * glms_vec3_distance(capsule->start, camera->eye)) {
            pass->chosen[count++] = *capsule;
        }
    }
    fill(&pass->casters, pass->chosen, count);
}

static void draw_batch(const rp_capsule_batch *batch) {
    glBindVertexArray(batch->instances.array);
    glDrawElementsInstanced(GL_TRIANGLES, batch->index_count, GL_UNSIGNED_SHORT, NULL,
                            batch->instance_count);
}

void rp_capsule_pass_draw(const rp_capsule_pass *pass, rp_draw_mode mode, const mat4s *projection) {
    GLuint program = pass->programs[mode];
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       projection->raw[0]);
    glEnable(GL_CULL_FACE);
    if (mode == RP_DRAW_DEPTH) {
        draw_batch(&pass->casters);
    } else {
        for (size_t detail = 0; detail < RP_CAPSULE_DETAILS; detail++) {
            draw_batch(&pass->batches[detail]);
        }
    }
    glDisable(GL_CULL_FACE);
}

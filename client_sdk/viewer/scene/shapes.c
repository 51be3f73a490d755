#include "scene/shapes.h"

enum { BALL_COLUMNS = 32, BALL_ROWS = 16 };

typedef struct {
    rp_plain_model plain;
    vec3s half_size;
    rp_art_vertex vertices[(BALL_COLUMNS + 1) * (BALL_ROWS + 1)];
    uint32_t indices[6 * BALL_COLUMNS * BALL_ROWS];
} shape;

void rp_plain_model_finish(rp_plain_model *plain, const char *material) {
    const rp_matrix4 identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    rp_art_model *model = &plain->model;
    plain->part = (rp_art_part){
        .node = "", .vertex_count = model->vertex_count, .index_count = model->index_count};
    plain->material = (rp_art_material){.name = material,
                                        .colour = {1, 1, 1, 1},
                                        .roughness = 0.8F,
                                        .normal_scale = 1,
                                        .occlusion_strength = 1,
                                        .alpha_cutoff = 0.5F};
    plain->bone = (rp_art_bone){.name = "", .parent = -1, .rest = identity};
    plain->joint = (rp_art_joint){.inverse_bind = identity};
    model->parts = &plain->part;
    model->materials = &plain->material;
    model->bones = &plain->bone;
    model->joints = &plain->joint;
    model->part_count = 1;
    model->material_count = 1;
    model->bone_count = 1;
    model->joint_count = 1;
}

static void add_vertex(shape *made, vec3s place, vec3s normal, float across, float down) {
    made->vertices[made->plain.model.vertex_count++] =
        (rp_art_vertex){.position = rp_to_sdk(glms_vec3_mul(place, made->half_size)),
                        .normal = rp_to_sdk(normal),
                        .colour = {1, 1, 1, 1},
                        .uvs = {{across, down}},
                        .weights = {1}};
}

// Joins the vertices that come next, row by row from the top left.
static void add_grid(shape *made, uint32_t columns, uint32_t rows) {
    rp_art_model *model = &made->plain.model;
    for (uint32_t cell = 0; cell < columns * rows; cell++) {
        uint32_t top = model->vertex_count + cell + cell / columns;
        uint32_t bottom = top + columns + 1;
        const uint32_t corners[] = {top, bottom, bottom + 1, top, bottom + 1, top + 1};
        memcpy(made->indices + model->index_count, corners, sizeof corners);
        model->index_count += 6;
    }
}

static void add_face(shape *made, vec3s normal, vec3s up, float distance) {
    vec3s right = glms_vec3_cross(up, normal);
    add_grid(made, 1, 1);
    for (int corner = 0; corner < 4; corner++) {
        float across = (float)(corner & 1);
        float down = (float)(corner >> 1);
        vec3s place = rp_moved(glms_vec3_scale(normal, distance), right, 2 * across - 1);
        add_vertex(made, rp_moved(place, up, 1 - 2 * down), normal, across, down);
    }
}

static void add_box(shape *made) {
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        add_face(made, rp_xyz(sign, 0, 0), rp_xyz(0, 1, 0), 1);
        add_face(made, rp_xyz(0, sign, 0), rp_xyz(0, 0, -sign), 1);
        add_face(made, rp_xyz(0, 0, sign), rp_xyz(0, 1, 0), 1);
    }
}

static void add_ball(shape *made) {
    add_grid(made, BALL_COLUMNS, BALL_ROWS);
    for (int row = 0; row <= BALL_ROWS; row++) {
        for (int column = 0; column <= BALL_COLUMNS; column++) {
            float down = (float)row / BALL_ROWS;
            float turn = (float)(column % BALL_COLUMNS) / BALL_COLUMNS;
            vec3s place = rp_heading(2 * GLM_PIf * (turn - 0.5F), GLM_PIf * (0.5F - down));
            add_vertex(made, place, glms_vec3_normalize(glms_vec3_div(place, made->half_size)),
                       (float)column / BALL_COLUMNS, down);
        }
    }
}

size_t rp_meshes_add_shape(rp_meshes *meshes, rp_mesh_recipe recipe, rp_prop_shape kind, vec3s size,
                           const char *material) {
    shape made = {.half_size = glms_vec3_maxv(glms_vec3_scale(size, 0.5F), glms_vec3_fill(1e-4F))};
    made.plain.model =
        (rp_art_model){.path = "art", .vertices = made.vertices, .indices = made.indices};
    if (kind == RP_PROP_BOX) {
        add_box(&made);
    } else if (kind == RP_PROP_BALL) {
        add_ball(&made);
    } else {
        add_face(&made, rp_xyz(0, 0, 1), rp_xyz(0, 1, 0), 0);
    }
    rp_plain_model_finish(&made.plain, material);
    made.plain.material.is_double_sided = kind == RP_PROP_QUAD;
    recipe.model = &made.plain.model;
    return rp_meshes_add(meshes, &recipe);
}

// A stage's props, placed as the viewer places them, and the models that a level is made of.
#include "anim/gltf.h"
#include "assets/area_parts.h"

#include <math.h>

enum { BALL_RINGS = 12, BALL_SECTORS = 24 };

static rp_vec3 from_sdk(rp_vector vector) {
    return (rp_vec3){vector.x, vector.y, vector.z};
}

static rp_matrix matrix_from_sdk(const rp_matrix4 *matrix) {
    return rp_gltf_matrix((const float *)matrix);
}

static bool lists(const rp_value *list, const char *name) {
    RP_EACH_VALUE (entry, list) {
        if (rp_value_says(entry, name)) {
            return true;
        }
    }
    return false;
}

static void place_vertex(const rp_art_vertex *given, const rp_matrix *joints,
                         const rp_art_texture *texture, rp_area_vertex *made) {
    *made = (rp_area_vertex){.colour = {given->colour[0], given->colour[1], given->colour[2]}};
    float volume = 0;
    for (int slot = 0; slot < 4; slot++) {
        const rp_matrix *joint = &joints[given->joints[slot]];
        rp_matrix for_normals = {.x = rp_vec3_cross(joint->y, joint->z),
                                 .y = rp_vec3_cross(joint->z, joint->x),
                                 .z = rp_vec3_cross(joint->x, joint->y)};
        made->position =
            rp_vec3_along(made->position, rp_matrix_point(joint, from_sdk(given->position)),
                          given->weights[slot]);
        made->normal =
            rp_vec3_along(made->normal, rp_matrix_direction(&for_normals, from_sdk(given->normal)),
                          given->weights[slot]);
        volume += rp_vec3_dot(joint->x, for_normals.x) * given->weights[slot];
    }
    made->normal = rp_vec3_scale(made->normal, 1 / fmaxf(rp_vec3_length(made->normal), 1e-30F) *
                                                   (volume < 0 ? -1.0F : 1.0F));
    const float *uv = given->uvs[texture->uv_set];
    for (int row = 0; row < 2; row++) {
        const float *factors = texture->transform[row];
        made->uv[row] =
            texture->image != NULL ? factors[0] * uv[0] + factors[1] * uv[1] + factors[2] : uv[row];
    }
}

static rp_matrix *place_joints(rp_area *area, const rp_art_model *model, rp_matrix placement,
                               const rp_value *settings) {
    rp_matrix4 *posed = RP_ARENA_NEW(area->content.arena, rp_matrix4, model->joint_count);
    rp_matrix *joints = RP_ARENA_NEW(area->content.arena, rp_matrix, model->joint_count);
    const char *clip =
        rp_expect_text(area->content.report, rp_value_member(settings, "clip"), NULL);
    rp_art_skinning(model, rp_art_find_clip(model, clip), 0, posed, model->joint_count);
    for (uint32_t index = 0; index < model->joint_count; index++) {
        rp_matrix joint = matrix_from_sdk(&posed[index]);
        joints[index] = rp_matrix_multiply(&placement, &joint);
    }
    return joints;
}

static void gather_part(rp_area *area, const rp_art_model *model, const rp_art_part *part,
                        const rp_matrix *joints, const rp_value *settings,
                        rp_area_triangles *triangles) {
    const rp_value *nodes = rp_value_member(settings, "nodes");
    if ((nodes != NULL && !lists(nodes, part->node)) ||
        lists(rp_value_member(settings, "without"), part->node)) {
        return;
    }
    for (uint32_t first = part->first_index; first < part->first_index + part->index_count;
         first += 3) {
        rp_area_vertex corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            place_vertex(&model->vertices[model->indices[first + corner]], joints,
                         &model->materials[part->material].colour_texture, &corners[corner]);
        }
        if (settings == NULL) {
            rp_area_add_clipped(area, triangles, corners);
        }
        for (int corner = 0; corner < 3 && settings != NULL; corner++) {
            *RP_LIST_PUSH(*triangles) = corners[corner];
        }
    }
}

void rp_area_add_model(rp_area *area, const rp_value *path, rp_matrix placement,
                       const rp_value *settings) {
    const char *name = rp_expect_text(area->content.report, path, NULL);
    const rp_art_model *model = name != NULL ? rp_art_open_model(area->art, name, NULL) : NULL;
    if (model == NULL) {
        return;
    }
    const rp_matrix *joints = place_joints(area, model, placement, settings);
    rp_area_triangles triangles = {0};
    for (uint32_t index = 0; index < model->part_count; index++) {
        gather_part(area, model, &model->parts[index], joints, settings, &triangles);
    }
    uint32_t count = rp_area_touches(area, &triangles) ? model->part_count : 0;
    const char *shown = rp_expect_text(area->content.report,
                                       rp_value_first(rp_value_member(settings, "nodes")), name);
    rp_area_node node = {.name = rp_arena_format(area->content.arena, "%s %s",
                                                 settings != NULL ? "prop" : "level", shown)};
    triangles.count = 0;
    for (const rp_art_part *part = model->parts; part < model->parts + count; part++) {
        const rp_art_material *material = &model->materials[part->material];
        gather_part(area, model, part, joints, settings, &triangles);
        if (triangles.count > 0) {
            rp_area_write(area, &node, &triangles,
                          rp_area_material(area, material,
                                           rp_value_member(rp_value_member(settings, "materials"),
                                                           material->name)));
        }
    }
    rp_free(triangles.items);
}

// Anticlockwise from its upper left corner.
static void add_quad(rp_area_triangles *triangles, const rp_area_vertex *corners) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t index = 0; index < RP_COUNT_OF(order); index++) {
        *RP_LIST_PUSH(*triangles) = corners[order[index]];
    }
}

static const float quad_uvs[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

static void add_face(rp_area_triangles *triangles, rp_vec3 normal, float distance) {
    rp_vec3 up = normal.y != 0 ? (rp_vec3){0, 0, -normal.y} : (rp_vec3){0, 1, 0};
    rp_area_vertex corners[4];
    for (int corner = 0; corner < 4; corner++) {
        const float *uv = quad_uvs[corner];
        rp_vec3 position =
            rp_vec3_along(rp_vec3_scale(normal, distance), rp_vec3_cross(up, normal), uv[0] - 0.5F);
        corners[corner] = (rp_area_vertex){
            rp_vec3_along(position, up, 0.5F - uv[1]), normal, {1, 1, 1}, {uv[0], uv[1]}};
    }
    add_quad(triangles, corners);
}

static void add_ball(rp_area_triangles *triangles) {
    for (int patch = 0; patch < BALL_RINGS * BALL_SECTORS; patch++) {
        int ring = patch / BALL_SECTORS;
        rp_area_vertex corners[4];
        for (int corner = 0; corner < 4; corner++) {
            float around = ((float)(patch % BALL_SECTORS) + quad_uvs[corner][0]) / BALL_SECTORS;
            float down = ((float)ring + quad_uvs[corner][1]) / BALL_RINGS;
            float radius = sinf(down * RP_PI);
            rp_vec3 normal = {radius * sinf(around * 2 * RP_PI), cosf(down * RP_PI),
                              radius * cosf(around * 2 * RP_PI)};
            corners[corner] =
                (rp_area_vertex){rp_vec3_scale(normal, 0.5F), normal, {1, 1, 1}, {around, down}};
        }
        add_quad(triangles, corners);
    }
}

static void add_shape(rp_area *area, const rp_value *prop, rp_matrix placement) {
    enum { BOX, BALL, QUAD };
    static const rp_vec3 sides[] = {{0, 0, 1},  {0, 0, -1}, {1, 0, 0},
                                    {-1, 0, 0}, {0, 1, 0},  {0, -1, 0}};
    const char *const *names = RP_WORDS("box", "ball", "quad");
    rp_report *report = area->content.report;
    uint32_t kind = rp_expect_choice(report, rp_value_member(prop, "shape"), names, BOX);
    rp_vec3 size = rp_expect_vector(report, rp_value_member(prop, "size"), (rp_vec3){1, 1, 1});
    rp_area_triangles triangles = {0};
    if (kind == BALL) {
        add_ball(&triangles);
    } else if (kind == QUAD) {
        add_face(&triangles, sides[0], 0);
    }
    for (size_t side = 0; side < RP_COUNT_OF(sides) && kind == BOX; side++) {
        add_face(&triangles, sides[side], 0.5F);
    }
    for (rp_area_vertex *vertex = triangles.items; vertex < triangles.items + triangles.count;
         vertex++) {
        rp_vec3 at = vertex->position;
        rp_vec3 normal = vertex->normal;
        vertex->position =
            rp_matrix_point(&placement, (rp_vec3){at.x * size.x, at.y * size.y, at.z * size.z});
        vertex->normal = rp_matrix_direction(&placement, (rp_vec3){normal.x * size.y * size.z,
                                                                   normal.y * size.x * size.z,
                                                                   normal.z * size.x * size.y});
    }
    if (rp_area_touches(area, &triangles)) {
        const rp_value *given = rp_value_member(prop, "material");
        rp_art_material material =
            rp_area_plain_material(rp_value_is(given, RP_VALUE_TEXT) ? given->text : "");
        material.is_double_sided = kind == QUAD;
        rp_area_node node = {.name = rp_arena_format(area->content.arena, "prop %s", names[kind])};
        rp_area_write(area, &node, &triangles, rp_area_material(area, &material, given));
    }
    rp_free(triangles.items);
}

static rp_quat read_turn(rp_report *report, const rp_value *prop, const char *key, rp_vec3 axis) {
    return rp_quat_about(axis, rp_expect_number(report, rp_value_member(prop, key), -360, 360, 0) *
                                   RP_PI / 180);
}

void rp_area_add_props(rp_area *area, const rp_value *props) {
    rp_report *report = area->content.report;
    RP_EACH_VALUE (prop, rp_expect_list(report, props)) {
        float scale = rp_expect_number(report, rp_value_member(prop, "scale"), 1e-4F, 1e4F, 1);
        rp_quat tilt = rp_quat_multiply(read_turn(report, prop, "pitch", (rp_vec3){-1, 0, 0}),
                                        read_turn(report, prop, "roll", (rp_vec3){0, 0, 1}));
        rp_transform place = {
            rp_expect_vector(report, rp_value_member(prop, "at"), (rp_vec3){0}),
            rp_quat_multiply(read_turn(report, prop, "yaw", (rp_vec3){0, 1, 0}), tilt),
            {scale, scale, scale}};
        if (rp_value_member(prop, "shape") != NULL) {
            add_shape(area, prop, rp_matrix_of(&place));
        } else if (rp_expect_kind(report, prop, RP_VALUE_OBJECT)) {
            rp_area_add_model(area, rp_expect_member(report, prop, "model"), rp_matrix_of(&place),
                              prop);
        }
    }
}

#include "scene/baking.h"

#include <stdio.h>
#include <string.h>

// A stick is a prism of three sides, and the placeholder a fat one.
enum { PRISM_VERTICES = 6, PRISM_INDICES = 21 };

typedef struct {
    rp_baked *baked;
    const rp_troupe *troupe;
    const rp_art_model *model;
    int32_t hands[2];
    size_t stick_count;
    rp_matrix4 *matrices; // enough for its joints or its bones
    float *morph_weights;
} oven;

// One frame's rows.
typedef struct {
    vec3s *positions;
    vec3s *normals;
} frame_rows;

static mat4s matrix_of(const rp_matrix4 *matrix) {
    mat4s copy;
    memcpy(copy.raw, matrix->values, sizeof copy.raw);
    return copy;
}

static frame_rows rows_of(const rp_baked *baked, size_t clip, size_t frame) {
    size_t width = baked->shape.vertex_count;
    vec3s *positions = baked->texels + (clip * RP_BAKED_CLIP_ROWS + frame) * width;
    return (frame_rows){positions, positions + (RP_BAKED_FRAMES + 1) * width};
}

static bool make_room(rp_baked *baked, size_t vertices, size_t indices, size_t clips) {
    baked->shape =
        (rp_baked_shape){.vertex_count = vertices, .index_count = indices, .clip_count = clips};
    baked->paints = calloc(vertices, sizeof *baked->paints);
    baked->indices = calloc(indices, sizeof *baked->indices);
    baked->texels = calloc(vertices * clips * RP_BAKED_CLIP_ROWS, sizeof *baked->texels);
    return baked->paints != NULL && baked->indices != NULL && baked->texels != NULL;
}

static void add_prism(rp_baked *baked, size_t first_vertex, size_t first_index, vec4s paint) {
    static const uint8_t corners[PRISM_INDICES] = {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5,
                                                   4, 2, 0, 3, 2, 3, 5, 3, 4, 5};
    for (size_t index = 0; index < PRISM_INDICES; index++) {
        baked->indices[first_index + index] = (uint16_t)(first_vertex + corners[index]);
    }
    for (size_t index = 0; index < PRISM_VERTICES; index++) {
        baked->paints[first_vertex + index] = paint;
    }
}

// It runs along the y axis of `base`, whose scale is ignored.
static void place_prism(frame_rows rows, size_t first_vertex, mat4s base, float length,
                        float radius) {
    vec3s along = glms_vec3_normalize(glms_vec3(base.col[1]));
    for (size_t index = 0; index < PRISM_VERTICES; index++) {
        vec3s spoke = rp_heading((float)index * 2 * GLM_PIf / 3, 0);
        vec3s outward = glms_vec3_normalize(glms_mat4_mulv3(base, spoke, 0));
        vec3s middle = rp_moved(glms_vec3(base.col[3]), along, index < 3 ? 0 : length);
        rows.positions[first_vertex + index] = rp_moved(middle, outward, radius);
        rows.normals[first_vertex + index] = outward;
    }
}

static bool bake_placeholder(rp_baked *baked, size_t clips) {
    if (!make_room(baked, PRISM_VERTICES, PRISM_INDICES, clips)) {
        return false;
    }
    add_prism(baked, 0, 0, (vec4s){{1, 0, 1, RP_PART_PLAIN}});
    for (size_t clip = 0; clip < clips; clip++) {
        baked->shape.clip_seconds[clip] = 1;
        for (size_t frame = 0; frame <= RP_BAKED_FRAMES; frame++) {
            place_prism(rows_of(baked, clip, frame), 0, glms_mat4_identity(), 1.2F, 0.25F);
        }
    }
    return true;
}

static void complain_of_absence(rp_art *art, const rp_art_model *model, const char *noun,
                                const char *name, const rp_datum *place) {
    if (name != NULL) {
        char cause[400];
        snprintf(cause, sizeof cause, "%.200s has no %s \"%.100s\"", model->path, noun, name);
        rp_art_complain(art, place, cause);
    }
}

static const rp_art_model *open_model(rp_art *art, const rp_datum *name) {
    const char *path = rp_art_text(art, name, NULL);
    const rp_art_model *model = path != NULL ? rp_art_open_model(art, path, name) : NULL;
    if (model == NULL || (model->index_count > 0 && model->vertex_count <= RP_BAKED_VERTICES &&
                          model->index_count <= 3 * RP_BAKED_TRIANGLES)) {
        return model;
    }
    char cause[400];
    snprintf(cause, sizeof cause,
             "%.200s has %u vertices and %u triangles; to be baked it needs 1 to %d and 1 to %d",
             path, model->vertex_count, model->index_count / 3, RP_BAKED_VERTICES,
             RP_BAKED_TRIANGLES);
    rp_art_complain(art, name, cause);
    return NULL;
}

static int32_t find_bone(const rp_art_model *model, const char *name) {
    for (uint32_t index = 0; name != NULL && index < model->bone_count; index++) {
        if (strcmp(model->bones[index].name, name) == 0) {
            return (int32_t)index;
        }
    }
    return -1;
}

static void find_hands(oven *work, rp_art *art) {
    size_t found = 0;
    for (size_t index = 0; index < work->troupe->hand_count; index++) {
        const rp_datum *name = work->troupe->hands[index];
        const char *text = rp_art_text(art, name, NULL);
        int32_t bone = find_bone(work->model, text);
        if (bone < 0) {
            complain_of_absence(art, work->model, "joint", text, name);
        } else {
            work->hands[found++] = bone;
        }
    }
    work->hands[1] = work->hands[found == 2];
    work->stick_count = found > 0 ? RP_TROUPE_STICKS : 0;
}

// Or the count of dyes, if it has none.
static size_t dye_of(const oven *work, const char *material) {
    size_t dye = 0;
    while (dye < work->troupe->dye_count &&
           strcmp(rp_datum_key(work->troupe->dyes[dye]), material) != 0) {
        dye++;
    }
    return dye;
}

static void check_dyes(const oven *work, rp_art *art) {
    bool is_used[RP_TROUPE_DYES + 1] = {false};
    for (size_t index = 0; index < work->model->material_count; index++) {
        is_used[dye_of(work, work->model->materials[index].name)] = true;
    }
    for (size_t dye = 0; dye < work->troupe->dye_count; dye++) {
        const rp_datum *colours = work->troupe->dyes[dye];
        if (!is_used[dye]) {
            complain_of_absence(art, work->model, "material", rp_datum_key(colours), colours);
        }
    }
}

static void paint_part(const oven *work, const rp_art_part *part) {
    const rp_art_material *material = &work->model->materials[part->material];
    size_t dye = dye_of(work, material->name);
    float kind = dye < work->troupe->dye_count ? (float)(RP_PART_FIRST_DYED + dye) : RP_PART_PLAIN;
    for (size_t index = part->first_vertex; index < part->first_vertex + part->vertex_count;
         index++) {
        const float *own = work->model->vertices[index].colour;
        work->baked->paints[index] =
            (vec4s){{own[0] * material->colour[0], own[1] * material->colour[1],
                     own[2] * material->colour[2], kind}};
    }
}

static void build_mesh(const oven *work) {
    const rp_art_model *model = work->model;
    for (size_t index = 0; index < model->part_count; index++) {
        paint_part(work, &model->parts[index]);
    }
    for (size_t index = 0; index < model->index_count; index++) {
        work->baked->indices[index] = (uint16_t)model->indices[index];
    }
    for (size_t stick = 0; stick < work->stick_count; stick++) {
        add_prism(work->baked, model->vertex_count + stick * PRISM_VERTICES,
                  model->index_count + stick * PRISM_INDICES,
                  (vec4s){{1, 1, 1, (float)(RP_PART_FIRST_STICK + stick)}});
    }
}

static void bake_vertex(const oven *work, const rp_art_part *part, size_t within, frame_rows rows) {
    size_t index = part->first_vertex + within;
    const rp_art_vertex *vertex = &work->model->vertices[index];
    vec3s position = rp_from_sdk(vertex->position);
    vec3s normal = rp_from_sdk(vertex->normal);
    for (size_t morph = 0; morph < part->morph_count; morph++) {
        const rp_art_offset *offset = &part->offsets[morph * part->vertex_count + within];
        float weight = work->morph_weights[part->first_morph + morph];
        position = rp_moved(position, rp_from_sdk(offset->position), weight);
        normal = rp_moved(normal, rp_from_sdk(offset->normal), weight);
    }
    for (size_t slot = 0; slot < 4; slot++) {
        float weight = vertex->weights[slot];
        if (weight > 0) {
            mat4s joint = matrix_of(&work->matrices[vertex->joints[slot]]);
            rows.positions[index] =
                rp_moved(rows.positions[index], glms_mat4_mulv3(joint, position, 1), weight);
            rows.normals[index] =
                rp_moved(rows.normals[index], glms_mat4_mulv3(joint, normal, 0), weight);
        }
    }
    rows.normals[index] = glms_vec3_normalize(rows.normals[index]);
}

// The third stick shares the first hand, and fans out from it.
static void bake_sticks(const oven *work, frame_rows rows) {
    float length = work->troupe->stick_length;
    for (size_t stick = 0; stick < work->stick_count; stick++) {
        mat4s hand = matrix_of(&work->matrices[work->hands[stick % 2]]);
        bool is_alone = stick == 0 || (stick == 1 && work->hands[0] != work->hands[1]);
        float fan = stick == 1 ? -0.5F : 0.5F;
        place_prism(rows, work->model->vertex_count + stick * PRISM_VERTICES,
                    glms_rotate_z(hand, is_alone ? 0 : fan), length, 0.085F * length);
    }
}

static void bake_frame(const oven *work, int32_t clip, float seconds, frame_rows rows) {
    const rp_art_model *model = work->model;
    rp_art_skinning(model, clip, seconds, work->matrices, model->joint_count);
    rp_art_morph_weights(model, clip, seconds, work->morph_weights, model->morph_count);
    for (const rp_art_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (size_t within = 0; within < part->vertex_count; within++) {
            bake_vertex(work, part, within, rows);
        }
    }
    rp_art_pose(model, clip, seconds, work->matrices, model->bone_count);
    bake_sticks(work, rows);
}

static void bake_clip(const oven *work, rp_art *art, size_t index) {
    const rp_datum *name = work->troupe->clips[index];
    const char *text = rp_art_text(art, name, NULL);
    int32_t clip = text != NULL ? rp_art_find_clip(work->model, text) : RP_AT_REST;
    if (clip == RP_AT_REST) {
        complain_of_absence(art, work->model, "clip", text, name);
    }
    float seconds = clip == RP_AT_REST ? 1 : fmaxf(work->model->clips[clip].seconds, 0.01F);
    work->baked->shape.clip_seconds[index] = seconds;
    for (size_t frame = 0; frame <= RP_BAKED_FRAMES; frame++) {
        bake_frame(work, clip, seconds * (float)frame / RP_BAKED_FRAMES,
                   rows_of(work->baked, index, frame));
    }
}

static bool bake_model(rp_baked *baked, rp_art *art, const rp_troupe *troupe,
                       const rp_art_model *model) {
    oven work = {.baked = baked,
                 .troupe = troupe,
                 .model = model,
                 .matrices = calloc(model->joint_count + model->bone_count + 1, sizeof(rp_matrix4)),
                 .morph_weights = calloc(model->morph_count + 1, sizeof(float))};
    find_hands(&work, art);
    bool has_room =
        work.matrices != NULL && work.morph_weights != NULL &&
        make_room(baked, model->vertex_count + work.stick_count * PRISM_VERTICES,
                  model->index_count + work.stick_count * PRISM_INDICES, troupe->clip_count);
    if (has_room) {
        check_dyes(&work, art);
        build_mesh(&work);
        for (size_t index = 0; index < troupe->clip_count; index++) {
            bake_clip(&work, art, index);
        }
    }
    free(work.matrices);
    free(work.morph_weights);
    return has_room;
}

static void measure(rp_baked *baked) {
    rp_baked_shape *shape = &baked->shape;
    shape->reach = 0.01F;
    shape->top = 0.01F;
    for (size_t clip = 0; clip < shape->clip_count; clip++) {
        frame_rows rows = rows_of(baked, clip, 0);
        for (const vec3s *point = rows.positions; point < rows.normals; point++) {
            shape->reach = fmaxf(shape->reach, hypotf(point->x, point->z));
            shape->bottom = fminf(shape->bottom, point->y);
            shape->top = fmaxf(shape->top, point->y);
        }
    }
}

bool rp_bake(rp_baked *baked, rp_art *art, const rp_troupe *troupe) {
    const rp_art_model *model = open_model(art, troupe->model);
    *baked = (rp_baked){0};
    bool is_baked = model != NULL ? bake_model(baked, art, troupe, model)
                                  : bake_placeholder(baked, troupe->clip_count);
    if (is_baked) {
        measure(baked);
    }
    return is_baked;
}

void rp_baked_release(rp_baked *baked) {
    free(baked->paints);
    free(baked->indices);
    free(baked->texels);
    *baked = (rp_baked){0};
}

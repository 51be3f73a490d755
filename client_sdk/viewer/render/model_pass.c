#include "render/model_pass.h"

#include <stdlib.h>

// How much of its materials a batch is drawn with.
typedef enum { FAR_COLOURS, NO_MAPS, COLOUR_MAP, ALL_MAPS, VARIANTS } variant;

// By the variant, and then by whether there is blood.
static const char *const variant_defines[VARIANTS][2] = {
    [FAR_COLOURS] = {"", ""},
    [NO_MAPS] = {"", "#define HAS_BLOOD\n"},
    [COLOUR_MAP] = {"#define COLOUR_MAP\n", "#define COLOUR_MAP\n#define HAS_BLOOD\n"},
    [ALL_MAPS] = {"#define COLOUR_MAP\n#define ALL_MAPS\n",
                  "#define COLOUR_MAP\n#define ALL_MAPS\n#define HAS_BLOOD\n"}};

static const char *const map_names[RP_MAPS] = {
    "colour_map",        "normal_map", "metal_roughness_map", "glow_map",
    "shadow_colour_map", "flow_map",   "fixed_shadow_map"};

// By how many pixels a level of detail may be wrong.
static const float tolerances[RP_QUALITIES] = {2, 0.6F, 0.3F};
static const float shadow_tolerance_factor = 2;

// One model in one drawing.
typedef struct {
    rp_model_group *group;
    const rp_drawn_model *model;
    const rp_mesh *mesh;
    size_t level;
    float depth;
} sighting;

enum { MOST_SIGHTINGS = RP_PICTURE_CHARACTERS + RP_STAGE_PROPS };

static void load_group(rp_model_group *group, const rp_meshes *meshes, const rp_drawn_model *models,
                       size_t count, const rp_drawn_joint *joints, size_t joint_count) {
    group->meshes = meshes;
    group->models = models;
    group->joints = joints;
    group->count = count;
    if (count > 0) {
        rp_mesh_buffers_update(&group->buffers, meshes);
        rp_table_fill(&group->joint_rows, joints, joint_count * sizeof *joints);
    }
}

static bool is_meant(const rp_cutscene_parameter *parameter, const rp_drawn_model *model,
                     const rp_mesh_material *material) {
    return (parameter->role == RP_NO_ROLE ||
            (model->plays_role && model->role == parameter->role)) &&
           (parameter->material[0] == '\0' || strcmp(parameter->material, material->name) == 0);
}

// A parameter for one role, or for one material, comes after those for all.
static int rank_of(const rp_cutscene_parameter *parameter) {
    return 2 * (parameter->role != RP_NO_ROLE) + (parameter->material[0] != '\0');
}

static void change_materials(rp_model_finish *finish, const rp_drawn_model *model,
                             const rp_mesh *mesh, const rp_picture *picture) {
    enum { RANKS = 4 };
    rp_mesh_material materials[RP_MESH_MATERIALS];
    memcpy(materials, mesh->materials, mesh->material_count * sizeof *materials);
    for (size_t step = 0; step < RANKS * picture->parameter_count; step++) {
        const rp_cutscene_parameter *parameter =
            &picture->parameters[step % picture->parameter_count];
        bool is_due = rank_of(parameter) == (int)(step / picture->parameter_count);
        for (size_t index = 0; is_due && index < mesh->material_count; index++) {
            finish->is_changed |= is_meant(parameter, model, &materials[index]) &&
                                  rp_material_set(&materials[index], parameter);
        }
    }
    if (finish->is_changed) {
        rp_material_table_fill(&finish->changed, materials, mesh->material_count);
        finish->has_blood = rp_materials_have_blood(materials, mesh->material_count);
    }
}

static void finish_models(rp_model_group *group, const rp_picture *picture) {
    for (size_t index = 0; index < group->count; index++) {
        const rp_drawn_model *model = &group->models[index];
        const rp_mesh *mesh = group->meshes->items[model->mesh];
        rp_model_finish *finish = &group->finishes[index];
        finish->is_changed = false;
        finish->has_blood = mesh->has_blood;
        if (picture->parameter_count > 0) {
            change_materials(finish, model, mesh, picture);
        }
        if (mesh->stream_count > 0) {
            rp_mesh_buffer_copy_offsets(&group->buffers.items[model->mesh], mesh);
        }
    }
}

void rp_model_pass_load(rp_model_pass *pass, const rp_frame *frame) {
    const rp_picture *picture = frame->picture;
    rp_props *props = &pass->props;
    if (pass->stage_revision != frame->stage->revision) {
        pass->stage_revision = frame->stage->revision;
        rp_props_read(props, frame->stage->art, frame->stage->props);
    }
    rp_props_advance(props, frame->seconds);
    load_group(&pass->groups[RP_CHARACTER_GROUP], picture->meshes, picture->characters,
               picture->character_count, picture->joints, picture->joint_count);
    load_group(&pass->groups[RP_PROP_GROUP], &props->meshes, props->models, props->count,
               props->joints, props->joint_count);
    finish_models(&pass->groups[RP_CHARACTER_GROUP], picture);
    finish_models(&pass->groups[RP_PROP_GROUP], picture);
}

void rp_model_pass_release(rp_model_pass *pass) {
    rp_props_release(&pass->props);
    pass->stage_revision = 0;
}

// A role keeps its morphs at any distance. Its shadow may be coarser, unless its shape is baked:
// the levels are made from the shape at rest.
static bool is_drawn_whole(const sighting *seen, const rp_drawing *drawing) {
    return seen->model->plays_role &&
           (drawing->mode != RP_DRAW_DEPTH || seen->mesh->stream_count > 0);
}

// It also holds for a projection without perspective, where the depth is always 1.
static void choose_level(sighting *seen, const rp_drawing *drawing, float image_height) {
    mat4s rows = glms_mat4_transpose(drawing->projection);
    const rp_drawn_model *model = seen->model;
    seen->depth = glms_vec4_dot(rows.col[3], glms_vec4(model->centre, 1));
    float nearest = seen->depth - 0.5F * model->reach * glms_vec3_norm(glms_vec3(rows.col[3]));
    float pixels = glms_vec3_max(model->half_size) * glms_vec3_norm(glms_vec3(rows.col[1])) *
                   image_height / fmaxf(nearest, 1e-3F);
    float tolerance = tolerances[drawing->gpu->quality] *
                      (drawing->mode == RP_DRAW_DEPTH ? shadow_tolerance_factor : 1);
    while (seen->level + 1 < RP_MESH_LEVELS && !is_drawn_whole(seen, drawing) &&
           rp_mesh_errors[seen->level + 1] * pixels <= tolerance) {
        seen->level++;
    }
}

static int compare_depths(const void *first, const void *second) {
    const sighting *one = first;
    const sighting *other = second;
    if (one->depth != other->depth) {
        return one->depth < other->depth ? -1 : 1;
    }
    return (one->model > other->model) - (one->model < other->model);
}

// The nearest first. Gives how many there are.
static size_t look(rp_model_pass *pass, const rp_drawing *drawing, sighting *sightings) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    size_t count = 0;
    for (rp_model_group *group = pass->groups; group < pass->groups + RP_MODEL_GROUPS; group++) {
        for (size_t index = 0; index < group->count; index++) {
            const rp_drawn_model *model = &group->models[index];
            if ((drawing->share & (model->is_still ? RP_DRAW_STILL : RP_DRAW_MOVING)) &&
                isfinite(model->reach) &&
                rp_is_within(drawing->planes, model->centre, model->reach)) {
                sightings[count] = (sighting){
                    .group = group, .model = model, .mesh = group->meshes->items[model->mesh]};
                choose_level(&sightings[count++], drawing, (float)viewport[3]);
            }
        }
    }
    qsort(sightings, count, sizeof *sightings, compare_depths);
    return count;
}

static const rp_map *maps_of(const sighting *seen, const rp_batch *batch) {
    return seen->mesh->materials[batch->materials.first].maps;
}

static variant variant_of(const sighting *seen, const rp_batch *batch) {
    if (seen->mesh->is_look && seen->level >= RP_FIRST_FAR_LEVEL &&
        batch->kind != RP_BATCH_TRANSLUCENT) {
        return FAR_COLOURS;
    }
    const rp_map *maps = maps_of(seen, batch);
    for (size_t kind = RP_MAP_COLOUR + 1; kind < RP_MAPS; kind++) {
        if (maps[kind].bitmap != RP_NO_BITMAP) {
            return ALL_MAPS;
        }
    }
    return maps[RP_MAP_COLOUR].bitmap != RP_NO_BITMAP ? COLOUR_MAP : NO_MAPS;
}

static const rp_model_finish *finish_of(const sighting *seen) {
    return &seen->group->finishes[seen->model - seen->group->models];
}

static void set_model(const sighting *seen, const rp_drawing *drawing) {
    rp_gpu *gpu = drawing->gpu;
    const rp_drawn_model *model = seen->model;
    const rp_mesh_buffer *buffer = &seen->group->buffers.items[model->mesh];
    const rp_model_finish *finish = finish_of(seen);
    rp_set_matrix(gpu, "projection", &drawing->projection);
    rp_set_int(gpu, "first_joint", (int)model->first_joint);
    rp_set_vec4(gpu, "team_and_glow", glms_vec4(rp_linear(model->colour), model->glow));
    rp_set_float(gpu, "fade", model->fade);
    glUniform4fv(rp_uniform(gpu, "morph_weights"), RP_MESH_MORPHS / 4, model->morph_weights);
    rp_set_texture(gpu, "joint_rows", GL_TEXTURE_BUFFER, seen->group->joint_rows.texture);
    rp_set_texture(gpu, "offset_rows", GL_TEXTURE_BUFFER, buffer->offsets.texture);
    rp_set_texture(gpu, "material_rows", GL_TEXTURE_BUFFER,
                   finish->is_changed ? finish->changed.texture : buffer->materials.texture);
    glBindVertexArray(buffer->array);
}

static void use(const sighting *seen, const rp_drawing *drawing, const rp_batch *batch,
                const char *fragment_file, variant chosen) {
    rp_use_variant(
        drawing->gpu, chosen == FAR_COLOURS ? "far_model.vert" : "model.vert", fragment_file,
        variant_defines[chosen][finish_of(seen)->has_blood && drawing->mode != RP_DRAW_DEPTH]);
    set_model(seen, drawing);
    size_t map_count = chosen == ALL_MAPS ? RP_MAPS : chosen == COLOUR_MAP;
    for (size_t kind = 0; kind < map_count; kind++) {
        rp_mesh_buffers_set_map(&seen->group->buffers, drawing->gpu, map_names[kind],
                                maps_of(seen, batch)[kind]);
    }
}

// Draws the batches from `first` that come before the kind `end`, or only `first` if it is not one
// of them. Gives the batch after them.
static const rp_batch *draw_run(const sighting *seen, const rp_drawing *drawing,
                                const rp_batch *first, rp_batch_kind end) {
    const rp_batch *last = first;
    bool is_double_sided = first->is_double_sided || drawing->mode == RP_DRAW_DEPTH;
    while (last + 1 < seen->mesh->batches + seen->mesh->batch_count && last[1].kind < end) {
        last++;
        is_double_sided |= last->is_double_sided;
    }
    rp_span from = first->levels[seen->level];
    rp_span to = last->levels[seen->level];
    uint32_t count = to.first + to.count - from.first;
    uint32_t culled_count = is_double_sided ? 0 : count;
    if (drawing->mode == RP_DRAW_SURFACES && variant_of(seen, first) == FAR_COLOURS) {
        culled_count = seen->mesh->closed_counts[seen->level];
    }
    glEnable(GL_CULL_FACE);
    rp_draw_triangles(drawing->gpu, GL_UNSIGNED_INT, from.first, culled_count, 1);
    glDisable(GL_CULL_FACE);
    rp_draw_triangles(drawing->gpu, GL_UNSIGNED_INT, from.first + culled_count,
                      count - culled_count, 1);
    return last + 1;
}

// Where maps make no difference, as from afar or in a shadow, batches are drawn together.
static const rp_batch *draw_from(const sighting *seen, const rp_drawing *drawing,
                                 const rp_batch *batch) {
    variant chosen = variant_of(seen, batch);
    bool is_depth = drawing->mode == RP_DRAW_DEPTH;
    if (chosen == FAR_COLOURS) {
        use(seen, drawing, batch, is_depth ? "shadow.frag" : "far_model.frag", chosen);
        return draw_run(seen, drawing, batch, RP_BATCH_TRANSLUCENT);
    }
    if (is_depth && batch->kind == RP_BATCH_SOLID) {
        use(seen, drawing, batch, "shadow.frag", NO_MAPS);
        return draw_run(seen, drawing, batch, RP_BATCH_CUT);
    }
    use(seen, drawing, batch, is_depth ? "model_shadow.frag" : "model.frag",
        is_depth ? COLOUR_MAP : chosen);
    return draw_run(seen, drawing, batch, RP_BATCH_SOLID);
}

void rp_model_pass_draw(rp_model_pass *pass, const rp_drawing *drawing) {
    sighting sightings[MOST_SIGHTINGS];
    size_t count = look(pass, drawing, sightings);
    for (const sighting *seen = sightings; seen < sightings + count; seen++) {
        const rp_batch *batch = seen->mesh->batches;
        const rp_batch *end = batch + seen->mesh->batch_count;
        if (drawing->mode == RP_DRAW_DEPTH && seen->mesh->is_look &&
            seen->level == RP_MESH_LEVELS - 1) {
            rp_span span = seen->mesh->silhouette;
            use(seen, drawing, batch, "shadow.frag", FAR_COLOURS);
            rp_draw_triangles(drawing->gpu, GL_UNSIGNED_INT, span.first, span.count, 1);
            continue;
        }
        while (batch < end && batch->kind != RP_BATCH_TRANSLUCENT) {
            batch = draw_from(seen, drawing, batch);
        }
    }
}

// The inside of a sleeve or a skirt is behind its outside.
static void blend_batch(const sighting *seen, const rp_drawing *drawing, const rp_batch *batch,
                        const rp_daylight_maps *daylight) {
    rp_span span = batch->levels[seen->level];
    use(seen, drawing, batch, "model_translucent.frag", variant_of(seen, batch));
    rp_daylight_set(daylight, drawing->gpu);
    if (batch->is_double_sided) {
        glCullFace(GL_FRONT);
        rp_draw_triangles(drawing->gpu, GL_UNSIGNED_INT, span.first, span.count, 1);
        glCullFace(GL_BACK);
    }
    rp_draw_triangles(drawing->gpu, GL_UNSIGNED_INT, span.first, span.count, 1);
}

void rp_model_pass_draw_translucent(rp_model_pass *pass, const rp_drawing *drawing,
                                    const rp_daylight_maps *daylight) {
    sighting sightings[MOST_SIGHTINGS];
    rp_begin_blending();
    glEnable(GL_CULL_FACE);
    for (size_t index = look(pass, drawing, sightings); index-- > 0;) {
        const rp_mesh *mesh = sightings[index].mesh;
        for (size_t batch = 0; batch < mesh->batch_count; batch++) {
            if (mesh->batches[batch].kind == RP_BATCH_TRANSLUCENT) {
                blend_batch(&sightings[index], drawing, &mesh->batches[batch], daylight);
            }
        }
    }
    glDisable(GL_CULL_FACE);
    rp_end_blending();
}

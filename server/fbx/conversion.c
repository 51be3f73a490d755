#include "fbx/conversion.h"

#include <assimp/cimport.h>
#include <math.h>
#include <string.h>

void rp_fbx_check_numbers(rp_fbx_conversion *conversion, const float *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (!(fabsf(numbers[index]) <= 1e9F)) {
            rp_fbx_refuse(&conversion->fbx.source,
                          "a value is beyond 1e9 or no number, as when a joint compensates a scale "
                          "of 0; mend it, and export again");
        }
    }
}

static void read_space(rp_fbx_conversion *self) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const rp_fbx_object *settings = &self->fbx.settings;
    float rows[3][3];
    for (int row = 0; row < 3; row++) {
        float sign = rp_fbx_number(settings, names[row][1], 0, 1) < 0 ? -1 : 1;
        for (int column = 0; column < 3; column++) {
            rows[row][column] = rp_fbx_number(settings, names[row][0], 0, row) == column ? sign : 0;
        }
    }
    struct aiMatrix3x3 matrix;
    memcpy(&matrix, rows, sizeof matrix);
    self->handedness = aiMatrix3Determinant(&matrix);
    self->metres = (float)(rp_fbx_number(settings, "UnitScaleFactor", 0, 1) / 100);
    if (self->handedness == 0 || !(self->metres > 0)) {
        rp_fbx_refuse_damage(&self->fbx.source, "its axes or its unit make no sense");
    }
    float sign = self->handedness;
    aiMultiplyMatrix3(&matrix, &(struct aiMatrix3x3){.a1 = sign, .b2 = sign, .c3 = sign});
    aiCreateQuaternionFromMatrix(&self->axes, &matrix);
}

// Refuses what moves or shapes something in a way that only the exporter can work out.
static void check_object(rp_fbx_conversion *self, const rp_fbx_object *object) {
    static const struct {
        const char *kind;
        const char *type;
        const char *cause;
    } refusals[] = {
        {"Constraint", NULL,
         "is a constraint; export with \"Bake Animation\", and without constraints and skeleton "
         "definitions"},
        {"Deformer", "VertexCacheDeformer",
         "is a geometry cache; export the mesh's shapes as blend shapes"},
        {"Geometry", "NurbsSurface", "is a NURBS surface; convert it to polygons"},
        {"Geometry", "TrimNurbsSurface", "is a NURBS surface; convert it to polygons"},
        {"Geometry", "Nurbs", "is a NURBS surface; convert it to polygons"},
        {"Geometry", "Patch", "is a patch; convert it to polygons"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(refusals); index++) {
        if (rp_fbx_is(object, refusals[index].kind, refusals[index].type)) {
            rp_fbx_refuse(&self->fbx.source, "\"%s\" %s", object->name, refusals[index].cause);
        }
    }
    RP_EACH_LINK (link, &object->inputs, "Model", NULL) {
        if (strcmp(link->property, "LookAtProperty") == 0) {
            rp_fbx_refuse(
                &self->fbx.source,
                "\"%s\" aims at a target; bake its motion onto a node without one, and export that",
                object->name);
        }
    }
}

bool rp_fbx_plan_samples(rp_fbx_clip *clip, const rp_fbx_node *node, rp_fbx_times *times) {
    for (uint32_t index = 0; index < times->count; index++) {
        clip->starts_early = clip->starts_early || times->items[index] < 0;
        if (times->items[index] < 0 && node->camera != NULL) {
            rp_fbx_refuse(&clip->conversion->fbx.source,
                          "the camera \"%s\" has a key before frame 0, which glTF cannot hold; "
                          "move the shot to later frames",
                          node->model->name);
        }
    }
    rp_fbx_fill_times(&clip->conversion->fbx, times);
    return times->count > 0;
}

static uint32_t input_for(rp_fbx_clip *clip, const rp_fbx_times *times) {
    if (times->count != clip->last_times.count ||
        memcmp(times->items, clip->last_times.items, times->count * sizeof *times->items) != 0) {
        float *seconds = RP_ARENA_NEW(&clip->conversion->fbx.source.arena, float, times->count);
        for (uint32_t index = 0; index < times->count; index++) {
            seconds[index] = (float)times->items[index];
        }
        clip->last_input = rp_glb_add_floats(&clip->conversion->glb, seconds, times->count, 1);
        clip->last_times = *times;
    }
    return clip->last_input;
}

cJSON *rp_fbx_add_channel(rp_fbx_clip *clip, const rp_fbx_times *times, const float *values,
                          uint32_t count, uint32_t width) {
    rp_glb *glb = &clip->conversion->glb;
    rp_fbx_check_numbers(clip->conversion, values, (size_t)times->count * count * width);
    if (clip->json == NULL) {
        clip->json = rp_glb_append(glb->root, "animations", NULL);
        cJSON_AddStringToObject(clip->json, "name", clip->take->name);
    }
    uint32_t index = 0;
    cJSON *sampler = rp_glb_append(clip->json, "samplers", &index);
    cJSON_AddNumberToObject(sampler, "input", input_for(clip, times));
    cJSON_AddNumberToObject(sampler, "output",
                            rp_glb_add_floats(glb, values, times->count * count, width));
    cJSON *channel = rp_glb_append(clip->json, "channels", NULL);
    cJSON_AddNumberToObject(channel, "sampler", index);
    return cJSON_AddObjectToObject(channel, "target");
}

void rp_fbx_aim_channel(cJSON *target, uint32_t node, const char *path) {
    cJSON_AddNumberToObject(target, "node", node);
    cJSON_AddStringToObject(target, "path", path);
}

static void write_clip(rp_fbx_conversion *self, const rp_fbx_object *take) {
    rp_fbx_clip clip = {.conversion = self, .take = take};
    for (const rp_fbx_node *node = self->nodes; node < self->nodes + self->node_count; node++) {
        rp_fbx_animate_node(&clip, node);
        rp_fbx_animate_morphs(&clip, node);
        if (node->camera != NULL) {
            rp_fbx_animate_lens(&clip, node);
        }
        rp_fbx_curve visibility =
            rp_fbx_curve_of(&self->fbx, take, node->model, "Visibility", 0, 1);
        if (rp_fbx_curve_varies(&visibility)) {
            rp_fbx_warn(&self->fbx.source,
                        "the visibility of \"%s\" is left out; use a visibility track",
                        node->model->name);
        }
    }
    if (clip.starts_early) {
        rp_fbx_warn(&self->fbx.source, "what \"%s\" has before frame 0 is left out", take->name);
    }
}

rp_file rp_fbx_convert(rp_fbx_conversion *conversion) {
    rp_fbx *fbx = &conversion->fbx;
    rp_fbx_open(fbx);
    read_space(conversion);
    for (rp_fbx_object *object = fbx->objects.items;
         object < fbx->objects.items + fbx->objects.count; object++) {
        check_object(conversion, object);
        if (rp_fbx_is(object, "AnimationStack", NULL)) {
            *RP_LIST_PUSH(conversion->takes) = (rp_fbx_link){object, ""};
        }
    }
    conversion->glb = rp_glb_open();
    rp_fbx_write_nodes(conversion);
    rp_fbx_write_meshes(conversion);
    for (uint32_t index = 0; index < conversion->takes.count; index++) {
        write_clip(conversion, conversion->takes.items[index].object);
    }
    return rp_glb_close(&conversion->glb, &fbx->source.arena);
}

// A camera's lens, in the form that `riposte cutscene build` reads.
#include "fbx/conversion.h"

#include <math.h>

enum { FOCAL_LENGTH, FOCUS_DISTANCE, APERTURE, FILM_WIDTH, FILM_HEIGHT, LENS_NUMBERS };

// "ApertureMode": which property sets the focal length.
enum { BY_BOTH_ANGLES, BY_WIDTH_ANGLE, BY_HEIGHT_ANGLE, BY_FOCAL_LENGTH };

static const double inch_mm = 25.4;
static const char *const extra_names[] = {"focal_length", "focus_distance", "aperture"};

typedef struct {
    rp_fbx_curve curves[LENS_NUMBERS];
    double mode;
} lens;

// FBX has no f-number, so it travels as a property that the animator adds.
static rp_fbx_curve read_aperture(rp_fbx *fbx, const rp_fbx_object *take, const rp_fbx_node *node) {
    static const char *const names[] = {"fStop", "FStop", "f_stop", "aperture"};
    for (size_t index = 0; index < 2 * RP_COUNT_OF(names); index++) {
        const rp_fbx_object *owner = index % 2 == 0 ? node->camera : node->model;
        if (rp_fbx_number(owner, names[index / 2], 0, 0) > 0) {
            return rp_fbx_curve_of(fbx, take, owner, names[index / 2], 0, 0);
        }
    }
    return (rp_fbx_curve){0};
}

static void demand(rp_fbx *fbx, const rp_fbx_object *take, const rp_fbx_node *node,
                   const char *property, double usual) {
    rp_fbx_curve curve = rp_fbx_curve_of(fbx, take, node->camera, property, 0, usual);
    if (rp_fbx_curve_varies(&curve) || fabs(rp_fbx_curve_at(&curve, 0) - usual) > 1e-6) {
        rp_fbx_refuse(&fbx->source,
                      "the camera \"%s\" is no plain perspective camera with a still film back; "
                      "keep its \"%s\" at %g",
                      node->model->name, property, usual);
    }
}

static lens read_lens(rp_fbx *fbx, const rp_fbx_object *take, const rp_fbx_node *node) {
    const rp_fbx_object *camera = node->camera;
    lens made = {.mode = rp_fbx_number(camera, "ApertureMode", 0, BY_HEIGHT_ANGLE)};
    const char *zoom = made.mode == BY_BOTH_ANGLES ? "FieldOfViewX" : "FieldOfView";
    made.curves[FOCAL_LENGTH] = rp_fbx_curve_of(
        fbx, take, camera, made.mode == BY_FOCAL_LENGTH ? "FocalLength" : zoom, 0, 35);
    made.curves[FOCUS_DISTANCE] = rp_fbx_curve_of(fbx, take, camera, "FocusDistance", 0, 0);
    made.curves[APERTURE] = read_aperture(fbx, take, node);
    made.curves[FILM_WIDTH].constant = rp_fbx_number(camera, "FilmWidth", 0, 0.816);
    made.curves[FILM_HEIGHT].constant = rp_fbx_number(camera, "FilmHeight", 0, 0.612);
    demand(fbx, take, node, "FilmWidth", made.curves[FILM_WIDTH].constant);
    demand(fbx, take, node, "FilmHeight", made.curves[FILM_HEIGHT].constant);
    demand(fbx, take, node, "CameraProjectionType", 0);
    demand(fbx, take, node, "FilmSqueezeRatio", 1);
    demand(fbx, take, node, "FilmOffsetX", 0);
    demand(fbx, take, node, "FilmOffsetY", 0);
    demand(fbx, take, node, "FilmRollValue", 0);
    return made;
}

// In millimetres, but the focus distance in metres.
static void lens_at(rp_fbx_conversion *self, const lens *given, double seconds, float *numbers) {
    double width = given->curves[FILM_WIDTH].constant * inch_mm;
    double height = given->curves[FILM_HEIGHT].constant * inch_mm;
    double zoom = rp_fbx_curve_at(&given->curves[FOCAL_LENGTH], seconds);
    if (given->mode != BY_FOCAL_LENGTH) {
        zoom = (given->mode == BY_HEIGHT_ANGLE ? height : width) / 2 / tan(zoom * AI_MATH_PI / 360);
    }
    if (!(width > 0 && height > 0 && zoom > 0)) {
        rp_fbx_refuse_damage(&self->fbx.source,
                             "a camera's film back or focal length is not above 0");
    }
    numbers[FOCAL_LENGTH] = (float)zoom;
    numbers[FOCUS_DISTANCE] =
        (float)rp_fbx_curve_at(&given->curves[FOCUS_DISTANCE], seconds) * self->metres;
    numbers[APERTURE] = (float)rp_fbx_curve_at(&given->curves[APERTURE], seconds);
    numbers[FILM_WIDTH] = (float)width;
    numbers[FILM_HEIGHT] = (float)height;
    rp_fbx_check_numbers(self, numbers, LENS_NUMBERS);
}

static float height_angle(const float *numbers) {
    return 2 * atanf(numbers[FILM_HEIGHT] / 2 / numbers[FOCAL_LENGTH]);
}

void rp_fbx_write_camera(rp_fbx_conversion *conversion, rp_fbx_node *node) {
    float numbers[LENS_NUMBERS];
    lens rest = read_lens(&conversion->fbx, NULL, node);
    lens_at(conversion, &rest, 0, numbers);
    cJSON *camera = rp_glb_append(conversion->glb.root, "cameras", &node->camera_index);
    cJSON_AddStringToObject(camera, "name", node->model->name);
    cJSON_AddStringToObject(camera, "type", "perspective");
    cJSON *perspective = cJSON_AddObjectToObject(camera, "perspective");
    cJSON_AddNumberToObject(perspective, "yfov", (double)height_angle(numbers));
    cJSON_AddNumberToObject(perspective, "aspectRatio",
                            (double)(numbers[FILM_WIDTH] / numbers[FILM_HEIGHT]));
    cJSON_AddNumberToObject(perspective, "znear", 0.1);
    cJSON *extras = cJSON_AddObjectToObject(camera, "extras");
    rp_glb_set_floats(extras, "film_back", numbers + FILM_WIDTH, 2);
    for (int index = FOCAL_LENGTH; index <= APERTURE; index++) {
        if (numbers[index] > 0) {
            cJSON_AddNumberToObject(extras, extra_names[index], (double)numbers[index]);
        }
    }
    // FBX's cameras look along +x, and glTF's along -z.
    const char *name = rp_arena_format(&conversion->fbx.source.arena, "%s_lens", node->model->name);
    cJSON *holder = rp_glb_add_node(&conversion->glb, node->json, name, NULL);
    rp_glb_set_floats(holder, "rotation", (const float[]){0, -sqrtf(0.5F), 0, sqrtf(0.5F)}, 4);
    cJSON_AddNumberToObject(holder, "camera", node->camera_index);
}

static void add_pointer(rp_fbx_clip *clip, const rp_fbx_times *times, const float *values,
                        const char *pointer) {
    cJSON *target = rp_fbx_add_channel(clip, times, values, 1, 1);
    cJSON_AddStringToObject(target, "path", "pointer");
    cJSON_AddStringToObject(rp_glb_extend(&clip->conversion->glb, target, "KHR_animation_pointer"),
                            "pointer", pointer);
}

void rp_fbx_animate_lens(rp_fbx_clip *clip, const rp_fbx_node *node) {
    rp_arena *arena = &clip->conversion->fbx.source.arena;
    lens moving = read_lens(&clip->conversion->fbx, clip->take, node);
    for (int index = FOCAL_LENGTH; index <= APERTURE; index++) {
        rp_fbx_times times = {0};
        rp_fbx_add_times(&times, &moving.curves[index]);
        if (!rp_fbx_plan_samples(clip, node, &times)) {
            continue;
        }
        float *values = RP_ARENA_NEW(arena, float, times.count);
        float *angles = RP_ARENA_NEW(arena, float, times.count);
        for (uint32_t key = 0; key < times.count; key++) {
            float numbers[LENS_NUMBERS];
            lens_at(clip->conversion, &moving, times.items[key], numbers);
            values[key] = numbers[index];
            angles[key] = height_angle(numbers);
        }
        add_pointer(clip, &times, values,
                    rp_arena_format(arena, "/cameras/%u/extras/%s", node->camera_index,
                                    extra_names[index]));
        if (index == FOCAL_LENGTH) {
            add_pointer(clip, &times, angles,
                        rp_arena_format(arena, "/cameras/%u/perspective/yfov", node->camera_index));
        }
    }
}

// From a delivered camera to the keys of a cut's track.
#include "cutscene/delivered_camera.h"

#include "cutscene/track.h"

#define USUAL_FILM_WIDTH_MM 36.0
#define USUAL_ASPECT (16.0 / 9)

// A key that is stored a hair after its frame must have been reached, in case it is a step.
#define LATENESS_FRAMES 0.002

enum { MOST_PARTS = 4, LONGEST_LINE_FRAMES = 256 };

typedef enum {
    POSITION,
    ROTATION,
    FILM_BACK,
    FOCAL_LENGTH,
    FOCUS_DISTANCE,
    APERTURE,
    CURVES
} curve_kind;

typedef struct {
    rp_setting_key key;
    uint32_t width;
    int places;
    double tolerance;
} curve_form;

static const curve_form forms[CURVES] = {
    {RP_SET_POSITION, 3, 5, 2e-5},       {RP_SET_ROTATION, 4, 6, 2e-6},
    {RP_SET_FILM_BACK, 2, 3, 1e-3},      {RP_SET_FOCAL_LENGTH, 1, 3, 1e-3},
    {RP_SET_FOCUS_DISTANCE, 1, 4, 1e-4}, {RP_SET_APERTURE, 1, 3, 1e-3}};

typedef struct {
    double curves[CURVES][MOST_PARTS];
} camera_sample;

typedef struct {
    double seconds;
    double rate;
} moment;

static void sample_channel(const rp_channel *channel, moment when, float value[MOST_PARTS]) {
    bool steps = channel->interpolation == RP_KEYS_STEP;
    rp_channel_sample(channel, (float)(when.seconds + (steps ? LATENESS_FRAMES / when.rate : 0)),
                      value);
}

static rp_transform transform_at(const rp_camera_link *link, moment when) {
    rp_transform transform = link->rest;
    float value[MOST_PARTS];
    if (link->channels[RP_TRANSLATION].key_count > 0) {
        sample_channel(&link->channels[RP_TRANSLATION], when, value);
        transform.translation = (rp_vec3){value[0], value[1], value[2]};
    }
    if (link->channels[RP_ROTATION].key_count > 0) {
        sample_channel(&link->channels[RP_ROTATION], when, value);
        transform.rotation = rp_quat_normalize((rp_quat){value[0], value[1], value[2], value[3]});
    }
    if (link->channels[RP_SCALE].key_count > 0) {
        sample_channel(&link->channels[RP_SCALE], when, value);
        transform.scale = (rp_vec3){value[0], value[1], value[2]};
    }
    return transform;
}

static void sample_place(const rp_delivered_camera *camera, moment when, camera_sample *sample) {
    rp_matrix world = RP_IDENTITY;
    for (uint32_t link = 0; link < camera->link_count; link++) {
        rp_transform transform = transform_at(&camera->links[link], when);
        rp_matrix outer = rp_matrix_of(&transform);
        world = rp_matrix_multiply(&outer, &world);
    }
    rp_quat turn = rp_matrix_decompose(&world).rotation;
    const double position[] = {world.origin.x, world.origin.y, world.origin.z};
    const double rotation[] = {turn.x, turn.y, turn.z, turn.w};
    memcpy(sample->curves[POSITION], position, sizeof position);
    memcpy(sample->curves[ROTATION], rotation, sizeof rotation);
}

// What the file leaves out of the film back follows from the rest of the lens at rest.
static void find_film_back(const double *rest, double *lens) {
    double aspect = lens[RP_LENS_ASPECT] > 0 ? lens[RP_LENS_ASPECT] : USUAL_ASPECT;
    double *width = &lens[RP_LENS_FILM_WIDTH];
    double *height = &lens[RP_LENS_FILM_HEIGHT];
    bool needs_angle = *width <= 0 || lens[RP_LENS_ASPECT] <= 0;
    if (*height <= 0 && needs_angle) {
        *height = 2 * rest[RP_LENS_FOCAL_LENGTH] * tan(rest[RP_LENS_FIELD_OF_VIEW] / 2);
    }
    if (*width <= 0) {
        *width = *height > 0 ? *height * aspect : USUAL_FILM_WIDTH_MM;
    }
    if (*height <= 0) {
        *height = *width / aspect;
    }
}

static void sample_lens(const rp_delivered_camera *camera, moment when, camera_sample *sample) {
    double lens[RP_LENS_SETTINGS];
    for (int setting = 0; setting < RP_LENS_SETTINGS; setting++) {
        lens[setting] = camera->lens[setting];
        if (camera->lens_channels[setting].key_count > 0) {
            float value[MOST_PARTS];
            sample_channel(&camera->lens_channels[setting], when, value);
            lens[setting] = value[0];
        }
    }
    find_film_back(camera->lens, lens);
    bool zooms_by_angle = camera->lens_channels[RP_LENS_FIELD_OF_VIEW].key_count > 0 &&
                          camera->lens_channels[RP_LENS_FOCAL_LENGTH].key_count == 0;
    if ((zooms_by_angle || lens[RP_LENS_FOCAL_LENGTH] <= 0) && lens[RP_LENS_FIELD_OF_VIEW] > 0) {
        lens[RP_LENS_FOCAL_LENGTH] =
            lens[RP_LENS_FILM_HEIGHT] / 2 / tan(lens[RP_LENS_FIELD_OF_VIEW] / 2);
    }
    sample->curves[FILM_BACK][0] = lens[RP_LENS_FILM_WIDTH];
    sample->curves[FILM_BACK][1] = lens[RP_LENS_FILM_HEIGHT];
    sample->curves[FOCAL_LENGTH][0] = lens[RP_LENS_FOCAL_LENGTH];
    sample->curves[FOCUS_DISTANCE][0] = lens[RP_LENS_FOCUS_DISTANCE];
    sample->curves[APERTURE][0] = lens[RP_LENS_APERTURE];
}

// Whether every sample between two is on the line that joins them.
static bool is_straight(const camera_sample *samples, curve_kind kind, uint32_t from, uint32_t to) {
    const double *start = samples[from].curves[kind];
    const double *end = samples[to].curves[kind];
    for (uint32_t frame = from + 1; frame < to; frame++) {
        double share = (double)(frame - from) / (to - from);
        for (uint32_t part = 0; part < forms[kind].width; part++) {
            double expected = start[part] + (end[part] - start[part]) * share;
            if (fabs(samples[frame].curves[kind][part] - expected) > forms[kind].tolerance) {
                return false;
            }
        }
    }
    return true;
}

static bool is_constant(const camera_sample *samples, curve_kind kind, uint32_t count) {
    for (uint32_t frame = 1; frame < count; frame++) {
        for (uint32_t part = 0; part < forms[kind].width; part++) {
            if (fabs(samples[frame].curves[kind][part] - samples->curves[kind][part]) >
                forms[kind].tolerance) {
                return false;
            }
        }
    }
    return true;
}

static void add_sample(rp_arena *arena, rp_value *container, const char *key,
                       const camera_sample *sample, curve_kind kind) {
    if (forms[kind].width > 1) {
        container = rp_add_value(arena, container, key, RP_VALUE_LIST);
        key = NULL;
    }
    for (uint32_t part = 0; part < forms[kind].width; part++) {
        rp_add_number(arena, container, key,
                      rp_round_to(sample->curves[kind][part], forms[kind].places));
    }
}

static void add_curve(rp_arena *arena, rp_value *track, const camera_sample *samples,
                      curve_kind kind, uint32_t count) {
    if (is_constant(samples, kind, count)) {
        add_sample(arena, track, rp_setting_bounds_of(forms[kind].key).name, samples, kind);
        return;
    }
    rp_value *curve =
        rp_add_value(arena, track, rp_setting_bounds_of(forms[kind].key).name, RP_VALUE_OBJECT);
    rp_value *keys = rp_add_value(arena, curve, "keys", RP_VALUE_LIST);
    for (uint32_t frame = 0; frame < count;) {
        rp_value *key = rp_add_value(arena, keys, NULL, RP_VALUE_LIST);
        rp_add_number(arena, key, NULL, frame);
        add_sample(arena, key, NULL, &samples[frame], kind);
        uint32_t from = frame++;
        while (frame + 1 < count && frame - from < LONGEST_LINE_FRAMES &&
               is_straight(samples, kind, from, frame + 1)) {
            frame++;
        }
    }
}

static bool is_stated(const camera_sample *samples, curve_kind kind, uint32_t count) {
    return forms[kind].width > 1 || samples->curves[kind][0] > 0 ||
           !is_constant(samples, kind, count);
}

// False after reporting the first number that a track cannot hold.
static bool check_curve(const rp_delivered_camera *camera, const camera_sample *samples,
                        curve_kind kind, uint32_t count, rp_report *report) {
    rp_setting_bounds bounds = rp_setting_bounds_of(forms[kind].key);
    for (uint32_t frame = 0; frame < count; frame++) {
        for (uint32_t part = 0; part < forms[kind].width; part++) {
            double number = rp_round_to(samples[frame].curves[kind][part], forms[kind].places);
            if (!((float)number >= bounds.minimum && (float)number <= bounds.maximum)) {
                rp_report_error(
                    report, camera->place,
                    "this camera's %s is %g at frame %u of its cut, but must be from %g to %g",
                    bounds.name, number, frame, (double)bounds.minimum, (double)bounds.maximum);
                return false;
            }
        }
    }
    return true;
}

const rp_value *rp_delivered_camera_track(const rp_delivered_camera *camera, double rate,
                                          uint32_t frame_count, rp_arena *arena,
                                          rp_report *report) {
    camera_sample *samples = rp_allocate(frame_count, sizeof *samples);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        moment when = {camera->keys.first_seconds + frame / rate, rate};
        sample_place(camera, when, &samples[frame]);
        sample_lens(camera, when, &samples[frame]);
    }
    rp_value *track = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_text(arena, track, "kind", "camera");
    for (curve_kind kind = 0; kind < CURVES; kind++) {
        if (is_stated(samples, kind, frame_count) &&
            check_curve(camera, samples, kind, frame_count, report)) {
            add_curve(arena, track, samples, kind, frame_count);
        }
    }
    rp_free(samples);
    return track;
}

#include "render/lamp_pass.h"

#include "render/coarse.h"

// A volume is turned on a lathe, as in shaders/lamp.vert.
enum { SIDES = 8, BANDS = 4, VOLUME_INDICES = 6 * SIDES * BANDS };

// What a drawing is of. It takes the lamps that have all of its traits.
enum { POINT = 1, SPOT = 2, BEAM = 4, SOURCE = 8 };

void rp_lamp_pass_create(rp_lamp_pass *pass) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    GLushort indices[VOLUME_INDICES];
    for (int index = 0; index < VOLUME_INDICES; index++) {
        int ring = index / 6 / SIDES + corners[index % 6][0];
        int side = (index / 6 + corners[index % 6][1]) % SIDES;
        indices[index] = (GLushort)(ring * SIDES + side);
    }
    pass->volumes = rp_stream_create(0, (const GLint[]){4, 4, 4, 4, 4, 0}, 1);
    rp_buffer_create(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
}

void rp_lamp_pass_load(rp_lamp_pass *pass, rp_quality quality, const rp_frame *frame) {
    const rp_lights *lights = &frame->stage->lights;
    pass->count = 0;
    for (size_t index = 0; index < lights->count; index++) {
        if (lights->lights[index].quality <= quality) {
            pass->lamps[pass->count++] = rp_light_at(&lights->lights[index], frame->seconds);
        }
    }
    for (size_t index = 0; index < frame->picture->lamp_count; index++) {
        pass->lamps[pass->count++] = frame->picture->lamps[index];
    }
    rp_pattern_layers_load(&pass->patterns, frame->stage);
}

static unsigned traits_of(const rp_lamp *lamp) {
    return (lamp->cone > 0 ? SPOT : POINT) | (lamp->beam > 0 ? BEAM : 0) |
           (lamp->bulb > 0 || lamp->flame > 0 ? SOURCE : 0);
}

static bool is_in_sight(const rp_lamp *lamp, unsigned traits, const rp_lens *lens) {
    if (traits & SOURCE) {
        return rp_is_within(lens->planes, lamp->position, 4 * lamp->bulb + lamp->flame);
    }
    if (lamp->cone > 0 && lamp->cone < GLM_PI_4f) {
        float radius = lamp->range / (2 * cosf(lamp->cone));
        return rp_is_within(lens->planes, rp_moved(lamp->position, lamp->direction, radius),
                            radius);
    }
    return lamp->range > 0 && rp_is_within(lens->planes, lamp->position, lamp->range);
}

static bool is_wanted(const rp_lamp *lamp, unsigned traits, const rp_lens *lens) {
    return (traits_of(lamp) & traits) == traits && is_in_sight(lamp, traits, lens);
}

static rp_lamp_instance instance_of(const rp_lamp *lamp) {
    vec3s direction = lamp->cone > 0 ? lamp->direction : rp_xyz(0, -1, 0);
    bool has_across = lamp->cone > 0 && glms_vec3_norm2(lamp->across) > 0;
    return (rp_lamp_instance){.position = lamp->position,
                              .range = lamp->range,
                              .light = lamp->light,
                              .beam = lamp->beam,
                              .direction = direction,
                              .cone = lamp->cone,
                              .softness = lamp->softness,
                              .pattern = (float)lamp->pattern,
                              .across = has_across ? lamp->across
                                                   : rp_right_of(atan2f(direction.x, direction.z)),
                              .bulb = lamp->bulb,
                              .flame = lamp->flame};
}

void rp_lamp_pass_fill_table(rp_lamp_pass *pass, rp_table *table) {
    for (size_t index = 0; index < pass->count; index++) {
        pass->chosen[index] = instance_of(&pass->lamps[index]);
    }
    rp_table_fill(table, pass->chosen, pass->count * sizeof pass->chosen[0]);
}

// Binds them, and tells how many there are.
static size_t choose(rp_lamp_pass *pass, unsigned traits, const rp_lens *lens) {
    size_t count = 0;
    for (size_t index = 0; index < pass->count; index++) {
        if (is_wanted(&pass->lamps[index], traits, lens)) {
            pass->chosen[count++] = instance_of(&pass->lamps[index]);
        }
    }
    if (count > 0) {
        rp_stream_fill(pass->volumes, pass->chosen, count * sizeof pass->chosen[0]);
    }
    return count;
}

// By their far sides, which are there even when the eye is inside.
static void draw_volumes(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                         const rp_daylight_maps *daylight, unsigned traits) {
    size_t count = choose(pass, traits, &view->lens);
    if (count == 0) {
        return;
    }
    static const char *const variants[2][2] = {
        {"", "#define SPOT\n"}, {"#define TRACED\n", "#define TRACED\n#define SPOT\n"}};
    rp_use_variant(gpu, "lamp.vert", traits & BEAM ? "beam.frag" : "lamp.frag",
                   variants[daylight->trace != NULL][(traits & SPOT) != 0]);
    rp_view_set_surfaces(view, gpu);
    rp_coarse_set_scale(view, gpu);
    rp_daylight_set(daylight, gpu);
    rp_set_texture(gpu, "patterns", GL_TEXTURE_2D_ARRAY, pass->patterns.texture);
    rp_begin_blending();
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glDepthFunc(GL_GEQUAL);
    rp_draw_triangles(gpu, GL_UNSIGNED_SHORT, 0, VOLUME_INDICES, count);
    glDepthFunc(GL_LEQUAL);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    rp_end_blending();
}

void rp_lamp_pass_draw(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                       const rp_daylight_maps *daylight) {
    rp_begin_pass(gpu, "lamps");
    draw_volumes(pass, gpu, view, daylight, POINT);
    draw_volumes(pass, gpu, view, daylight, SPOT);
}

void rp_lamp_pass_draw_beams(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                             const rp_daylight_maps *daylight) {
    draw_volumes(pass, gpu, view, daylight, POINT | BEAM);
    draw_volumes(pass, gpu, view, daylight, SPOT | BEAM);
}

void rp_lamp_pass_draw_sources(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                               const rp_daylight_maps *daylight) {
    size_t count = choose(pass, SOURCE, &view->lens);
    if (count > 0) {
        rp_begin_pass(gpu, "lamps");
        rp_use(gpu, "lamp_source.vert", "lamp_source.frag");
        rp_daylight_set(daylight, gpu);
        rp_begin_blending();
        rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, count);
        rp_end_blending();
    }
}

bool rp_lamp_pass_has_beams(const rp_lamp_pass *pass, const rp_lens *lens) {
    for (size_t index = 0; index < pass->count; index++) {
        if (is_wanted(&pass->lamps[index], BEAM, lens)) {
            return true;
        }
    }
    return false;
}

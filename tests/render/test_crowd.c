// Crowds and flocks, with a model that is small enough to work out by hand.
#include "render/studio.h"

#include <stdio.h>
#include <string.h>

enum { GREEN = 120, BLUE = 240, MAGENTA = 300 };

#define BIND(height) \
    { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -(height), 0, 1 }

// A quad, 0.6 m wide and 1 m tall, whose top follows "arm", a joint at a height of 0.5 m. The clip
// "bend" turns that a quarter about z in 2 s, and the arm has two hands; "rise" lifts it by 1 m.
static const struct {
    float positions[4][3];
    float weights[4][4];
    float times[2];
    float turns[2][4];
    float lifts[2][3];
    uint8_t joints[4][4];
    uint16_t indices[6];
    float normals[4][3];
    float binds[4][16];
} buffer = {{{-0.3F, 0, 0}, {0.3F, 0, 0}, {-0.3F, 1, 0}, {0.3F, 1, 0}},
            {{1}, {0.5F, 0.5F}, {0, 1}, {0, 1}},
            {0, 2},
            {{0, 0, 0, 1}, {0, 0, 0.70710678F, 0.70710678F}},
            {{0, 1.5F, 0}, {0, 1.5F, 0}},
            {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
            {0, 1, 2, 2, 1, 3},
            {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
            {BIND(0), BIND(0.5F), BIND(0), BIND(0)}};

static const char model[] =
    "{`asset`: {`version`: `2.0`}, `scenes`: [{`nodes`: [0, 4]}], `nodes`: ["
    "{`name`: `root`, `children`: [1]}, "
    "{`name`: `arm`, `translation`: [0, 0.5, 0], `children`: [2, 3]},"
    "{`name`: `left`, `translation`: [0.25, 0.6, 0]}, "
    "{`name`: `right`, `translation`: [-0.1, 0.6, 0]},"
    "{`mesh`: 0, `skin`: 0}], `skins`: [{`joints`: [0, 1, 2, 3], `inverseBindMatrices`: 2}],"
    "`materials`: ["
    "{`name`: `coat`}], `meshes`: [{`primitives`: [{`material`: 0, `indices`: 7,"
    "`attributes`: {`POSITION`: 0, `WEIGHTS_0`: 1, `JOINTS_0`: 6, `NORMAL`: 8}}]}], `animations`: ["
    "{`name`: `bend`, `samplers`: [{`input`: 3, `output`: 4}],"
    "`channels`: [{`sampler`: 0, `target`: {`node`: 1, `path`: `rotation`}}]},"
    "{`name`: `rise`, `samplers`: [{`input`: 3, `output`: 5}],"
    "`channels`: [{`sampler`: 0, `target`: {`node`: 1, `path`: `translation`}}]},"
    "{`name`: `still`, `samplers`: [{`input`: 3, `output`: 5}],"
    "`channels`: [{`sampler`: 0, `target`: {`node`: 4, `path`: `translation`}}]}],"
    "`buffers`: [{`uri`: `fan.bin`, `byteLength`: 508}],"
    "`bufferViews`: [{`buffer`: 0, `byteLength`: 508}], `accessors`: ["
    "{`bufferView`: 0, `byteOffset`: 0, `componentType`: 5126, `count`: 4, `type`: `VEC3`},"
    "{`bufferView`: 0, `byteOffset`: 48, `componentType`: 5126, `count`: 4, `type`: `VEC4`},"
    "{`bufferView`: 0, `byteOffset`: 252, `componentType`: 5126, `count`: 4, `type`: `MAT4`},"
    "{`bufferView`: 0, `byteOffset`: 112, `componentType`: 5126, `count`: 2, `type`: `SCALAR`},"
    "{`bufferView`: 0, `byteOffset`: 120, `componentType`: 5126, `count`: 2, `type`: `VEC4`},"
    "{`bufferView`: 0, `byteOffset`: 152, `componentType`: 5126, `count`: 2, `type`: `VEC3`},"
    "{`bufferView`: 0, `byteOffset`: 176, `componentType`: 5121, `count`: 4, `type`: `VEC4`},"
    "{`bufferView`: 0, `byteOffset`: 192, `componentType`: 5123, `count`: 6, `type`: `SCALAR`},"
    "{`bufferView`: 0, `byteOffset`: 204, `componentType`: 5126, `count`: 4, `type`: `VEC3`}]}";

#define FAN "`model`: `art/fan.gltf`, `size_spread`: 0, `colours`: {`coat`: [`#0000ff`]}, "
#define STICKS "`sticks`: {`hands`: [`right`, `left`], `colours`: [`#00ff00`], `glow`: 0}, "

// Eight seats, 2 m apart, from x = -7 to 7 at z = 0.4.
#define BENCH \
    "`stands`: [{`kind`: `block`, `at`: [0, 1, 0], `width`: 16, `seat_width`: 2, `rows`: 1}]"

static rp_audience audience;

static test_studio *enter(void **state) {
    test_studio *studio = studio_reset(state);
    studio_write(studio, "art/fan.gltf", model);
    assert_int_equal(rp_art_add(studio->art, "art/fan.bin", &buffer, sizeof buffer), RP_OK);
    studio->frame.audience = &audience;
    return studio;
}

static void photograph_after(test_studio *studio, float seconds) {
    rp_timing_reset(&studio->renderer.gpu.timing);
    rp_audience_advance(&audience, &studio->stage, seconds);
    studio->frame.seconds += seconds;
    studio_photograph(studio);
}

// Seats and bakes, without the cost of a photo.
static void prepare(test_studio *studio) {
    rp_renderer *renderer = &studio->renderer;
    rp_gpu_begin_frame(&renderer->gpu);
    assert_true(rp_crowd_pass_prepare(&renderer->world.crowd, &renderer->gpu, &studio->frame));
    assert_true(rp_flock_pass_prepare(&renderer->world.flocks, &studio->stage));
    rp_gpu_end_frame(&renderer->gpu);
}

static bool has_hue(rp_colour colour, float hue) {
    float most = fmaxf(colour.red, fmaxf(colour.green, colour.blue));
    float least = fminf(colour.red, fminf(colour.green, colour.blue));
    return least < 0.55F * most && most > 0.3F && hue_distance(hue_of(colour), hue) < 15;
}

typedef struct {
    int count;
    int top;      // its highest row
    vec2s middle; // in pixels
} patch;

static patch patch_within(const test_studio *studio, float hue, int left, int right) {
    patch found = {.top = STUDIO_HEIGHT};
    for (int down = STUDIO_HEIGHT - 1; down >= 0; down--) {
        for (int across = left; across < right; across++) {
            if (has_hue(studio_pixel(studio, across, down), hue)) {
                found.count++;
                found.top = down;
                found.middle = glms_vec2_add(found.middle, (vec2s){{(float)across, (float)down}});
            }
        }
    }
    found.middle = glms_vec2_divs(found.middle, fmaxf((float)found.count, 1));
    return found;
}

static patch patch_of(const test_studio *studio, float hue) {
    return patch_within(studio, hue, 0, STUDIO_WIDTH);
}

static void assert_is_at(vec3s found, vec3s expected) {
    assert_near(glms_vec3_distance(found, expected), 0, 0.003);
}

static vec3s bent(vec3s point, float angle) {
    return rp_raised(glms_vec3_rotate(rp_raised(point, -0.5F), angle, rp_xyz(0, 0, 1)), 0.5F);
}

static void the_baked_texture_holds_the_skinned_clip_and_sticks_in_the_hands(void **state) {
    enum { COLUMNS = 4 + 3 * 6, SECOND_STICKS_TIP = 4 + 6 + 3 };
    static vec3s texels[RP_BAKED_CLIP_ROWS][COLUMNS];
    test_studio *studio = enter(state);
    studio_dress(studio, "{`crowd`: {" FAN STICKS "`clip`: `bend`, " BENCH "}}");
    prepare(studio);
    const rp_baked_mesh *mesh = &studio->renderer.world.crowd.meshes[0];
    assert_int_equal(mesh->shape.vertex_count, COLUMNS);
    assert_int_equal(mesh->shape.clip_count, 1);
    glBindTexture(GL_TEXTURE_2D, mesh->frames);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_FLOAT, texels);

    for (int frame = 0; frame <= RP_BAKED_FRAMES; frame++) {
        float angle = GLM_PI_2f * (float)frame / RP_BAKED_FRAMES;
        const vec3s *row = texels[frame];
        assert_is_at(row[0], rp_xyz(-0.3F, 0, 0));
        assert_is_at(row[1], glms_vec3_center(rp_xyz(0.3F, 0, 0), bent(rp_xyz(0.3F, 0, 0), angle)));
        assert_is_at(row[3], bent(rp_xyz(0.3F, 1, 0), angle));
        assert_is_at(texels[RP_BAKED_FRAMES + 1 + frame][3], rp_xyz(0, 0, 1));
        const vec3s *tip = &row[SECOND_STICKS_TIP];
        assert_is_at(glms_vec3_divs(glms_vec3_add(tip[0], glms_vec3_add(tip[1], tip[2])), 3),
                     bent(rp_xyz(0.25F, 1.1F + 0.4F, 0), angle));
    }
}

static struct {
    PFNGLBUFFERDATAPROC buffer_data;
    size_t count, bytes;
} uploads;

static void count_buffer(GLenum target, GLsizeiptr size, const void *bytes, GLenum usage) {
    uploads.count++;
    uploads.bytes += (size_t)size;
    uploads.buffer_data(target, size, bytes, usage);
}

// Since the timing was reset.
static uint32_t draw_calls_of(const test_studio *studio, const char *name) {
    return (uint32_t)ceil(rp_timing_draw_calls(&studio->renderer.gpu.timing, name));
}

static void seat_a_ring(test_studio *studio, int spectators, int rows) {
    char stage[512];
    snprintf(stage, sizeof stage,
             "{`crowd`: {" FAN "`clip`: `bend`, `spectators`: %d, `stands`: [{`radius`: 80, "
             "`rows`: %d, `wedges`: 12, `aisle_width`: 1}]}}",
             spectators, rows);
    studio_dress(studio, stage);
    prepare(studio);
    assert_int_equal(studio->renderer.world.crowd.seating.spectators, spectators);
}

// Of a frame after the first.
static void count_uploads(test_studio *studio) {
    studio_photograph(studio);
    uploads.count = uploads.bytes = 0;
    uploads.buffer_data = epoxy_glBufferData;
    epoxy_glBufferData = count_buffer;
    photograph_after(studio, 0.1F);
    epoxy_glBufferData = uploads.buffer_data;
}

static void a_hundred_times_the_spectators_take_no_more_calls_or_uploads(void **state) {
    test_studio *studio = enter(state);
    seat_a_ring(studio, 500, 1);
    count_uploads(studio);
    uint32_t calls = draw_calls_of(studio, "crowd");
    size_t count = uploads.count;
    size_t bytes = uploads.bytes;
    int seen = patch_of(studio, BLUE).count;

    seat_a_ring(studio, 50000, 56);
    count_uploads(studio);
    assert_in_range(calls, 1, 8);
    assert_int_equal(draw_calls_of(studio, "crowd"), calls);
    assert_int_equal(uploads.count, count);
    assert_true(uploads.bytes - bytes < 1000); // four for each section in view
    assert_true(patch_of(studio, BLUE).count > 10 * seen);
}

static uint32_t spectators_drawn(const rp_crowd_pass *pass) {
    return pass->spectators[RP_DETAIL_MODEL] + pass->spectators[RP_DETAIL_FAR_MODEL] +
           pass->spectators[RP_DETAIL_IMPOSTOR];
}

// Views are drawn without their lighting, which is not at issue.
static void every_spectator_is_drawn_and_further_views_keep_within_eight_calls(void **state) {
    test_studio *studio = enter(state);
    rp_crowd_pass *pass = &studio->renderer.world.crowd;
    rp_gpu *gpu = &studio->renderer.gpu;
    studio_look(studio, rp_xyz(0, 400, -1), glms_vec3_zero());
    seat_a_ring(studio, 50000, 56);
    gpu->quality = RP_QUALITY_MEDIUM;
    rp_timing_reset(&gpu->timing);
    rp_gpu_begin_frame(gpu);
    assert_true(rp_crowd_pass_prepare(pass, gpu, &studio->frame));
    for (int view = 6; view >= 0; view--) {
        rp_lens lens =
            view == 0 ? studio->frame.lens
                      : rp_lens_at(rp_xyz(0, 2, 70), rp_xyz(0, 0, 1), rp_xyz(0, 1, 0), 0.2F, 1);
        rp_view_begin(&studio->renderer.view, gpu, &lens, studio->frame.size, 0);
        rp_drawing drawing =
            rp_drawing_of(gpu, &studio->frame, RP_DRAW_SURFACES, RP_DRAW_ALL, &lens.world_to_clip);
        rp_crowd_pass_draw(pass, &drawing, &lens, STUDIO_HEIGHT);
        assert_true(view == 0 || spectators_drawn(pass) < 5000);
    }
    rp_gpu_end_frame(gpu);
    assert_int_equal(spectators_drawn(pass), 50000);
    assert_in_range(draw_calls_of(studio, "crowd"), 4, 8);
}

static void spectators_sit_on_their_treads_and_leave_the_aisles_free(void **state) {
    test_studio *studio = enter(state);
    studio_dress(studio, "{`crowd`: {" FAN "`clip`: `still`, `stands`: [{`kind`: `arc`, `yaw`: 90, "
                         "`at`: [5, 3, 0], `degrees`: 180, `radius`: 10, `rows`: 11, `tread`: 1, "
                         "`rise`: 0.5, `wedges`: 2, `aisle_width`: 2}]}}");
    prepare(studio);
    const rp_seating *seating = &studio->renderer.world.crowd.seating;
    int expected = 0;
    for (int row = 0; row < 11; row++) {
        expected += 2 * (int)((GLM_PI_2 * (10.5 + row) - 2) / 0.6);
    }
    for (size_t index = 0; index < seating->section_count * RP_SECTION_ROWS; index++) {
        const rp_seat_row *row = &seating->rows[index / RP_SECTION_ROWS][index % RP_SECTION_ROWS];
        for (int seat = 0; seat < (int)row->count; seat++, expected--) {
            vec3s feet = rp_moved(row->first, row->step, (float)seat);
            assert_near(hypotf(feet.x - 5, feet.z), 10.5F + 2 * (feet.y - 3), 0.15);
            assert_true(feet.x > 5 + 1 && fabsf(feet.z) > 1);
        }
    }
    assert_int_equal(expected, 0);
}

static int changed_pixels_after(test_studio *studio, float seconds) {
    static float before[STUDIO_HEIGHT][STUDIO_WIDTH];
    int changed = 0;
    for (int photo = 0; photo < 2; photo++) {
        photograph_after(studio, photo == 0 ? 0 : seconds);
        for (int index = 0; index < STUDIO_WIDTH * STUDIO_HEIGHT; index++) {
            int across = index % STUDIO_WIDTH;
            int down = index / STUDIO_WIDTH;
            rp_colour colour = studio_pixel(studio, across, down);
            float coat = has_hue(colour, BLUE) ? colour.blue : 0;
            changed += photo == 1 && fabsf(before[down][across] - coat) > 0.1F;
            before[down][across] = coat;
        }
    }
    return changed;
}

static void each_level_of_detail_moves_with_time(void **state) {
    static const struct {
        rp_crowd_detail detail;
        float metres;
    } views[] = {{RP_DETAIL_FAR_MODEL, 3}, {RP_DETAIL_IMPOSTOR, 7}, {RP_DETAIL_PAINTING, 15}};
    test_studio *studio = enter(state);
    for (size_t index = 0; index < sizeof views / sizeof views[0]; index++) {
        studio_look(studio, rp_xyz(0, 3, -views[index].metres), rp_xyz(0, 1.5F, 0));
        studio_dress(studio, "{`crowd`: {" FAN "`clip`: `bend`, `size`: 1.5, " BENCH "}}");
        assert_true(changed_pixels_after(studio, 1) > 20);
        assert_int_equal(studio->renderer.world.crowd.spectators[views[index].detail], 8);
        studio_dress(studio, "{`crowd`: {" FAN "`clip`: `still`, `size`: 1.5, " BENCH "}}");
        assert_int_equal(changed_pixels_after(studio, 1), 0);
    }
}

// The camera faces +z, so x = 7 is on the left.
static int height_of_half(const test_studio *studio, bool is_left) {
    int left = is_left ? 0 : STUDIO_WIDTH / 2;
    return STUDIO_HEIGHT - patch_within(studio, BLUE, left, left + STUDIO_WIDTH / 2).top;
}

static void a_kill_spreads_from_its_place_and_colours_the_sticks(void **state) {
    test_studio *studio = enter(state);
    studio_dress(studio,
                 "{`crowd`: {" FAN STICKS "`clip`: `still`, " BENCH ", `excitement`: {`calm`: 0}, "
                 "`reactions`: [{`on`: `kill`, `clip`: `rise`, `speed`: 3, `seconds`: 2, "
                 "`shows_side`: true}]}}");
    studio_look(studio, rp_xyz(0, 2.5F, -9), rp_xyz(0, 2.5F, 0));
    photograph_after(studio, 0);
    int seated = height_of_half(studio, true);
    rp_audience_witness(&audience, &(rp_happening){.occasion = RP_OCCASION_KILL,
                                                   .place = rp_xyz(8, 1, 0),
                                                   .side = rp_rgb(0xff00ff)});
    photograph_after(studio, 2);
    assert_true(height_of_half(studio, true) > seated + 10);
    assert_int_equal(height_of_half(studio, false), seated);
    assert_true(patch_of(studio, MAGENTA).count > 0);
    assert_int_equal(patch_within(studio, MAGENTA, STUDIO_WIDTH / 2, STUDIO_WIDTH).count, 0);

    photograph_after(studio, 2.5F);
    assert_int_equal(height_of_half(studio, true), seated);
    assert_true(height_of_half(studio, false) > seated + 10);
    photograph_after(studio, 4);
    assert_int_equal(height_of_half(studio, false), seated);
    assert_int_equal(patch_of(studio, MAGENTA).count, 0);
}

static bool is_standing_at(test_studio *studio, float degrees) {
    studio_look(studio, rp_xyz(0, 2.7F, 0),
                rp_raised(glms_vec3_scale(rp_heading(glm_rad(degrees), 0), 6), 2.7F));
    studio_photograph(studio);
    return patch_of(studio, BLUE).top < STUDIO_HEIGHT / 2;
}

static void a_wave_goes_round(void **state) {
    test_studio *studio = enter(state);
    studio_dress(studio, "{`crowd`: {" FAN "`clip`: `still`, `excitement`: {`calm`: 0}, "
                         "`stands`: [{`at`: [0, 1, 0], `radius`: 6, `rows`: 1}], "
                         "`reactions`: [{`on`: `timer`, `every_seconds`: 20, `spread`: `round`, "
                         "`speed`: 45, `clip`: `rise`, `seconds`: 1}]}}");
    rp_audience_advance(&audience, &studio->stage, 22.5F);
    assert_true(is_standing_at(studio, 90));
    assert_false(is_standing_at(studio, 270));
    rp_audience_advance(&audience, &studio->stage, 4);
    assert_false(is_standing_at(studio, 90));
    assert_true(is_standing_at(studio, 270));
}

static int sticks_in_view(const test_studio *studio) {
    int down = patch_of(studio, GREEN).top + 10;
    int count = 0;
    for (int across = 1; across < STUDIO_WIDTH && down < STUDIO_HEIGHT; across++) {
        count += has_hue(studio_pixel(studio, across, down), GREEN) &&
                 !has_hue(studio_pixel(studio, across - 1, down), GREEN);
    }
    return count;
}

static void each_spectator_holds_one_to_three_sticks(void **state) {
    test_studio *studio = enter(state);
    int holders[4] = {0};
    studio_dress(studio, "{`crowd`: {" FAN STICKS "`clip`: `still`, " BENCH "}}");
    for (int seat = 0; seat < 8; seat++) {
        float x = (float)(2 * seat - 7);
        studio_look(studio, rp_xyz(x, 2.3F, -1), rp_xyz(x, 2.3F, 0));
        studio_photograph(studio);
        int sticks = sticks_in_view(studio);
        assert_in_range(sticks, 1, 3);
        holders[sticks]++;
    }
    assert_true(holders[1] > 0 && holders[2] > 0 && holders[3] > 0);
}

#define BIRDS "`model`: `art/fan.gltf`, `clip`: `still`, `colour`: `#ff00ff`, `scatter`: 0, "

// The quad stands where a bird's back is, so it leans as the bird banks.
static void a_bird_circles_at_its_speed_and_banks_inward(void **state) {
    test_studio *studio = enter(state);
    studio_dress(studio, "{`flocks`: {`a`: {" BIRDS "`count`: 1, `centre`: [0, 3, 0], `radius`: 3, "
                         "`speed`: 4.712}}}");
    studio_look(studio, rp_xyz(0, 3, -8), rp_xyz(0, 3, 0));
    photograph_after(studio, 1);
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(3 - 0.6F, 3.45F, 0)), MAGENTA));
    assert_false(has_hue(studio_colour_at(studio, rp_xyz(3, 3.75F, 0)), MAGENTA));
    photograph_after(studio, 2);
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(-3 + 0.6F, 3.45F, 0)), MAGENTA));
    assert_int_equal(draw_calls_of(studio, "flocks"), 1);
}

static void released_birds_climb_and_are_gone(void **state) {
    test_studio *studio = enter(state);
    studio_dress(studio, "{`flocks`: {`a`: {" BIRDS
                         "`radius`: 4, `release`: {`on`: `kill`, `seconds`: 5}}}}");
    studio_look(studio, rp_xyz(0, 4, -14), rp_xyz(0, 4, 0));
    photograph_after(studio, 0);
    assert_int_equal(patch_of(studio, MAGENTA).count, 0);
    rp_audience_witness(&audience,
                        &(rp_happening){.occasion = RP_OCCASION_KILL, .place = rp_xyz(0, 1, 0)});
    photograph_after(studio, 0.5F);
    patch early = patch_of(studio, MAGENTA);
    photograph_after(studio, 2);
    patch late = patch_of(studio, MAGENTA);
    assert_true(early.count > 50 && late.count > 50 && late.middle.y < early.middle.y - 20);
    photograph_after(studio, 3);
    assert_int_equal(patch_of(studio, MAGENTA).count, 0);
}

static void assert_warns(test_studio *studio, const char *stage, const char *expected) {
    studio_write(studio, "art/stages/bad.json", stage);
    rp_view_stage_read(&studio->stage, studio->art, "bad");
    prepare(studio);
    const char *problem = rp_art_next_problem(studio->art);
    if (problem == NULL || strstr(problem, expected) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", problem != NULL ? problem : "", expected);
    }
    assert_null(rp_art_next_problem(studio->art));
}

static void a_bad_model_gives_a_warning_and_a_placeholder(void **state) {
    test_studio *studio = enter(state);
    studio_write(studio, "art/broken.glb", "glTF, cut short");
    assert_warns(studio, "{`crowd`: {`model`: `art/none.glb`, `clip`: `a`, " BENCH "}}",
                 "art/stages/bad.json:1:21: ");
    photograph_after(studio, 0);
    assert_true(patch_of(studio, MAGENTA).count > 50);
    assert_warns(studio,
                 "{`flocks`: {`a`: {`model`: `art/broken.glb`, `clip`: `a`, `count`: 9, "
                 "`centre`: [0, 1, 0], `radius`: 2, `scatter`: 1}}}",
                 "art/broken.glb");
    photograph_after(studio, 0);
    assert_true(patch_of(studio, MAGENTA).count > 50);
}

static void mistakes_are_named(void **state) {
    test_studio *studio = enter(state);
    assert_warns(studio, "{`crowd`: {" FAN "`clip`: `dance`, " BENCH "}}", "has no clip \"dance\"");
    photograph_after(studio, 0);
    assert_true(patch_of(studio, BLUE).count > 50);
    assert_warns(studio,
                 "{`crowd`: {" FAN "`clip`: `still`, `sticks`: {`hands`: [`paw`]}, " BENCH "}}",
                 "has no joint \"paw\"");
    assert_warns(
        studio,
        "{`crowd`: {`model`: `art/fan.gltf`, `clip`: `still`, `colours`: {`hat`: []}, " BENCH "}}",
        "has no material \"hat\"");
    assert_warns(studio, "{`crowd`: {" FAN "`clip`: `still`, `spectators`: 9, " BENCH "}}",
                 "only 8 of 9 spectators are seated");
    assert_warns(studio,
                 "{`crowd`: {" FAN
                 "`clip`: `still`, `stands`: [{`radius`: 500, `rows`: 64, `seat_width`: 0.3}]}}",
                 "the stands are too large");
    assert_warns(studio, "{`crowd`: `art/nobody.json`}", "no such file");
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_baked_texture_holds_the_skinned_clip_and_sticks_in_the_hands),
        cmocka_unit_test(a_hundred_times_the_spectators_take_no_more_calls_or_uploads),
        cmocka_unit_test(every_spectator_is_drawn_and_further_views_keep_within_eight_calls),
        cmocka_unit_test(spectators_sit_on_their_treads_and_leave_the_aisles_free),
        cmocka_unit_test(each_level_of_detail_moves_with_time),
        cmocka_unit_test(a_kill_spreads_from_its_place_and_colours_the_sticks),
        cmocka_unit_test(a_wave_goes_round),
        cmocka_unit_test(each_spectator_holds_one_to_three_sticks),
        cmocka_unit_test(a_bird_circles_at_its_speed_and_banks_inward),
        cmocka_unit_test(released_birds_climb_and_are_gone),
        cmocka_unit_test(a_bad_model_gives_a_warning_and_a_placeholder),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

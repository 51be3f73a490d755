// The debug views that need no server, and the timing of passes.
#include "debug/debug.h"
#include "render/channel_pass.h"
#include "render/studio.h"

static rp_debug_choice choice_of(const char *list) {
    rp_debug_choice choice = {0};
    assert_true(rp_debug_choice_parse(&choice, list));
    return choice;
}

static void photograph_view(test_studio *studio, const char *list) {
    static rp_inspection inspection;
    inspection.channels = choice_of(list).channels;
    studio->frame.inspection = &inspection;
    studio_photograph(studio);
}

static void assert_colour(rp_colour colour, float red, float green, float blue) {
    assert_near(colour.red, red, 0.02);
    assert_near(colour.green, green, 0.02);
    assert_near(colour.blue, blue, 0.02);
}

static void a_channel_shows_its_field_of_the_surface(void **state) {
    test_studio *studio = studio_reset(state);
    vec3s face = rp_xyz(0, 1, -1);
    vec3s ball = rp_xyz(2.5F, 1, -0.8F);
    studio_look(studio, rp_xyz(0, 1, -6), face);
    studio_add_block(studio, rp_xyz(0, 1, 0), rp_xyz(2, 2, 2), 0xcc6633);
    studio_add_ball(studio, rp_xyz(2.5F, 1, 0), 1, 0x3366cc);
    photograph_view(studio, "normal");
    assert_colour(studio_colour_at(studio, face), 0.5F, 0.5F, 0);
    assert_colour(studio_colour_at(studio, rp_xyz(-2, 0, -1)), 0.5F, 1, 0.5F);
    photograph_view(studio, "albedo");
    assert_colour(studio_colour_at(studio, face), 0.8F, 0.4F, 0.2F);
    photograph_view(studio, "depth");
    assert_near(brightness_of(studio_colour_at(studio, face)), 10.0 / (10 + 5), 0.01);
    photograph_view(studio, "position");
    assert_near(studio_colour_at(studio, rp_xyz(0.25F, 1.5F, -1)).red, 0.25, 0.04);
    assert_near(studio_colour_at(studio, rp_xyz(0.25F, 1.5F, -1)).green, 0.5, 0.04);
    photograph_view(studio, "outline");
    assert_colour(studio_colour_at(studio, face), 0, 0, 0);
    assert_colour(studio_colour_at(studio, ball), 1, 1, 1);
}

// So a field that is added to Surface cannot be left out, nor a label put on the wrong tile.
// The last channel is worked out from the others.
static void the_channels_are_the_fields_of_surface_in_their_order(void **state) {
    (void)state;
    const char *fields = "";
    const char *cases = "";
    for (const rp_shader_file *file = rp_shader_files; file->name != NULL; file++) {
        fields = strcmp(file->name, "surface.glsl") == 0 ? file->text : fields;
        cases = strcmp(file->name, "channel.frag") == 0 ? file->text : cases;
    }
    fields = strstr(fields, "struct Surface {");
    assert_non_null(fields);
    for (int channel = 0; channel < RP_CHANNELS - 1; channel++) {
        char name[32];
        fields = strchr(fields, '\n') + 1;
        assert_int_equal(sscanf(fields, "%*s %31[a-z_]", name), 1);
        cases = strstr(cases, "surface.");
        assert_non_null(cases);
        cases += strlen("surface.");
        assert_memory_equal(cases, name, strlen(name));
        name[strcspn(name, "_")] = strchr(name, '_') != NULL ? '-' : '\0';
        assert_string_equal(rp_surface_channel_names[channel], name);
    }
    assert_memory_equal(strchr(fields, '\n'), "\n};", 3);
}

static void the_sheet_has_each_channel_in_its_tile(void **state) {
    enum { WIDTH = STUDIO_WIDTH / RP_SHEET_SIDE, HEIGHT = STUDIO_HEIGHT / RP_SHEET_SIDE };
    test_studio *studio = studio_reset(state);
    studio_add_block(studio, rp_xyz(0, 1, 0), rp_xyz(2, 2, 2), 0xcc6633);
    rp_colour tiles[RP_CHANNELS];
    photograph_view(studio, "gbuffer");
    for (int tile = 0; tile < RP_CHANNELS; tile++) {
        tiles[tile] = studio_pixel(studio, tile % RP_SHEET_SIDE * WIDTH + WIDTH / 2,
                                   tile / RP_SHEET_SIDE * HEIGHT + HEIGHT / 2);
    }
    for (int tile = 0; tile < RP_CHANNELS - 1; tile += 3) {
        photograph_view(studio, rp_surface_channel_names[tile]);
        assert_colour(studio_pixel(studio, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2), tiles[tile].red,
                      tiles[tile].green, tiles[tile].blue);
    }
}

static void a_ghost_tints_what_is_in_front_of_it_within_its_shape(void **state) {
    static rp_inspection inspection = {.shape_count = 1,
                                       .shapes = {{.centre = {{0, 1, 3}},
                                                   .radius = 0.6F,
                                                   .rotation = {0, 0, GLM_SQRT1_2f, GLM_SQRT1_2f},
                                                   .half_size = {{0, 1.5F, 0}},
                                                   .colour = {0, 0, 1, 1}}}};
    test_studio *studio = studio_reset(state);
    studio_add_block(studio, rp_xyz(0, 2, 0), rp_xyz(8, 4, 1), 0xcc2200);
    const vec3s places[] = {rp_xyz(1.3F, 1, 3), rp_xyz(0, 2, 3), rp_xyz(2.05F, 1.55F, 3)};
    rp_colour before[3];
    studio_photograph(studio);
    for (int index = 0; index < 3; index++) {
        before[index] = studio_colour_at(studio, places[index]);
    }
    studio->frame.inspection = &inspection;
    studio_photograph(studio);
    rp_colour within = studio_colour_at(studio, places[0]);
    assert_true(within.blue > before[0].blue + 0.1F && within.red > 0.5F * before[0].red);
    assert_near(studio_colour_at(studio, places[1]).blue, before[1].blue, 0.01);
    assert_near(studio_colour_at(studio, places[2]).blue, before[2].blue, 0.01);
}

// The same name twice, around a pass that does nothing.
static void draw_timed_frame(test_studio *studio) {
    rp_gpu *gpu = &studio->renderer.gpu;
    rp_inspection *inspection = calloc(1, sizeof *inspection);
    inspection->channels = RP_SHOWS_ALL_CHANNELS;
    rp_gpu_begin_frame(gpu);
    for (int draw = 0; draw < 4; draw++) {
        rp_channel_pass_draw(gpu, &studio->renderer.view, inspection);
        rp_begin_pass(gpu, "idle");
    }
    rp_gpu_end_frame(gpu);
    free(inspection);
}

static void each_pass_has_its_draw_calls_and_its_times(void **state) {
    test_studio *studio = studio_reset(state);
    rp_timing *timing = &studio->renderer.gpu.timing;
    photograph_view(studio, "gbuffer");
    for (rp_timing_mode mode = RP_TIMING_OFF; mode <= RP_TIMING_EXACT; mode++) {
        timing->mode = mode;
        rp_timing_reset(timing);
        for (int frame = 0; frame < 6; frame++) {
            draw_timed_frame(studio);
            glFinish();
        }
        rp_pass_cost busy = rp_timing_mean(timing, 1);
        assert_int_equal(timing->pass_count, 3);
        assert_string_equal(busy.name, "debug");
        assert_near(busy.draw_calls, 4, 0);
        assert_near(rp_timing_sum(timing).draw_calls, 4, 0);
        assert_near(rp_timing_draw_calls(timing, "idle"), 0, 0);
        assert_int_equal(timing->driver_frames, ((const int[]){0, 5, 6})[mode]);
        assert_int_equal(busy.cpu_ms > 0 && busy.driver_ms > 0, mode != RP_TIMING_OFF);
        assert_true(mode != RP_TIMING_EXACT ||
                    busy.process_ms > rp_timing_mean(timing, 2).process_ms);
    }
    timing->mode = RP_TIMING_OFF;
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void the_table_of_passes_shows_the_last_half_second(void **state) {
    test_studio *studio = studio_reset(state);
    rp_timing *timing = &studio->renderer.gpu.timing;
    photograph_view(studio, "gbuffer");
    rp_pass_table table = {0};
    const double moments[] = {10, 10.1, 10.4, 10.5, 10.55};
    for (size_t index = 0; index < SDL_arraysize(moments); index++) {
        rp_pass_table_read(&table, timing, RP_TIMING_EXACT, moments[index]);
        draw_timed_frame(studio);
    }
    assert_int_equal(table.shown.frames, 3);
    assert_near(table.shown.longest_frame_seconds, 0.3, 1e-9);
    assert_int_equal(table.row_count, 4);
    assert_near(table.rows[3].draw_calls, 4, 0);
    rp_pass_table_read(&table, timing, RP_TIMING_OFF, 11);
    assert_int_equal(timing->mode, RP_TIMING_OFF);
}

static bool press(rp_debug *debug, SDL_Scancode key, Uint16 modifiers) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .mod = modifiers}}};
    return rp_debug_hear(debug, &event, NULL, glms_vec2_zero());
}

TEST(the_keys_reach_the_views_that_the_list_names) {
    static rp_debug debug;
    for (SDL_Scancode key = SDL_SCANCODE_F3; key <= SDL_SCANCODE_F9; key++) {
        assert_true(press(&debug, key, 0));
    }
    assert_false(press(&debug, SDL_SCANCODE_F2, 0) || press(&debug, SDL_SCANCODE_RIGHT, 0));
    rp_debug_choice all = choice_of("skeletons,hit-boxes,ghosts,state,gbuffer,passes,net,ghosts");
    assert_true(all.skeletons && all.hit_boxes && all.ghosts && all.state);
    assert_memory_equal(&debug.choice, &all, sizeof all);
    press(&debug, SDL_SCANCODE_F7, KMOD_LSHIFT);
    press(&debug, SDL_SCANCODE_F7, KMOD_LSHIFT);
    assert_int_equal(debug.choice.channels, choice_of("position").channels);
}

static bool point(rp_sliders *sliders, Uint32 type, float across, float row) {
    const vec2s window = {{640, 360}};
    rp_rectangle room = sliders->room;
    int x = (int)((room.x + across * room.width) / 2);
    int y = (int)((room.y + (row + 0.5F) * room.height / RP_SLIDERS) / 2);
    SDL_Event click = {.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
    SDL_Event motion = {.motion = {.type = type, .x = x, .y = y}};
    return rp_sliders_hear(sliders, type == SDL_MOUSEMOTION ? &motion : &click, window);
}

TEST(the_sliders_follow_keys_and_the_mouse) {
    static rp_debug debug = {.choice.net = RP_NET_GRAPH_AND_SLIDERS};
    static rp_canvas canvas;
    rp_sliders *sliders = &debug.sliders;
    canvas.font = rp_font_create((const char *[]){NULL});
    rp_canvas_begin(&canvas, 16.0F / 9);
    rp_debug_draw(&debug, &canvas);
    rp_font_destroy(canvas.font);

    assert_false(point(sliders, SDL_MOUSEBUTTONDOWN, -1, RP_SLIDER_LOSS));
    assert_true(point(sliders, SDL_MOUSEBUTTONDOWN, 0.5F, RP_SLIDER_LOSS));
    assert_near(sliders->impairment.loss_down, 0.25, 1e-9);
    assert_true(point(sliders, SDL_MOUSEMOTION, 3, RP_SLIDER_LAG));
    assert_false(point(sliders, SDL_MOUSEBUTTONUP, 3, RP_SLIDER_LAG));
    assert_false(point(sliders, SDL_MOUSEMOTION, 0, RP_SLIDER_LOSS));
    assert_near(sliders->impairment.loss_up, 0.5, 1e-9);

    press(&debug, SDL_SCANCODE_DOWN, 0);
    press(&debug, SDL_SCANCODE_LEFT, 0);
    press(&debug, SDL_SCANCODE_RIGHT, 0);
    press(&debug, SDL_SCANCODE_RIGHT, 0);
    assert_near(sliders->impairment.round_trip_seconds, 0.02, 1e-9);
    assert_near(sliders->impairment.jitter_seconds, 0, 0);
    assert_false(press(&debug, SDL_SCANCODE_W, 0));
    press(&debug, SDL_SCANCODE_BACKSPACE, 0);
    assert_near(sliders->impairment.round_trip_seconds + sliders->impairment.loss_down, 0, 0);
}

// In each second: 5,000 bytes down, 1,000 up, 30 snapshots, 10 lost, and 10 corrections of 4 cm.
TEST(the_net_graph_gives_rates_at_any_frame_rate_and_starts_again_with_the_totals) {
    for (uint64_t tenths = 1; tenths <= 7; tenths += 3) {
        rp_net_graph graph = {0};
        for (uint64_t time = 1; time < 200; time += tenths) {
            rp_link_stats stats = {.round_trip_seconds = 0.08F,
                                   .bytes_received = 500 * time,
                                   .bytes_sent = 100 * time,
                                   .snapshots = 3 * time,
                                   .snapshots_lost = time,
                                   .corrections = time,
                                   .correction_metres = 0.04 * (double)time,
                                   .snapshot_gap_seconds = time == 169 ? 0.3F : 0.05F};
            rp_net_graph_note(&graph, &stats, (double)time / 10);
        }
        const float expected[RP_NET_MEASURES] = {80, 25, 40, 8, 10, 4, 50};
        for (rp_net_measure measure = 0; measure < RP_NET_MEASURES; measure++) {
            assert_near(rp_net_graph_measure(&graph, measure, 2), expected[measure], 1e-3);
        }
        assert_near(rp_net_graph_measure(&graph, RP_NET_GAP, 5), 300, 1e-3);
        rp_net_graph_note(&graph, &(rp_link_stats){.snapshots = 1}, 21);
        assert_near(rp_net_graph_measure(&graph, RP_NET_DOWN, 10), 0, 0);
    }
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_channel_shows_its_field_of_the_surface),
        cmocka_unit_test(the_channels_are_the_fields_of_surface_in_their_order),
        cmocka_unit_test(the_sheet_has_each_channel_in_its_tile),
        cmocka_unit_test(a_ghost_tints_what_is_in_front_of_it_within_its_shape),
        cmocka_unit_test(each_pass_has_its_draw_calls_and_its_times),
        cmocka_unit_test(the_table_of_passes_shows_the_last_half_second),
        cmocka_unit_test(the_keys_reach_the_views_that_the_list_names),
        cmocka_unit_test(the_sliders_follow_keys_and_the_mouse),
        cmocka_unit_test(
            the_net_graph_gives_rates_at_any_frame_rate_and_starts_again_with_the_totals),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

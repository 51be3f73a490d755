// What is done to a frame after it has been lit, and the screens that show frames in the world.
#include "render/studio.h"

#include <stdio.h>
#include <string.h>

enum {
    BLACK = 0,
    PALE = 0xc0c0c0,
    WHITE = 0xffffff,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff
};
enum { MIDDLE_X = STUDIO_WIDTH / 2, MIDDLE_Y = STUDIO_HEIGHT / 2 };

#define EYE_HEIGHT 20.0F

// The sun is behind the eye, so a ball shows its paint. A ball is a toon surface.
static void dress(test_studio *studio, const char *key, const char *value) {
    char text[1024];
    snprintf(text, sizeof text, "{`sun`: {`yaw`: 180, `pitch`: 3}, `%s`: %s}", key, value);
    studio_dress(studio, text);
}

static void photograph(test_studio *studio, const char *post) {
    dress(studio, "post", post);
    studio_photograph(studio);
}

// High over the floor, where z is the depth.
static test_studio *start(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, EYE_HEIGHT, 0), rp_xyz(0, EYE_HEIGHT, 1));
    return studio;
}

static float pixel_metres(float depth) {
    return 2 * tanf(0.45F) * depth / STUDIO_HEIGHT;
}

// By pixels from the top left.
static vec3s point_at(float across, float down, float depth) {
    return rp_xyz((MIDDLE_X - across) * pixel_metres(depth),
                  EYE_HEIGHT + (MIDDLE_Y - down) * pixel_metres(depth), depth);
}

static void add_card(test_studio *studio, int left, int top, int side, float depth,
                     uint32_t colour) {
    float half = (float)side / 2;
    float metres = (float)side * pixel_metres(depth);
    studio_add_block(studio, point_at((float)left + half, (float)top + half, depth),
                     rp_xyz(metres, metres, 0.001F), colour);
}

static void add_wall(test_studio *studio, uint32_t colour) {
    add_card(studio, -30, -70, 300, 20, colour);
}

static float brightness_at(const test_studio *studio, int across, int down) {
    return brightness_of(studio_pixel(studio, across, down));
}

// How many pixels of a row, within 10 of an edge, belong to neither side of it.
static int edge_width(const test_studio *studio, int across, int down) {
    float left = brightness_at(studio, across - 10, down);
    float right = brightness_at(studio, across + 10, down);
    assert_true(fabsf(left - right) > 0.3F);
    int width = 0;
    for (int each = across - 10; each < across + 10; each++) {
        float share = (brightness_at(studio, each, down) - left) / (right - left);
        width += share > 0.04F && share < 0.96F;
    }
    return width;
}

static double draw_calls(const test_studio *studio, const char *pass) {
    return rp_timing_draw_calls(&studio->renderer.gpu.timing, pass);
}

static void count_a_photo(test_studio *studio) {
    rp_timing_reset(&studio->renderer.gpu.timing);
    studio_photograph(studio);
}

static float colour_distance(rp_colour first, rp_colour second) {
    return fmaxf(fabsf(first.red - second.red),
                 fmaxf(fabsf(first.green - second.green), fabsf(first.blue - second.blue)));
}

static rp_colour middle_of(const test_studio *studio) {
    return studio_pixel(studio, MIDDLE_X, MIDDLE_Y);
}

static void plain_keeps_a_toon_colour_and_its_hue_where_aces_does_not(void **state) {
    enum { PAINT = 0xff7828 };
    test_studio *studio = start(state);
    studio_add_ball(studio, point_at(MIDDLE_X, MIDDLE_Y, 3), 1, PAINT);
    photograph(studio, "{}");
    assert_true(colour_distance(middle_of(studio), rp_rgb(PAINT)) < 0.015F);
    photograph(studio, "{`exposure`: 0.25}");
    assert_true(colour_distance(middle_of(studio), rp_rgb(0x803c14)) < 0.015F);
    photograph(studio, "{`tone`: `aces`}");
    assert_true(colour_distance(middle_of(studio), rp_rgb(PAINT)) > 0.08F);
    photograph(studio, "{`exposure`: 6}");
    assert_true(hue_distance(hue_of(middle_of(studio)), hue_of(rp_rgb(PAINT))) < 2);
    assert_true(brightness_of(middle_of(studio)) > brightness_of(rp_rgb(PAINT)) + 0.1F);

    studio->frame.post_wishes = (rp_post_wishes){.has_tone = true, .values.tone = RP_TONE_ACES};
    studio_photograph(studio);
    assert_true(hue_distance(hue_of(middle_of(studio)), hue_of(rp_rgb(PAINT))) > 10);
}

static void bloom_spreads_only_what_is_bright(void **state) {
    test_studio *studio = start(state);
    add_wall(studio, BLACK);
    studio_add_ball(studio, point_at(50, MIDDLE_Y, 5), 12 * pixel_metres(5), RED);
    studio->picture.capsules[0].glow = 1;
    studio_add_ball(studio, point_at(190, MIDDLE_Y, 5), 12 * pixel_metres(5), 0x00f000);
    photograph(studio, "{}");
    rp_colour by_glow = studio_pixel(studio, 50, MIDDLE_Y - 17);
    rp_colour by_paint = studio_pixel(studio, 190, MIDDLE_Y - 17);
    photograph(studio, "{`bloom`: {`essential`: true, `strength`: 2}}");
    rp_colour halo = studio_pixel(studio, 50, MIDDLE_Y - 17);
    assert_true(halo.red > by_glow.red + 0.15F && halo.blue < by_glow.blue + 0.02F);
    assert_true(studio_pixel(studio, 50, MIDDLE_Y - 40).red < halo.red - 0.1F);
    assert_true(colour_distance(studio_pixel(studio, 190, MIDDLE_Y - 17), by_paint) < 0.01F);
    photograph(studio, "{`bloom`: {`essential`: true, `strength`: 2, `threshold`: 0.2}}");
    assert_true(studio_pixel(studio, 190, MIDDLE_Y - 17).green > by_paint.green + 0.1F);
}

static void a_grade_changes_the_colours_and_the_corners(void **state) {
    test_studio *studio = start(state);
    add_wall(studio, 0x40a060);
    photograph(studio, "{}");
    rp_colour middle = middle_of(studio);
    rp_colour corner = studio_pixel(studio, 0, 0);
    studio->frame.grade.vignette = rp_rgb(RED);
    studio_photograph(studio);
    assert_true(colour_distance(middle_of(studio), middle) == 0);
    assert_true(colour_distance(studio_pixel(studio, 0, 0), rp_rgb(RED)) < 0.02F);
    studio->frame.grade = (rp_grade){.saturation = -1};
    studio_photograph(studio);
    assert_near(middle_of(studio).red, middle_of(studio).green, 0.005);

    studio->frame.grade = (rp_grade){.tint = rp_faded(rp_rgb(RED), 0.5F)};
    photograph(studio, "{`grade`: {`tint`: `#80ffff`, `vignette`: 0.5}}");
    assert_near(middle_of(studio).red, middle.red / 2, 0.01);
    assert_near(middle_of(studio).green, middle.green / 2, 0.01);
    assert_near(studio_pixel(studio, 0, 0).green, corner.green / 4, 0.01);
}

// Pale cards at 1.5, 5 and 15 m, whose left edges are at 20, 100 and 180.
static test_studio *start_with_cards(void **state) {
    test_studio *studio = start(state);
    add_wall(studio, BLACK);
    add_card(studio, 20, 60, 40, 1.5F, PALE);
    add_card(studio, 100, 60, 40, 5, PALE);
    add_card(studio, 180, 60, 40, 15, PALE);
    return studio;
}

static void assert_only_sharp(const test_studio *studio, int sharp_edge) {
    for (int edge = 20; edge <= 180; edge += 80) {
        int width = edge_width(studio, edge, 70);
        assert_in_range(width, edge == sharp_edge ? 0 : 6, edge == sharp_edge ? 0 : 13);
    }
}

// The blur's radius is 4.8 pixels. A width of 0 also means that there is no halo.
static void the_sharp_range_is_sharp_and_the_rest_is_not(void **state) {
    test_studio *studio = start_with_cards(state);
    photograph(studio, "{`focus`: {`from`: 4, `to`: 6, `blur`: 3}}");
    assert_only_sharp(studio, 100);
}

static void a_focus_follows_the_frame_and_gives_way_to_the_lens(void **state) {
    test_studio *studio = start_with_cards(state);
    photograph(studio, "{`focus`: {`follows`: true, `from`: -0.2, `to`: 1, `blur`: 3}}");
    assert_int_equal(edge_width(studio, 180, MIDDLE_Y), 0);
    studio->frame.focus_metres = 1.5F;
    studio_photograph(studio);
    assert_only_sharp(studio, 20);
    studio->frame.lens.focus = (rp_focus){14, 30, 0.03F, 1};
    studio_photograph(studio);
    assert_only_sharp(studio, 180);
}

static void what_is_near_blurs_over_what_is_sharp_and_what_is_far_does_not(void **state) {
    test_studio *studio = start(state);
    add_wall(studio, PALE);
    add_card(studio, 61, 21, 118, 5, BLACK);
    add_card(studio, 120, 60, 40, 1.5F, PALE);
    photograph(studio, "{`focus`: {`from`: 4, `to`: 6, `blur`: 3}}");
    assert_int_equal(edge_width(studio, 61, MIDDLE_Y), 0);
    assert_true(brightness_at(studio, 117, MIDDLE_Y) > brightness_at(studio, 100, MIDDLE_Y) + 0.1F);
}

static void add_spark(test_studio *studio, float across, float depth) {
    float radius = 3 * pixel_metres(depth);
    rp_picture_add_sprite(&studio->picture, (rp_sprite){.centre = point_at(across, MIDDLE_Y, depth),
                                                        .shape = RP_SPRITE_CLOUD,
                                                        .across = rp_xyz(radius, 0, 0),
                                                        .along = rp_xyz(0, radius, 0),
                                                        .colour = rp_rgb(WHITE)});
}

// Two sparks are before a far wall, and a near one before a sharp card.
static void a_translucent_thing_softens_and_fades_by_its_own_depth(void **state) {
    static const int blurred[] = {120, 200};
    test_studio *studio = start(state);
    add_wall(studio, BLACK);
    add_card(studio, 180, 60, 40, 5, BLACK);
    add_spark(studio, 40, 5);
    add_spark(studio, 120, 15);
    add_spark(studio, 200, 1.5F);
    photograph(studio, "{}");
    float core = brightness_at(studio, 40, MIDDLE_Y);
    photograph(studio, "{`focus`: {`from`: 4, `to`: 6, `blur`: 3}}");
    assert_near(brightness_at(studio, 40, MIDDLE_Y), core, 0.01);
    assert_near(brightness_at(studio, 43, MIDDLE_Y), brightness_at(studio, 50, MIDDLE_Y), 0.01);
    for (size_t index = 0; index < 2; index++) {
        int across = blurred[index];
        assert_true(brightness_at(studio, across, MIDDLE_Y) < 0.6F * core);
        assert_true(brightness_at(studio, across + 3, MIDDLE_Y) >
                    brightness_at(studio, across + 12, MIDDLE_Y) + 0.05F);
    }
}

static void so_does_a_flame(void **state) {
    test_studio *studio = start(state);
    add_wall(studio, BLACK);
    dress(studio, "lights", "[{`at`: [0, 20.1, 5], `flame`: 0.4, `range`: 1}]");
    studio_photograph(studio);
    float core = brightness_of(middle_of(studio));
    float beside = brightness_at(studio, MIDDLE_X + 12, MIDDLE_Y);
    studio->frame.lens.focus = (rp_focus){4, 6, 0.03F, 1};
    studio_photograph(studio);
    assert_near(brightness_of(middle_of(studio)), core, 0.01);
    assert_near(brightness_at(studio, MIDDLE_X + 12, MIDDLE_Y), beside, 0.01);
    studio->frame.lens.focus = (rp_focus){1, 2, 0.03F, 1};
    studio_photograph(studio);
    assert_true(brightness_of(middle_of(studio)) < 0.85F * core);
}

// A pale card covers all below a line through the middle, which rises by `slope` to the right.
static void add_slope(test_studio *studio, float slope) {
    vec3s along = glms_vec3_scale_as(rp_xyz(-1, slope, 0), 6);
    vec3s up = rp_xyz(along.y, -along.x, 0);
    rp_drawn_block block = {.centre = glms_vec3_sub(point_at(MIDDLE_X, MIDDLE_Y, 5), up),
                            .axes = {along, up, rp_xyz(0, 0, -0.001F)},
                            .colour = rp_rgb(PALE)};
    rp_picture_add_block(&studio->picture, block);
}

static float light_at(const test_studio *studio, int across, int down) {
    return rp_linear(studio_pixel(studio, across, down)).y;
}

// The mean distance, in pixels, of the edge as it is drawn from the true line.
static float edge_error(const test_studio *studio, float slope) {
    enum { REACH = 30, DEPTH = 4 };
    float sum = 0;
    for (int across = MIDDLE_X - REACH; across < MIDDLE_X + REACH; across++) {
        float line = MIDDLE_Y - slope * ((float)(across - MIDDLE_X) + 0.5F);
        int top = (int)line - DEPTH;
        float dark = light_at(studio, across, top);
        float bright = light_at(studio, across, top + 2 * DEPTH);
        float drawn = (float)top;
        for (int down = top; down < top + 2 * DEPTH; down++) {
            drawn += (bright - light_at(studio, across, down)) / (bright - dark);
        }
        sum += fabsf(drawn - line);
    }
    return sum / (2 * REACH);
}

static float error_with(test_studio *studio, const char *kind, float slope) {
    char post[128];
    snprintf(post, sizeof post, "{`anti_aliasing`: `%s`}", kind);
    photograph(studio, post);
    return edge_error(studio, slope);
}

// Without anti-aliasing an edge is out by a quarter of a pixel on average.
static void edges_get_smoother(void **state) {
    static const float slopes[] = {0.07F, -0.37F};
    for (size_t index = 0; index < 2; index++) {
        test_studio *studio = start(state);
        add_wall(studio, 0x606060);
        add_slope(studio, slopes[index]);
        assert_near(error_with(studio, "off", slopes[index]), 0.25, 0.03);
        assert_true(error_with(studio, "fast", slopes[index]) < 0.21F);
        assert_true(error_with(studio, "fine", slopes[index]) < 0.1F);
        studio->frame.post_wishes.supersampling = 2;
        assert_true(error_with(studio, "off", slopes[index]) < 0.13F);
    }
}

static void fine_anti_aliasing_leaves_a_square_as_it_is(void **state) {
    test_studio *studio = start_with_cards(state);
    photograph(studio, "{`anti_aliasing`: `fine`}");
    assert_int_equal(edge_width(studio, 100, 60), 0);
    assert_int_equal(edge_width(studio, 100, 62), 0);
}

static void the_world_shrinks_and_what_lies_over_it_does_not(void **state) {
    test_studio *studio = start_with_cards(state);
    rp_canvas *canvas = calloc(1, sizeof *canvas);
    canvas->font = rp_font_create((const char *const[]){NULL});
    rp_canvas_begin(canvas, 1.5F);
    rp_canvas_panel(canvas, (rp_rectangle){canvas->width / 2, 0, 200, 100}, 2, rp_rgb(WHITE));
    studio->frame.canvas = canvas;
    studio->frame.shrinkage = 0.6F;
    photograph(studio, "{}");
    assert_int_equal(studio->renderer.view.light.size.width, 96);
    assert_in_range(edge_width(studio, 100, 70), 2, 4);
    assert_int_equal(edge_width(studio, MIDDLE_X, 8), 0);
    rp_font_destroy(canvas->font);
    free(canvas);
}

// A panel 5 m ahead, which takes up the middle half of the view.
static void hang(test_studio *studio, const char *feed, const char *more) {
    char screens[512];
    snprintf(screens, sizeof screens,
             "{`feeds`: {`a`: {%s}}, `panels`: [{`feed`: `a`, `at`: [0, 20, 5], `yaw`: 180,"
             " `width`: 3.623, `height`: 2.415}]}%s",
             feed, more);
    dress(studio, "screens", screens);
    rp_stage_screens_add_cases(&studio->stage.screens, &studio->picture);
}

static void run(test_studio *studio, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        studio->frame.seconds += 1;
        count_a_photo(studio);
    }
}

static bool is_hue(rp_colour colour, uint32_t hue) {
    rp_colour grey = {brightness_of(colour), brightness_of(colour), brightness_of(colour), 1};
    return colour_distance(colour, grey) > 0.2F &&
           hue_distance(hue_of(colour), hue_of(rp_rgb(hue))) < 15;
}

// The frame's tint has been applied once to what is before tone mapping, and twice to what is
// after.
static void a_screen_shows_the_frame_before_or_after_tone_mapping(void **state) {
    static const char *const feeds[] = {"`shows`: `light`", "`shows`: `frame`"};
    for (size_t index = 0; index < 2; index++) {
        test_studio *studio = start(state);
        studio_add_ball(studio, point_at(30, 30, 5), 0.6F, GREEN);
        hang(studio, feeds[index], "");
        studio->frame.grade.tint = rp_rgb(0xff80ff);
        run(studio, 2);
        assert_near(studio_pixel(studio, 30, 30).green, 0.5, 0.02);
        rp_colour shown = studio_pixel(studio, 60 + 30 / 2, 40 + 30 / 2);
        assert_near(shown.green, index == 0 ? 0.5 : 0.25, 0.02);
        assert_true(shown.red < 0.15F);
    }
}

static void a_screen_that_shows_itself_does_not_run_away(void **state) {
    static const char *const feeds[] = {"`shows`: `light`", "`shows`: `frame`"};
    for (size_t index = 0; index < 2; index++) {
        test_studio *studio = start(state);
        add_wall(studio, 0x606060);
        hang(studio, feeds[index],
             ", `post`: {`exposure`: 2, `bloom`: {`threshold`: 0.3, `strength`: 1, `essential`: "
             "true}}");
        run(studio, 5);
        float outer = brightness_at(studio, 70, MIDDLE_Y);
        float inner = brightness_at(studio, 95, MIDDLE_Y);
        assert_true(outer > 0.3F && outer < 0.95F);
        assert_true(inner > 0.1F && inner < 0.9F * outer);
        assert_true(brightness_of(middle_of(studio)) < inner);
    }
}

#define CAMERA "`shows`: `camera`, `at`: [0, 20, -30], `target`: [0, 20, -20]"

// The balls are behind the player.
static void a_camera_shows_its_target_or_follows_its_subject(void **state) {
    test_studio *studio = start(state);
    studio_add_ball(studio, rp_xyz(0, 20, -20), 1, RED);
    studio_add_ball(studio, rp_xyz(3, 22, -20), 1, GREEN);
    hang(studio, CAMERA ", `follows`: `leader`, `framing`: 2", "");
    run(studio, 1);
    assert_true(is_hue(middle_of(studio), RED));
    assert_true(is_hue(studio_pixel(studio, MIDDLE_X - 29, MIDDLE_Y - 19), GREEN));
    assert_false(is_hue(studio_pixel(studio, MIDDLE_X + 25, MIDDLE_Y), RED));

    studio->frame.subjects[RP_SUBJECT_LEADER] = (rp_subject){7, rp_xyz(3, 22, -20)};
    run(studio, 1);
    assert_true(is_hue(studio_pixel(studio, MIDDLE_X + 25, MIDDLE_Y), GREEN));
    assert_true(is_hue(studio_pixel(studio, MIDDLE_X - 25, MIDDLE_Y), GREEN));
}

static bool has_filmed(const test_studio *studio) {
    return draw_calls(studio, "lighting") > 1;
}

static void a_camera_keeps_its_rate_and_rests_while_its_screen_is_out_of_sight(void **state) {
    test_studio *studio = start(state);
    hang(studio, CAMERA ", `rate`: 2, `rows`: 720", "");
    int pictures = 0;
    for (int frame = 0; frame < 6; frame++) {
        studio->frame.seconds = (float)frame / 6;
        count_a_photo(studio);
        pictures += has_filmed(studio);
    }
    assert_int_equal(pictures, 2);
    assert_int_equal(studio->renderer.world.panels.pictures[0].size.height, 90);

    add_card(studio, 20, -20, 200, 2, BLUE);
    run(studio, 2);
    assert_false(has_filmed(studio));
    studio->picture.block_count--;
    run(studio, 2);
    assert_true(has_filmed(studio));
    studio_look(studio, rp_xyz(0, 20, 0), rp_xyz(0, 20, -1));
    run(studio, 1);
    assert_false(has_filmed(studio));
    studio_look(studio, rp_xyz(0, 20, 10), rp_xyz(0, 20, 5));
    run(studio, 1);
    assert_false(has_filmed(studio));
}

static float contrast_around_middle(const test_studio *studio) {
    float least = 1;
    float most = 0;
    for (int index = 0; index < 100; index++) {
        float red = studio_pixel(studio, MIDDLE_X + index % 10, MIDDLE_Y + index / 10).red;
        least = fminf(least, red);
        most = fmaxf(most, red);
    }
    return most - least;
}

static void a_screen_is_made_of_lamps_only_from_close_by(void **state) {
    test_studio *studio = start(state);
    studio_add_ball(studio, rp_xyz(0, 20, -20), 4, 0xa00000);
    hang(studio, CAMERA, "");
    run(studio, 1);
    assert_true(contrast_around_middle(studio) < 0.03F);
    studio_look(studio, rp_xyz(0, 20, 4.7F), rp_xyz(0, 20, 5));
    run(studio, 1);
    assert_true(contrast_around_middle(studio) > 0.5F);
}

static void assert_problem(test_studio *studio, const char *stage, const char *part) {
    studio_write(studio, "art/stages/studio.json", stage);
    rp_view_stage_read(&studio->stage, studio->art, "studio");
    const char *problem = rp_art_next_problem(studio->art);
    assert_non_null(problem);
    assert_contains(problem, "art/stages/studio.json:1:");
    assert_contains(problem, part);
    assert_null(rp_art_next_problem(studio->art));
}

static void a_mistake_is_named_and_a_panel_without_a_feed_shows_a_test_card(void **state) {
    test_studio *studio = start(state);
    assert_problem(studio, "{`post`: {`focus`: {`from`: 6, `to`: 4}}}", "greater than");
    assert_problem(studio, "{`post`: {`tone`: `acid`}}", "aces");
    assert_problem(studio, "{`screens`: {`feeds`: {`a`: {`shows`: `light`, `rows`: 9999}}}}",
                   "720");
    assert_problem(studio,
                   "{`screens`: {`feeds`: {`a`: {`shows`: `light`}, `b`: {`shows`: `light`}, `c`: "
                   "{`shows`: `light`}, `d`: {`shows`: `light`}, `e`: {`shows`: `light`}}}}",
                   "at most 4 feeds");
    assert_problem(studio, "{`screens`: {`panels`: [{`feed`: `a`, `at`: [0, 20, 5], `yaw`: 180}]}}",
                   "no feed of this name");
    studio_photograph(studio);
    assert_true(is_hue(middle_of(studio), GREEN));
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_keeps_a_toon_colour_and_its_hue_where_aces_does_not),
        cmocka_unit_test(bloom_spreads_only_what_is_bright),
        cmocka_unit_test(a_grade_changes_the_colours_and_the_corners),
        cmocka_unit_test(the_sharp_range_is_sharp_and_the_rest_is_not),
        cmocka_unit_test(a_focus_follows_the_frame_and_gives_way_to_the_lens),
        cmocka_unit_test(what_is_near_blurs_over_what_is_sharp_and_what_is_far_does_not),
        cmocka_unit_test(a_translucent_thing_softens_and_fades_by_its_own_depth),
        cmocka_unit_test(so_does_a_flame),
        cmocka_unit_test(edges_get_smoother),
        cmocka_unit_test(fine_anti_aliasing_leaves_a_square_as_it_is),
        cmocka_unit_test(the_world_shrinks_and_what_lies_over_it_does_not),
        cmocka_unit_test(a_screen_shows_the_frame_before_or_after_tone_mapping),
        cmocka_unit_test(a_screen_that_shows_itself_does_not_run_away),
        cmocka_unit_test(a_camera_shows_its_target_or_follows_its_subject),
        cmocka_unit_test(a_camera_keeps_its_rate_and_rests_while_its_screen_is_out_of_sight),
        cmocka_unit_test(a_screen_is_made_of_lamps_only_from_close_by),
        cmocka_unit_test(a_mistake_is_named_and_a_panel_without_a_feed_shows_a_test_card),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

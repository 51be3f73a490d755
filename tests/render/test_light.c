#include "render/studio.h"

#include <stb_image_write.h>
#include <string.h>

// Only lamps give light.
#define DARK "`sun`: {`strength`: 0}, `sky`: {`strength`: 0}, `fog`: {`distance`: 100000}"

static float brightness_at(const test_studio *studio, float x, float y, float z) {
    return brightness_of(studio_colour_at(studio, rp_xyz(x, y, z)));
}

static bool has_hue(rp_colour colour, float hue) {
    return brightness_of(colour) > 0.1F && hue_distance(hue_of(colour), hue) < 25;
}

static void photograph(test_studio *studio, const char *stage) {
    studio_dress(studio, stage);
    studio_photograph(studio);
}

enum { RED = 0, GREEN = 120, BLUE = 230 };

static void the_sky_is_blue_by_day_orange_at_dusk_and_starry_by_night(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 2, 0), rp_xyz(0, 6, 10));
    photograph(studio, "{`sun`: {`yaw`: 180, `pitch`: 60}, `sky`: {`clouds`: 0}}");
    rp_colour noon = studio_pixel(studio, STUDIO_WIDTH / 2, 0);
    assert_true(has_hue(noon, 215));
    assert_true(brightness_at(studio, 0, 8, 100) > brightness_of(noon) + 0.1F);

    photograph(studio, "{`sun`: {`yaw`: 180, `pitch`: 60}, `sky`: {`clouds`: 1}}");
    assert_true(studio_pixel(studio, STUDIO_WIDTH / 2, 0).red > noon.red + 0.15F);

    photograph(studio, "{`sun`: {`yaw`: 0, `pitch`: 1}, `sky`: {`clouds`: 0}}");
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(30, 5, 100)), 30));

    photograph(studio, "{`sun`: {`pitch`: -30}, `moon`: {`yaw`: 180}, `sky`: {`clouds`: 0}}");
    int bright = 0;
    for (int index = 0; index < STUDIO_WIDTH * STUDIO_HEIGHT / 2; index++) {
        bright +=
            brightness_of(studio_pixel(studio, index % STUDIO_WIDTH, index / STUDIO_WIDTH)) > 0.35F;
    }
    assert_in_range(bright, 10, 400);
}

static void the_sky_lights_what_the_sun_does_not(void **state) {
    test_studio *studio = studio_reset(state);
    photograph(studio, "{`sun`: {`strength`: 0}, `sky`: {`tint`: `#00ff00`}}");
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(0, 0, 0)), GREEN));
}

// A floor, and a roof 2 m square and 2 m over it at each distance.
static void build_roofs(test_studio *studio, float near, float far) {
    rp_triangle level[6];
    const float squares[3][3] = {{0, 20, 45}, {2, near, 1}, {2, far, 1}}; // height, z, half side
    for (size_t index = 0; index < 3; index++) {
        float y = squares[index][0];
        float z = squares[index][1];
        float half = squares[index][2];
        rp_vector low = {-half, y, z - half};
        rp_vector high = {half, y, z + half};
        level[2 * index] =
            (rp_triangle){.corners = {low, {-half, y, z + half}, high}, .colour = 0xa0a0a0};
        level[2 * index + 1] =
            (rp_triangle){.corners = {low, high, {half, y, z - half}}, .colour = 0xa0a0a0};
    }
    assert_true(rp_level_pass_load(&studio->renderer.world.solids.level, level, 6));
}

static void shadows_fall_near_and_far_and_follow_what_moves(void **state) {
    test_studio *studio = studio_reset(state);
    build_roofs(studio, 0, 42);
    studio_dress(studio, "{`sun`: {`yaw`: 90, `pitch`: 45}, `fog`: {`distance`: 100000}}");
    studio->frame.lens =
        rp_lens_at(rp_xyz(-2, 14, -12), rp_xyz(0, -14, 24), rp_xyz(0, 1, 0), 0.75F, 1.5F);
    for (rp_quality quality = RP_QUALITY_LOW; quality <= RP_QUALITY_MEDIUM; quality++) {
        studio->renderer.gpu.quality = quality;
        for (int step = 0; step < 2; step++) {
            float z = 4 + 4 * (float)step;
            rp_picture_clear(&studio->picture);
            studio_add_block(studio, rp_xyz(-4, 2, z), rp_xyz(2, 0.1F, 2), 0xffffff);
            studio_photograph(studio);
            float sunny = brightness_at(studio, 4, 0, 4);
            assert_true(brightness_at(studio, -2, 0, 0) < 0.75F * sunny);
            assert_true(brightness_at(studio, -2, 0, 42) < 0.75F * sunny);
            assert_true(brightness_at(studio, 4, 0, 42) > 0.9F * sunny);
            assert_true(brightness_at(studio, -6, 0, z) < 0.75F * sunny);
            assert_true(brightness_at(studio, -6, 0, 12 - z) > 0.9F * sunny);
        }
    }
}

// The cascades are dragged away and back, and so come to rest at another place.
static void the_edge_of_a_shadow_stays_put_when_its_cascade_moves(void **state) {
    test_studio *studio = studio_reset(state);
    build_roofs(studio, 0, 42);
    studio_look(studio, rp_xyz(-2, 1.5F, -2), rp_xyz(-2, 0, 0));
    rp_lens lens = studio->frame.lens;
    photograph(studio, "{`sun`: {`yaw`: 70, `pitch`: 45}}");
    unsigned char before[STUDIO_HEIGHT][STUDIO_WIDTH][3];
    memcpy(before, studio->pixels, sizeof before);
    vec3s first_centre = studio->renderer.world.daylight.shadows.cascades[0].centre;

    studio_look(studio, rp_xyz(20, 1.5F, -2), rp_xyz(20, 0, 0));
    studio_photograph(studio);
    studio_look(studio, rp_xyz(-1.013F, 1.77F, -1.31F), rp_xyz(-1, 0, 1));
    studio_photograph(studio);
    studio->frame.lens = lens;
    studio_photograph(studio);
    assert_true(glms_vec3_distance(first_centre,
                                   studio->renderer.world.daylight.shadows.cascades[0].centre) >
                0.5F);
    for (int row = 0; row < STUDIO_HEIGHT / 2 + 30; row++) {
        for (int column = 0; column < STUDIO_WIDTH; column++) {
            assert_true(abs(before[row][column][0] - studio->pixels[row][column][0]) <= 3);
        }
    }
}

static void a_toon_surface_does_not_shadow_itself_from_close_by(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 1, -2), rp_xyz(0, 1, 0));
    studio_add_ball(studio, rp_xyz(0, 1, 0), 0.5F, 0xe0b090);
    photograph(studio, "{`sun`: {`yaw`: 180, `pitch`: 40}}");
    float bare = brightness_at(studio, 0, 1, -0.5F);
    studio_add_ball(studio, rp_xyz(0, 1.12F, -0.66F), 0.08F, 0xe0b090);
    studio_photograph(studio);
    assert_float_equal(brightness_at(studio, 0, 1, -0.5F), bare, 0.02F);
    studio_add_ball(studio, rp_xyz(0, 2.29F, -2.03F), 0.3F, 0xe0b090);
    studio_photograph(studio);
    assert_true(brightness_at(studio, 0, 1, -0.5F) < 0.85F * bare);
}

static void a_corner_gets_less_of_the_sky_than_open_ground(void **state) {
    test_studio *studio = studio_reset(state);
    studio->renderer.gpu.quality = RP_QUALITY_MEDIUM;
    studio_look(studio, rp_xyz(0, 3, -3), rp_xyz(0, 0, 0));
    studio_dress(studio, "{`sun`: {`strength`: 0}}");
    studio_photograph(studio);
    float corner = brightness_at(studio, 0, 0, -0.1F);
    float open = brightness_at(studio, 0, 0, -1.5F);
    studio_add_block(studio, rp_xyz(0, 1, 1), rp_xyz(6, 2, 2), 0xa0a0a0);
    studio_photograph(studio);
    assert_true(brightness_at(studio, 0, 0, -0.1F) < 0.9F * corner);
    assert_float_equal(brightness_at(studio, 0, 0, -1.5F), open, 0.01F);
}

static void
a_toon_surface_keeps_its_hue_under_a_red_lamp_and_a_physical_one_does_not(void **state) {
    enum { PAINT = 0x80b080 };
    test_studio *studio = studio_reset(state);
    studio_add_ball(studio, rp_xyz(-1.5F, 1, 0), 1, PAINT);
    studio_add_block(studio, rp_xyz(1.5F, 1, 0), rp_xyz(2, 2, 2), PAINT);
    photograph(studio, "{" DARK "}");
    float unlit = brightness_at(studio, -1, 1.6F, -0.6F);
    rp_picture_add_lamp(&studio->picture,
                        (rp_lamp){.position = {{0, 1, -3}}, .range = 8, .light = {{3, 0, 0}}});
    studio_photograph(studio);
    assert_true(hue_distance(hue_of(studio_colour_at(studio, rp_xyz(-1, 1.6F, -0.6F))), GREEN) < 3);
    assert_true(brightness_at(studio, -1, 1.6F, -0.6F) > unlit + 0.03F);
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(1.5F, 1, -1)), RED));
    assert_true(brightness_at(studio, 0, 0, 6) < 0.01F);
}

static void each_of_hundreds_of_lamps_lights_its_own_patch(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 23, -0.01F), rp_xyz(0, 0, 0));
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 25; column++) {
            rp_lamp lamp = {.position = {{(float)column - 12, 0.25F, (float)row - 10}},
                            .range = 0.6F};
            lamp.light.raw[(row + column) % 3] = 2;
            rp_picture_add_lamp(&studio->picture, lamp);
        }
    }
    photograph(studio, "{" DARK "}");
    for (size_t index = 0; index < studio->picture.lamp_count; index++) {
        const rp_lamp *lamp = &studio->picture.lamps[index];
        assert_true(has_hue(studio_colour_at(studio, rp_raised(lamp->position, -0.25F)),
                            60 * lamp->light.y + 120 * lamp->light.z));
    }
}

// It lights a circle of 3 m on the floor.
static void shine_spot(test_studio *studio, const char *pattern) {
    char stage[512];
    snprintf(stage, sizeof stage,
             "{" DARK ", `lights`: [{`at`: [0, 3, 0], `towards`: [0, 0, 0], `cone`: 90, "
             "`softness`: 0.05, `range`: 30, `pattern`: `%s`}]}",
             pattern);
    studio_look(studio, rp_xyz(0, 8, -0.01F), rp_xyz(0, 0, 0));
    photograph(studio, stage);
}

static void a_spot_lights_its_cone_through_its_pattern(void **state) {
    test_studio *studio = studio_reset(state);
    shine_spot(studio, "none");
    for (int step = 0; step < 16; step++) {
        vec3s out = rp_heading(GLM_PIf * (float)step / 8, 0);
        assert_true(brightness_at(studio, 2.75F * out.x, 0, 2.75F * out.z) > 0.3F);
        assert_true(brightness_at(studio, 3.15F * out.x, 0, 3.15F * out.z) < 0.02F);
    }
    shine_spot(studio, "window");
    assert_true(brightness_at(studio, 1, 0, 1) > 0.3F);
    assert_true(brightness_at(studio, -1, 0, -1) > 0.3F);
    assert_true(brightness_at(studio, 0, 0, 1) < 0.02F);
}

static void add_image(void *art, void *bytes, int size) {
    assert_int_equal(rp_art_add(art, "art/slide.png", bytes, (size_t)size), RP_OK);
}

static void a_spot_projects_an_image_upright_and_a_broken_one_as_a_checker(void **state) {
    static const unsigned char slide[2][2][3] = {{{255, 0, 0}, {0, 255, 0}},
                                                 {{0, 0, 255}, {255, 255, 0}}};
    static const char stage[] = "{" DARK ", `lights`: [{`at`: [0, 2, -2], `towards`: [0, 2, 0], "
                                "`cone`: 90, `range`: 30, `pattern`: `art/slide.png`}]}";
    test_studio *studio = studio_reset(state);
    studio_add_block(studio, rp_xyz(0, 2, 0.5F), rp_xyz(6, 4, 1), 0xffffff);
    stbi_flip_vertically_on_write(0);
    assert_true(stbi_write_png_to_func(add_image, studio->art, 2, 2, 3, slide, 0));
    photograph(studio, stage);
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(1, 3, 0)), RED));
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(-1, 3, 0)), GREEN));
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(1, 1, 0)), BLUE));

    studio_write(studio, "art/slide.png", "no image");
    photograph(studio, stage);
    assert_non_null(strstr(rp_art_next_problem(studio->art), "art/stages/studio.json:1:"));
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(0.25F, 2.25F, 0)), 300));
}

static void a_beam_and_its_bulb_are_seen_unless_something_stands_before_them(void **state) {
    test_studio *studio = studio_reset(state);
    studio_add_block(studio, rp_xyz(0, 2, -2), rp_xyz(3, 0.6F, 0.1F), 0xffffff);
    photograph(studio,
               "{" DARK ", `lights`: [{`at`: [0, 0.3, 0], `towards`: [0, 9, 0], `cone`: 30, "
               "`colour`: `#00ff00`, `strength`: 2, `range`: 20, `beam`: 1, `bulb`: 0.1}, "
               "{`at`: [3, 1, 0], `colour`: `#ff0000`, `range`: 0.1, `flame`: 1}]}");
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(0, 3.2F, 0)), GREEN));
    assert_true(brightness_at(studio, 1.2F, 3.2F, 0) < 0.02F);
    assert_true(brightness_at(studio, 0, 2, -2) < 0.02F);
    assert_true(brightness_at(studio, 0, 0.3F, 0) > 0.7F);
    assert_true(studio_colour_at(studio, rp_xyz(3, 0.75F, 0)).red > 0.9F);
}

// The fog is white and the wall black, so the light of a pixel is the share that is hidden.
static float hidden_share(const test_studio *studio, float height) {
    float shown = brightness_at(studio, 0, height, 14) / brightness_at(studio, 200, 1, 400);
    return shown * shown;
}

static void fog_hides_half_at_its_distance_and_mist_thins_upwards(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 1, -6), rp_xyz(0, 1, 0));
    studio_add_block(studio, rp_xyz(0, 5, 14.5F), rp_xyz(6, 10, 1), 0x000000);
    photograph(studio, "{`sun`: {`strength`: 0}, `fog`: {`distance`: 20, `colour`: `#b0b0b0`}}");
    assert_float_equal(hidden_share(studio, 1), 0.5F, 0.06F);
    photograph(studio, "{`sun`: {`strength`: 0}, `fog`: {`distance`: 100000, `colour`: `#b0b0b0`, "
                       "`mist`: {`distance`: 10, `level`: 0, `height`: 1}}}");
    assert_float_equal(hidden_share(studio, 1), 0.5F, 0.06F);
    assert_true(hidden_share(studio, 8) < 0.2F);
}

// The sun comes through a gap between two roofs, before a black wall.
static void a_shaft_stands_where_the_sun_comes_through(void **state) {
    test_studio *studio = studio_reset(state);
    studio->renderer.gpu.quality = RP_QUALITY_MEDIUM;
    studio_look(studio, rp_xyz(0, 2, -6), rp_xyz(0, 2, 0));
    studio_add_block(studio, rp_xyz(0, 4, 4), rp_xyz(20, 8, 1), 0x000000);
    studio_add_block(studio, rp_xyz(0, 6, -6), rp_xyz(20, 0.2F, 10), 0x000000);
    studio_add_block(studio, rp_xyz(-5.5F, 6, 2), rp_xyz(9, 0.2F, 6), 0x000000);
    studio_add_block(studio, rp_xyz(5.5F, 6, 2), rp_xyz(9, 0.2F, 6), 0x000000);
    photograph(studio, "{`sun`: {`pitch`: 90}, `sky`: {`strength`: 0}, `fog`: {`shafts`: 8}}");
    assert_true(brightness_at(studio, 0, 2, 3.5F) > brightness_at(studio, 4, 2, 3.5F) + 0.15F);
    assert_true(brightness_at(studio, 4, 2, 3.5F) < 0.08F);
}

static void a_mirror_shows_what_is_above_it_in_its_tint(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 2, -6), rp_xyz(0, 0, 0));
    studio_add_ball(studio, rp_xyz(1, 1.2F, 0), 0.5F, 0xff0000);
    studio_add_ball(studio, rp_xyz(-1, 1.2F, 0), 0.5F, 0x00ff00);
    photograph(studio, "{`mirrors`: [{`at`: [0, 0, 0], `width`: 6, `length`: 8, `strength`: 1}]}");
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(1, -1.2F, 0)), RED));
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(-1, -1.2F, 0)), GREEN));
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(1, 1.2F, 0)), RED));

    photograph(studio, "{`mirrors`: [{`at`: [0, 0, 0], `width`: 6, `length`: 8, `strength`: 1, "
                       "`tint`: `#00ffff`}]}");
    assert_true(studio_colour_at(studio, rp_xyz(1, -1.2F, 0)).red < 0.1F);
}

static void a_wall_mirror_shows_what_is_behind_the_eye_and_costs_nothing_unseen(void **state) {
    test_studio *studio = studio_reset(state);
    studio_add_ball(studio, rp_xyz(1, 2, -9), 0.8F, 0xff0000);
    photograph(studio, "{`mirrors`: [{`at`: [0, 2, 0], `yaw`: 180, `pitch`: 0, `width`: 3}]}");
    assert_true(has_hue(studio_colour_at(studio, rp_xyz(1, 2, 9)), RED));
    assert_false(has_hue(studio_colour_at(studio, rp_xyz(-1, 2, 9)), RED));
    assert_int_equal(studio->renderer.world.mirrors.count, 1);

    studio_look(studio, rp_xyz(0, 2, -6), rp_xyz(9, 2, -6));
    studio_photograph(studio);
    assert_int_equal(studio->renderer.world.mirrors.count, 0);
    studio_look(studio, rp_xyz(0, 2, 6), rp_xyz(0, 2, 0));
    studio_photograph(studio);
    assert_int_equal(studio->renderer.world.mirrors.count, 0);
}

static rp_lamp lamp_at(const test_studio *studio, size_t index, float seconds) {
    assert_true(index < studio->stage.lights.count);
    return rp_light_at(&studio->stage.lights.lights[index], seconds);
}

static void assert_at(vec3s found, float x, float y, float z) {
    assert_true(glms_vec3_distance(found, rp_xyz(x, y, z)) < 0.01F);
}

static void lights_are_copied_and_sweep_cycle_and_flicker_by_the_clock(void **state) {
    test_studio *studio = studio_reset(state);
    studio_dress(studio,
                 "{`lights`: [{`at`: [0, 1, 5], `towards`: [0, 1, 6], `ring`: {`count`: 4}, "
                 "`row`: {`count`: 2, `step`: [0, 1, 0]}, `stagger`: 0.5, `sweep`: {`across`: 30, "
                 "`seconds`: 4}, "
                 "`colour`: [`#ff0000`, `#0000ff`], `cycle_seconds`: 2, `spin`: 90}, {`at`: [0, 0, "
                 "0], `flicker`: 0.5}]}");
    assert_at(lamp_at(studio, 3, 0).position, 5, 2, 0);
    assert_at(lamp_at(studio, 2, 0).direction, 1, 0, 0);
    assert_at(lamp_at(studio, 0, 1).direction, -0.5F, 0, 0.866F);
    assert_at(lamp_at(studio, 1, 1).direction, 0.5F, 0, 0.866F);
    assert_at(lamp_at(studio, 0, 0.25F).light, 1, 0, 0);
    assert_at(lamp_at(studio, 0, 0.75F).light, 0.5F, 0, 0.5F);
    assert_at(lamp_at(studio, 0, 1.25F).light, 0, 0, 1);
    assert_at(lamp_at(studio, 0, 0).across, -1, 0, 0);
    assert_at(lamp_at(studio, 0, 2).across, 1, 0, 0);
    float least = 1;
    float most = 0;
    for (int step = 0; step < 200; step++) {
        least = fminf(least, lamp_at(studio, 8, (float)step / 20).light.x);
        most = fmaxf(most, lamp_at(studio, 8, (float)step / 20).light.x);
    }
    assert_true(least >= 0.5F && least < 0.65F && most > 0.85F && most <= 1);
}

static void a_mistake_in_a_stage_is_named_and_the_rest_is_drawn(void **state) {
    static const char *const cases[][2] = {
        {"{`lights`: [{`at`: [0, 1, 0], `row`: {`count`: 99}, `ring`: {`count`: 6}}]}",
         "at most 512 lights"},
        {"{`lights`: [{`at`: [0, 1, 0], `towards`: [0, 1, 0]}]}", "its own place"},
        {"{`lights`: [{`at`: [0, 1, 0], `cone`: 20}]}", "needs \"towards\""},
        {"{`lights`: [{`at`: [0, 1, 0], `towards`: [0, 0, 0], `pattern`: `stars`}]}", "star"},
        {"{`lights`: [{`range`: 2}]}", "\"at\""},
        {"{`mirrors`: [{`at`: [0, 0, 0], `width`: 0}]}", "0.01"},
        {"{`fog`: {`mist`: {`heigth`: 1}}}", "height"}};
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 2, -20), rp_xyz(0, 0, -30));
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        studio_write(studio, "art/stages/studio.json", cases[index][0]);
        rp_view_stage_read(&studio->stage, studio->art, "studio");
        const char *problem = rp_art_next_problem(studio->art);
        assert_non_null(problem);
        assert_non_null(strstr(problem, "art/stages/studio.json:1:"));
        assert_non_null(strstr(problem, cases[index][1]));
        studio_photograph(studio);
        assert_true(brightness_at(studio, 0, 0, -26) > 0.3F);
    }
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_is_blue_by_day_orange_at_dusk_and_starry_by_night),
        cmocka_unit_test(the_sky_lights_what_the_sun_does_not),
        cmocka_unit_test(shadows_fall_near_and_far_and_follow_what_moves),
        cmocka_unit_test(the_edge_of_a_shadow_stays_put_when_its_cascade_moves),
        cmocka_unit_test(a_toon_surface_does_not_shadow_itself_from_close_by),
        cmocka_unit_test(a_corner_gets_less_of_the_sky_than_open_ground),
        cmocka_unit_test(a_toon_surface_keeps_its_hue_under_a_red_lamp_and_a_physical_one_does_not),
        cmocka_unit_test(each_of_hundreds_of_lamps_lights_its_own_patch),
        cmocka_unit_test(a_spot_lights_its_cone_through_its_pattern),
        cmocka_unit_test(a_spot_projects_an_image_upright_and_a_broken_one_as_a_checker),
        cmocka_unit_test(a_beam_and_its_bulb_are_seen_unless_something_stands_before_them),
        cmocka_unit_test(fog_hides_half_at_its_distance_and_mist_thins_upwards),
        cmocka_unit_test(a_shaft_stands_where_the_sun_comes_through),
        cmocka_unit_test(a_mirror_shows_what_is_above_it_in_its_tint),
        cmocka_unit_test(a_wall_mirror_shows_what_is_behind_the_eye_and_costs_nothing_unseen),
        cmocka_unit_test(lights_are_copied_and_sweep_cycle_and_flicker_by_the_clock),
        cmocka_unit_test(a_mistake_in_a_stage_is_named_and_the_rest_is_drawn),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}

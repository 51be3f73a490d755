// Every track of a cutscene reaches the picture or the sound. Sizes and places come from the
// geometry that playhouse.h states.
#include "app/previewing.h"
#include "app/speaking.h"
#include "support/display.h"
#include "viewer/playhouse.h"
#include "viewer/wave_file.h"

enum { CARD_SIDE = 40 };

static void assert_square(const playhouse *house, int channel, float side, float x, float y) {
    house_patch patch = house_find(house, channel);
    assert_near(sqrtf((float)patch.count), side, 1);
    assert_near(patch.x, x, 1);
    assert_near(patch.y, y, 1);
}

static int level_at(const playhouse *house, int x, int y, int channel) {
    return house_pixel(house, x, y)[channel];
}

HOUSE_TEST(the_lens_and_the_film_back_frame_the_picture) {
    house_stage(house, "", ",{`kind`: `camera`, `focal_length`: {`keys`: [[0, 50], [10, 100]]}}");
    house_show(house, 0);
    assert_square(house, RED, CARD_SIDE, 0, 0);
    house_show(house, 1);
    assert_square(house, RED, 2 * CARD_SIDE, 0, 0);

    // The film is 60 pixels high in the first cut, and 80 wide in the second.
    house_write(
        house, "",
        ",{`kind`: `post`, `fade`: {`keys`: [[0, 0, `step`], [1, 1]]}, `fade_colour`: `#0000ff`}",
        ",{`kind`: `camera`, `film_back`: [60, 15]}",
        ",{`kind`: `camera`, `film_back`: [10, 20], `aperture`: 0}, {`kind`: `post`, `bars`: "
        "0.25}");
    house_load(house);
    house_show(house, 0);
    assert_square(house, RED, CARD_SIDE / 2.0F, 0, 0);
    house_show(house, 1);
    assert_int_equal(house_find(house, BLUE).count, HOUSE_WIDTH * 60);
    house_show(house, 3);
    assert_int_equal(house_find(house, BLUE).count, 80 * HOUSE_HEIGHT / 2);
}

// How many pixels of the card's edge are neither its colour nor the wall's.
static int blurred_width(const playhouse *house) {
    int wall = level_at(house, 2 * CARD_SIDE, 0, RED);
    int card = level_at(house, 0, 0, RED);
    int width = 0;
    for (int x = 0; x < CARD_SIDE; x++) {
        width += level_at(house, x, 0, RED) > wall + 8 && level_at(house, x, 0, RED) < card - 8;
    }
    return width;
}

// A thin lens of 50 mm, focused at 1 m, spreads a point at 5 m over 50 / N * 50 / 950 * 4 / 5 mm of
// the film: 8.4 pixels at f/2.
HOUSE_TEST(what_is_out_of_focus_blurs_by_the_aperture) {
    house_stage(house, "",
                ",{`kind`: `camera`, `focus_distance`: {`keys`: [[0, 5], [10, 1]]}, `aperture`: "
                "{`keys`: [[10, 2], [15, 22]]}}");
    house_show(house, 0);
    assert_in_range(blurred_width(house), 0, 1);
    house_show(house, 1);
    assert_in_range(blurred_width(house), 5, 10);
    house_show(house, 1.5);
    assert_in_range(blurred_width(house), 0, 2);
}

HOUSE_TEST(a_role_is_placed_animated_morphed_and_hidden) {
    house_stage(
        house, "",
        ",{`kind`: `transform`, `target`: `card`, `position`: {`keys`: [[0, [0, -0.5, 0]], [5, [0, "
        "0, 0]]]}},"
        "{`kind`: `animation`, `target`: `card`, `motion`: `art/card.gltf`},"
        "{`kind`: `morph`, `target`: `card`, `weights`: {`jaw_open`: {`keys`: [[10, 0], [15, "
        "1]]}}},"
        "{`kind`: `visibility`, `target`: `card`, `visible`: {`keys`: [[0, true], [18, false]]}}");
    house_show(house, 0);
    assert_square(house, RED, CARD_SIDE, 0, -40);
    house_show(house, 1);
    assert_square(house, RED, CARD_SIDE, -40, 0);
    house_show(house, 1.5);
    assert_square(house, RED, CARD_SIDE, -60, 40);
    house_show(house, 1.85);
    assert_int_equal(house_find(house, RED).count, 0);
}

// The card is carried towards +x, which is to the left, and as cloth it trails behind.
HOUSE_TEST(cloth_has_moved_by_a_time_that_is_jumped_to_unless_it_is_off) {
    lab_write(house->lab, "game/art/cloth.json",
              "{`version`: 1, `physics`: [{`type`: `chain`, `bones`: [`square`], `tip`: 1, "
              "`gravity`: 0, `stiffness`: 20, `drag`: 4}]}");
    house_write(house, ", `secondary`: `art/cloth.json`",
                ",{`kind`: `transform`, `target`: `card`, `position`: {`keys`: [[0, [-2, 0, 0]], "
                "[10, [0, 0, 0]], [20, [-2, 0, 0]], [30, [0, 0, 0]]]}}",
                "", ",{`kind`: `cloth`, `target`: `card`, `on`: false}");
    house_load(house);
    house_show(house, 1);
    assert_true(house_find(house, RED).x > 5);
    house_show(house, 3);
    assert_square(house, RED, CARD_SIDE, 0, 0);
}

HOUSE_TEST(a_baked_animation_may_have_more_frames_than_a_mesh_has_morphs) {
    house_stage(house, ", `model`: `art/baked.gltf`",
                ",{`kind`: `vertices`, `target`: `card`, `step`: 0.25}");
    house_show(house, 0.025 * (HOUSE_BAKED_FRAMES - 2));
    assert_square(house, RED, CARD_SIDE, 0, 0);
    house_show(house, 0.025 * (HOUSE_BAKED_FRAMES - 1.5));
    assert_square(house, RED, CARD_SIDE, 0, 20);
    house_show(house, 0.025 * (HOUSE_BAKED_FRAMES - 1));
    assert_square(house, RED, CARD_SIDE, 0, 40);
}

HOUSE_TEST(a_look_follows_the_bones_and_morphs_of_its_role_by_name) {
    static const char tracks[] =
        ",{`kind`: `animation`, `target`: `card`, `motion`: `art/card.gltf`},"
        "{`kind`: `morph`, `target`: `card`, `weights`: {`jaw_open`: 1}}";
    lab_write(house->lab, "game/art/looks.json",
              "{`pawns`: {`hero`: [`green`]}, `looks`: {`green`: {`model`: `art/other.gltf`},"
              "`blue`: {`materials`: {`paint`: {`colour`: `#0000e0`}}}}}");
    house_stage(house, ", `pawn`: `hero`", tracks);
    house_show(house, 1);
    assert_square(house, GREEN, CARD_SIDE, -40, 40);
    house_stage(house, ", `pawn`: `hero`, `settings`: {`look`: `blue`}", tracks);
    house_show(house, 1);
    assert_square(house, BLUE, CARD_SIDE, -40, 40);
    house_stage(house, ", `pawn`: `hero`, `settings`: {`keeps_look`: true}", tracks);
    house_show(house, 1);
    assert_square(house, RED, CARD_SIDE, -40, 40);
}

HOUSE_TEST(material_parameters_last_for_their_cut) {
    house_write(
        house, "", "",
        ",{`kind`: `material`, `target`: `card`, `material`: `paint`, `parameters`: {`colour`: "
        "`#00c000`,"
        "`blood`: {`keys`: [[5, 0], [10, 0.5], [15, 1]]}, `glow`: {`keys`: [[0, 4], [5, 0]]}}},"
        "{`kind`: `material`, `parameters`: {`colour`: `#0000e0`}}",
        ",{`kind`: `material`, `material`: `absent`, `parameters`: {`colour`: `#0000e0`}}");
    house_load(house);
    house_show(house, 0.5);
    assert_square(house, GREEN, CARD_SIDE, 0, 0);
    assert_near(level_at(house, 0, 0, GREEN), 0xc0, 3);
    house_show(house, 0);
    assert_int_equal(level_at(house, 0, 0, GREEN), 255);
    house_show(house, 1);
    assert_in_range(house_find(house, GREEN).count, 400, 1200);
    house_show(house, 1.5);
    assert_square(house, RED, CARD_SIDE, 0, 0);
    assert_true(level_at(house, 0, 0, RED) < 150);
    house_show(house, 2);
    assert_square(house, RED, CARD_SIDE, 0, 0);
    assert_true(level_at(house, 0, 0, RED) > 200);
}

#define WHITE_CARD                                                                       \
    ", `settings`: {`materials`: {`paint`: {`shading`: `pbr`, `lighting`: 1, `colour`: " \
    "`#a0a0a0`}}}"

HOUSE_TEST(lamps_and_a_sun_light_the_set) {
    house_write(house, WHITE_CARD, "",
                ",{`kind`: `light`, `target`: `a`, `position`: [0, 1, -1], `colour`: `#00ff00`, "
                "`strength`: {`keys`: [[0, 0], [10, 3]]}}",
                ",{`kind`: `light`, `target`: `a`, `shape`: `sun`, `position`: [0, 1, -4], "
                "`towards`: [0, 0, 0], `colour`: `#ff0000`, `strength`: 3}");
    house_load(house);
    house_show(house, 0);
    assert_int_equal(house_find(house, GREEN).count + house_find(house, RED).count, 0);
    house_show(house, 1);
    assert_square(house, GREEN, CARD_SIDE, 0, 0);
    house_show(house, 2);
    assert_square(house, RED, CARD_SIDE, 0, 0);

    // From 1 m, a cone of 16 degrees lights a disc of 0.14 m.
    house_stage(
        house, WHITE_CARD,
        ",{`kind`: `light`, `target`: `a`, `shape`: `spot`, `position`: [0, 1, -1], `towards`: [0, "
        "1, 0], `cone`: 16, `softness`: 0, `colour`: `#00ff00`, `strength`: 3}");
    house_show(house, 0);
    assert_near(sqrt(house_find(house, GREEN).count / GLM_PI), 0.14 * 80, 1);
}

// The viewer's light is the square of what it shows.
HOUSE_TEST(post_processing_changes_the_colours) {
    house_write(house, "", "",
                ",{`kind`: `post`, `exposure`: {`keys`: [[0, 1], [5, 0.25], [10, 1]]}, "
                "`saturation`: {`keys`: [[10, 1], [15, 0]]}}",
                ",{`kind`: `post`, `tint`: {`keys`: [[0, `#800000`], [5, `#ffffff`]]}, `vignette`: "
                "{`keys`: [[5, 0], [10, 1]]}, `vignette_colour`: `#0000ff`}");
    house_load(house);
    house_show(house, 0);
    int plain = level_at(house, 0, 0, RED);
    house_show(house, 0.5);
    assert_near(level_at(house, 0, 0, RED), plain / 2.0, 3);
    house_show(house, 1.5);
    assert_near(level_at(house, 0, 0, RED), level_at(house, 0, 0, BLUE), 2);
    house_show(house, 2);
    assert_near(level_at(house, 0, 0, RED), plain / 2.0, 3);
    house_show(house, 3);
    assert_true(level_at(house, -HOUSE_WIDTH / 2, -HOUSE_HEIGHT / 2, BLUE) > 240);
    assert_near(level_at(house, 0, 0, RED), plain, 3);
}

static void write_cues(playhouse *house) {
    lab_write(house->lab, "game/art/cues.json",
              "{`cues`: {`Cue.Smoke`: {`particles`: {`a`: {`when`: `lasting`, `rate`: 40, `life`: "
              "5, `speed`: 0.1,"
              "`spread`: 180, `gravity`: 0, `shape`: `disc`, `size`: 0.2, `opacity`: 1}}},"
              "`Cue.Bang`: {`shakes`: {`a`: {`degrees`: 3, `seconds`: 1}}}}}");
}

static int count_differences(const playhouse *house, const playhouse *other) {
    int count = 0;
    for (size_t index = 0; index < sizeof house->pixels; index++) {
        count += abs(((const unsigned char *)house->pixels)[index] -
                     ((const unsigned char *)other->pixels)[index]) > 8;
    }
    return count;
}

HOUSE_TEST(an_effect_is_the_same_whether_it_is_played_or_jumped_to) {
    static playhouse played;
    write_cues(house);
    house_stage(
        house, "",
        ",{`kind`: `effect`, `cue`: `Cue.Smoke`, `frame`: 2, `frames`: 10, `colour`: `#00ff00`,"
        "`position`: {`keys`: [[2, [1.2, 1.5, 0]], [12, [0.8, 1.5, 0]]]}}");
    house_show(house, 0.1);
    assert_int_equal(house_find(house, GREEN).count, 0);
    for (int step = 4; step < 45; step++) {
        rp_viewer_compose_cutscene(house->view, step / 30.0, house->options.size);
    }
    house_show(house, 1.5);
    assert_near(house_find(house, GREEN).x, -80, 8);
    assert_near(house_find(house, GREEN).y, 40, 8);
    played = *house;
    house_show(house, 3);
    house_show(house, 1.5);
    assert_in_range(count_differences(house, &played), 0, 20);
}

// The first cut has all that could leave a trace: smoke, a shake, a sun, an exposure and a blur.
HOUSE_TEST(the_first_frame_of_a_cut_owes_nothing_to_the_cut_before) {
    static playhouse alone;
    write_cues(house);
    house_write(house, WHITE_CARD, "", "", "");
    house_load(house);
    house_show(house, 2);
    alone = *house;
    house_write(house, WHITE_CARD, "",
                ",{`kind`: `effect`, `cue`: `Cue.Smoke`, `frames`: 20, `position`: [0, 1, -1]},"
                "{`kind`: `effect`, `cue`: `Cue.Bang`, `frame`: 18, `position`: [0, 1, -4]},"
                "{`kind`: `light`, `target`: `a`, `shape`: `sun`, `position`: [0, 1, 4], "
                "`towards`: [0, 0, 0]},"
                "{`kind`: `post`, `exposure`: 8, `bloom`: 4},"
                "{`kind`: `camera`, `position`: [0.4, 1, -6], `aperture`: 1, `focus_distance`: 1}",
                "");
    house_load(house);
    house_show(house, 1.95);
    assert_true(count_differences(house, &alone) > 2000);
    house_show(house, 2);
    assert_memory_equal(house->pixels, alone.pixels, sizeof alone.pixels);
}

HOUSE_TEST(an_effect_shakes_the_camera) {
    write_cues(house);
    house_stage(house, "", ",{`kind`: `effect`, `cue`: `Cue.Bang`, `position`: [0, 1, -4]}");
    house_show(house, 0.1);
    assert_true(hypotf(house_find(house, RED).x, house_find(house, RED).y) > 2);
    house_show(house, 1.1);
    assert_square(house, RED, CARD_SIDE, 0, 0);
}

static double hum(double seconds) {
    return 0.5 * sin(2 * GLM_PI * 200 * seconds);
}

static void write_hum(const char *path) {
    static unsigned char bytes[WAVE_HEADER + 2 * WAVE_RATE];
    write_wave(bytes, WAVE_RATE, hum);
    house_write_bytes(path, bytes, sizeof bytes);
}

static rp_chorus listen(playhouse *house, double seconds) {
    rp_frame frame = rp_viewer_compose_cutscene(house->view, seconds, house->options.size);
    return rp_viewer_chorus(house->view, &frame.lens);
}

HOUSE_TEST(a_sound_is_joined_where_it_has_got_to_and_comes_from_its_place) {
    write_hum("game/art/hum.wav");
    house_stage(house, "",
                ",{`kind`: `sound`, `file`: `art/hum.wav`, `frame`: 5, `volume`: 0.5},"
                "{`kind`: `sound`, `file`: `art/hum.wav`, `frame`: 20, `loop`: true, `position`: "
                "[2, 1, -5]}");
    assert_int_equal(listen(house, 0.4).count, 0);
    rp_chorus chorus = listen(house, 1.2);
    assert_int_equal(chorus.count, 1);
    assert_near(chorus.voices[0].skipped_seconds, 0.7, 1e-3);
    assert_near(chorus.voices[0].gains[0], 0.5 * sqrt(0.5), 1e-3);
    assert_near(chorus.voices[0].gains[1], 0.5 * sqrt(0.5), 1e-3);
    assert_int_equal(listen(house, 1.6).count, 0);
    chorus = listen(house, 3.25);
    assert_int_equal(chorus.count, 1);
    assert_near(chorus.voices[0].skipped_seconds, 0.25, 1e-3);
    assert_true(chorus.voices[0].gains[0] > 3 * chorus.voices[0].gains[1]);
}

HOUSE_TEST(a_line_is_heard_read_and_seen_on_the_lips) {
    char track[512] = "{`version`: 1, `seconds`: 1, `text`: `Ah, there you are at last`, `shapes`: "
                      "[[0, `aa`]], `loudness`: [100";
    for (int index = 1; index < 50; index++) {
        SDL_strlcat(track, index < 49 ? ",100" : ",100]}", sizeof track);
    }
    lab_write(house->lab, "game/art/voices/en/ah.voice.json", track);
    write_hum("game/art/voices/en/ah.wav");
    lab_write(house->lab, "game/art/face.json", "{`version`: 1}");
    house_stage(house, ", `face`: `art/face.json`",
                ",{`kind`: `line`, `line`: `ah`, `role`: `card`, `frame`: 10, `frames`: 10},"
                "{`kind`: `subtitle`, `frame`: 30, `frames`: 5, `text`: {`en`: `Much later, in "
                "another place`}}");
    house_show(house, 0.5);
    assert_square(house, RED, CARD_SIDE, 0, 0);
    assert_int_equal(house_count_white(house, -80, -50), 0);
    house_show(house, 1.5);
    assert_true(house_find(house, RED).y > 15);
    assert_true(house_count_white(house, -80, -50) > 20);
    assert_int_equal(listen(house, 1.5).count, 1);
    house_show(house, 3.2);
    assert_true(house_count_white(house, -80, -50) > 20);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lens_and_the_film_back_frame_the_picture),
        cmocka_unit_test(what_is_out_of_focus_blurs_by_the_aperture),
        cmocka_unit_test(a_role_is_placed_animated_morphed_and_hidden),
        cmocka_unit_test(cloth_has_moved_by_a_time_that_is_jumped_to_unless_it_is_off),
        cmocka_unit_test(a_baked_animation_may_have_more_frames_than_a_mesh_has_morphs),
        cmocka_unit_test(a_look_follows_the_bones_and_morphs_of_its_role_by_name),
        cmocka_unit_test(material_parameters_last_for_their_cut),
        cmocka_unit_test(lamps_and_a_sun_light_the_set),
        cmocka_unit_test(post_processing_changes_the_colours),
        cmocka_unit_test(an_effect_is_the_same_whether_it_is_played_or_jumped_to),
        cmocka_unit_test(the_first_frame_of_a_cut_owes_nothing_to_the_cut_before),
        cmocka_unit_test(an_effect_shakes_the_camera),
        cmocka_unit_test(a_sound_is_joined_where_it_has_got_to_and_comes_from_its_place),
        cmocka_unit_test(a_line_is_heard_read_and_seen_on_the_lips),
    };
    return cmocka_run_group_tests(tests, house_set_up, house_tear_down);
}

// The cue book, the playing of cues and their sound, with no window and no audio device.
#include "app/art_folder.h"
#include "cues/cues.h"
#include "link/table.h"
#include "scene/bubbles.h"
#include "viewer/wave_file.h"

#include <stdlib.h>
#include <string.h>

#define ARENA SOURCE_FOLDER "/server/games/arena"

enum { WAVE_HERTZ = 500, MIXED_FRAMES = RP_MIXER_RATE / 10 };

static const table_options game = {
    .define = "'tags': ['State.Stun', 'Cue.Dash', 'Cue.Glow'],"
              "'effects': {'stun': {'duration': 2, 'granted_tags': ['State.Stun']},"
              "  'glow': {'duration': 1.5, 'cues': ['Cue.Glow']}},"
              "'abilities': {'dash': {'input': 'dash', 'activation_blocked_tags': ['State.Stun'],"
              "  'steps': [{'cue': 'Cue.Dash'}, {'apply': 'glow'}, {'wait': 0.5}]}}"};

typedef struct {
    table *table; // or NULL
    guest *player;
    size_t heard;
    rp_art *art;
    uint32_t revision;
    rp_scene scene;
    rp_camera camera;
    rp_lens lens;
    rp_cues cues;
    rp_picture picture;
    rp_mixer mixer;
    float frames[MIXED_FRAMES][2];
} theatre;

static double tone_at(double seconds) {
    return 0.5 * sin(2 * GLM_PI * WAVE_HERTZ * seconds);
}

static void write_book(theatre *at, const char *text) {
    char *copy = with_double_quotes(strdup(text));
    rp_art_add(at->art, "art/cues.json", copy, strlen(copy));
    free(copy);
    rp_cues_read(&at->cues, at->art, ++at->revision, &at->scene);
}

static void draw(theatre *at) {
    rp_picture_clear(&at->picture);
    rp_cues_draw(&at->cues, &at->scene, &(rp_brush){&at->picture, &at->camera});
}

// The eye is at the origin and faces +z, so -x is to the right.
static theatre *theatre_open(const char *book) {
    theatre *at = rp_allocate(1, sizeof *at);
    unsigned char tone[WAVE_HEADER + 2 * WAVE_RATE];
    write_wave(tone, WAVE_RATE, tone_at);
    at->art = rp_art_create(NULL);
    rp_art_add(at->art, "tone.wav", tone, sizeof tone);
    at->lens = rp_lens_at(glms_vec3_zero(), rp_xyz(0, 0, 1), rp_xyz(0, 1, 0), 1, 1);
    at->camera = (rp_camera){.ahead = at->lens.ahead, .right = at->lens.right, .up = at->lens.up};
    write_book(at, book);
    return at;
}

static void join(theatre *at, const table_options *options, double round_trip_seconds) {
    at->table = table_open(options);
    at->player = table_join(at->table, steady_link(round_trip_seconds));
    table_settle(at->table);
    at->scene.client = at->player->client;
    rp_cues_read(&at->cues, at->art, ++at->revision, &at->scene);
}

static void theatre_close(theatre *at) {
    if (at->table != NULL) {
        table_close(at->table);
    }
    rp_cues_release(&at->cues);
    rp_art_destroy(at->art);
    free(at);
}

static void play_ticks(theatre *at, int count) {
    while (count-- > 0) {
        table_tick(at->table);
        rp_scene_read(&at->scene, at->player->client, at->scene.now_seconds + 1.0 / 60);
        for (; at->heard < at->player->events.count; at->heard++) {
            rp_cues_hear(&at->cues, &at->scene, &at->player->events.items[at->heard]);
        }
        rp_client_pose(at->scene.client, &(rp_posing_options){.size = sizeof(rp_posing_options)},
                       NULL);
        draw(at);
    }
}

static void give_cue(theatre *at, rp_cue_phase phase, uint32_t key, vec3s place) {
    rp_event event = {RP_EVENT_CUE, .cue = {.phase = phase, .key = key, .place = rp_to_sdk(place)}};
    rp_cues_hear(&at->cues, &at->scene, &event);
    draw(at);
}

static void wait_for(theatre *at, double seconds) {
    at->scene.now_seconds += seconds;
    draw(at);
}

static void assert_no_problem(theatre *at) {
    const char *problem = rp_art_next_problem(at->art);
    if (problem != NULL) {
        fail_msg("%s", problem);
    }
}

static const char *style_for(const theatre *at, const char *tag) {
    return rp_cue_book_for_tag(&at->cues.book, tag, "cue")->name;
}

TEST(a_tag_falls_back_on_its_parent_and_then_on_the_default) {
    theatre *at = theatre_open("{'cues': {'Cue.Hit': {}, 'Cue.Hit.Fire': {}}}");
    draw(at);
    assert_string_equal(style_for(at, "cue.hit.FIRE"), "Cue.Hit.Fire");
    assert_string_equal(style_for(at, "Cue.Hit.Ice.Big"), "Cue.Hit");
    assert_string_equal(style_for(at, "Cue.Hit.Fireworks"), "Cue.Hit");
    assert_string_equal(style_for(at, "Cue.Hitch"), "cue");
    assert_null(rp_cue_book_for_tag(&at->cues.book, "Notify.Step", NULL));
    theatre_close(at);
}

TEST(a_style_changes_and_drops_what_it_inherits_from_several_others) {
    theatre *at = theatre_open(
        "{'cues': {'Cue.A': {'extends': ['Cue.B', 'lamp'], 'particles': {'x': {'rate': 7}, 'y': "
        "null}},"
        "  'Cue.B': {'colour': '#ff0000', 'particles': {'x': {'count': 3}, 'y': {'count': 1}}}},"
        "'templates': {'lamp': {'lights': {'x': {'range': 2}}}}}");
    draw(at);
    assert_no_problem(at);
    const rp_style *style = rp_cue_book_for_tag(&at->cues.book, "Cue.A", NULL);
    assert_int_equal(style->element_count, 2);
    assert_int_equal(style->elements[0].count, 3);
    assert_near(style->elements[0].rate, 7, 0);
    assert_near(style->elements[1].reach_metres, 2, 0);
    assert_near(style->colour.red, 1, 0);
    assert_near(rp_cue_book_for_tag(&at->cues.book, "Cue.B", NULL)->elements[0].rate, 0, 0);
    theatre_close(at);
}

TEST(each_mistake_is_told_with_its_place_and_the_rest_still_plays) {
    static const char *const cases[][2] = {
        {"'extends': 'nothing'", "2:12: there is no style \"nothing\" to extend"},
        {"'extends': 'round'", "in a circle"},
        {"'partikles': {}", "did you mean \"particles\""},
        {"'particles': {'a': {}}", "needs a \"count\" or a \"rate\""},
        {"'particles': {'a': {'count': 9999}}", "2:30: "},
        {"'particles': {'a': {'count': 1, 'life': [2, 1]}}", "2:45: "},
        {"'particles': {'a': null}", "inherits nothing of this name"},
        {"'lights': {'a': {'strength': [1,1,1,1,1,1,1,1,1]}}", "2:47: there may be at most 8"},
        {"'decals': {'a': {'colour': []}}", "2:28: this list needs a value"},
        {"'decals': {'a': {'texture': 'tone.wav'}}",
         "2:29: cannot use \"tone.wav\": it is neither PNG"},
        {"'sounds': {'a': {'file': 'art/cues.json'}}",
         "2:26: cannot use \"art/cues.json\": it is not a WAV"},
        {"'sounds': {'a': {}}", "\"file\""}};
    theatre *at = theatre_open("{}");
    for (uint32_t index = 0; index < RP_COUNT_OF(cases); index++) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'defaults': {'surface': {'sprites': {'dot': {}},\n%s}},"
                 "'templates': {'round': {%s}}}",
                 cases[index][0], index == 1 ? "'extends': 'defaults/surface'" : "");
        rp_art_destroy(at->art);
        at->art = rp_art_create(NULL);
        rp_art_add(at->art, "tone.wav", "RIFF", 4);
        write_book(at, text);
        give_cue(at, RP_CUE_EXECUTED, 1, rp_xyz(0, 0, 5));
        const char *problem = rp_art_next_problem(at->art);
        assert_non_null(problem);
        assert_contains(problem, "art/cues.json:2:");
        assert_contains(problem, cases[index][1]);
        assert_true(at->picture.effects.particle_count > 0);
        assert_int_equal(rp_cues_chorus(&at->cues, &at->lens).count, 0);
    }
    theatre_close(at);
}

TEST(a_long_chain_of_styles_is_refused_in_either_order) {
    for (int step = -1; step <= 1; step += 2) {
        char text[2048] = "{'templates': {";
        for (int index = 1; index <= 40; index++) {
            size_t length = strlen(text);
            snprintf(text + length, sizeof text - length, "'s%d': {'extends': 's%d'},%s", index,
                     index + step, index == 40 ? "'s0': {}, 's41': {}}}" : "");
        }
        theatre *at = theatre_open(text);
        draw(at);
        assert_contains(rp_art_next_problem(at->art), "at most 16 levels");
        theatre_close(at);
    }
}

TEST(a_wave_that_is_cut_short_anywhere_is_refused) {
    unsigned char tone[WAVE_HEADER + 2 * WAVE_RATE];
    write_wave(tone, WAVE_RATE, tone_at);
    rp_wave wave = {0};
    for (size_t size = 0; size < 60; size++) {
        assert_non_null(rp_wave_read(&wave, tone, size));
    }
    tone[22] = 2;
    tone[34] = 8;
    tone[44] = 192;
    tone[45] = 128;
    assert_null(rp_wave_read(&wave, tone, sizeof tone));
    assert_int_equal(wave.count, WAVE_RATE);
    assert_int_equal(wave.samples[0], 8192);
    free(wave.samples);
    tone[22] = 0;
    assert_contains(rp_wave_read(&wave, tone, sizeof tone), "1 or 2 channels");
}

TEST(the_built_in_styles_have_no_mistake_and_a_misspelt_tag_is_one) {
    theatre *at = theatre_open("{}");
    rp_art_add(at->art, "art/cues.json", rp_built_in_cues, strlen(rp_built_in_cues));
    join(at, &game, 0);
    play_ticks(at, 1);
    assert_no_problem(at);
    write_book(at, "{'cues': {'Cue': {}, 'Cue.Dosh': {}}}");
    play_ticks(at, 1);
    assert_contains(rp_art_next_problem(at->art), "Cue.Dash");
    assert_no_problem(at);
    theatre_close(at);
}

static float shake_of(const theatre *at, float setting) {
    return glms_vec3_norm(rp_cues_shake(&at->cues, at->lens.eye, setting));
}

static const char everything[] =
    "{'cues': {'Cue.Dash': {'particles': {'a': {'count': 5, 'life': 3}},"
    "  'trails': {'a': {'at': 'middle', 'seconds': 3, 'life': 3}}, 'decals': {'a': {}},"
    "  'lights': {'a': {'seconds': 3}}, 'shakes': {'a': {'seconds': 3}},"
    "  'sounds': {'a': {'file': 'tone.wav', 'pitch': 0.25}}},"
    "'Cue.Glow': {'particles': {'a': {'when': 'lasting', 'rate': 100, 'life': 3},"
    "  'b': {'when': 'removed', 'count': 9, 'life': 3}},"
    "  'sounds': {'a': {'when': 'lasting', 'file': 'tone.wav'}}}}}";

static void assert_shown(const theatre *at, bool is_shown) {
    assert_int_equal(at->picture.effects.particle_count > 0, is_shown);
    assert_int_equal(at->picture.effects.decal_count, is_shown);
    assert_int_equal(at->picture.lamp_count, is_shown);
    assert_int_equal(shake_of(at, 1) > 0, is_shown);
    assert_int_equal(rp_cues_chorus(&at->cues, &at->lens).count, is_shown ? 2 : 0);
}

// The client does not know of the stun until it has shown the dash.
TEST(a_mispredicted_cue_is_taken_back_entirely_and_a_true_one_stays) {
    for (int is_stunned = 0; is_stunned < 2; is_stunned++) {
        theatre *at = theatre_open(everything);
        join(at, &game, 0.3);
        if (is_stunned) {
            server_apply(at->table, server_body(at->table, at->player), "stun");
        }
        press(at->player, "dash");
        play_ticks(at, 6);
        assert_shown(at, true);
        play_ticks(at, 40);
        assert_int_equal(count_cues(at->player, NULL, RP_CUE_REVOKED), is_stunned ? 2 : 0);
        assert_shown(at, !is_stunned);
        assert_no_problem(at);
        theatre_close(at);
    }
}

// Its motes and its tone last for a second of their own, which is four of the player's.
TEST(slow_motion_draws_cues_out_and_shows_its_bubble) {
    theatre *at = theatre_open("{'cues': {'Cue.Dash': {'particles': {'a': {'count': 5, 'life': 1}},"
                               "'sounds': {'a': {'file': 'tone.wav'}}}}}");
    join(at,
         &(table_options){
             .define = "'tags': ['Cue.Dash'], 'abilities': {'slow': {'input': 'slow', 'steps': ["
                       "{'slow_motion': 0.25, 'seconds': 5, 'radius': 3}, {'wait': 0.1}, {'cue': "
                       "'Cue.Dash'}]}}"},
         0.1);
    press(at->player, "slow");
    play_ticks(at, 250);
    assert_int_equal(at->picture.effects.particle_count, 5);
    assert_near(rp_cues_chorus(&at->cues, &at->lens).voices[0].pitch, 0.5, 0.001);
    assert_true(rp_grade_slowed((rp_grade){0}, &at->scene).saturation < 0);
    play_ticks(at, 30);
    assert_int_equal(at->picture.effects.particle_count, 0);

    // From 5 m, the outline of a sphere of 3 m has a radius of 3 * 4 / 5.
    at->camera.eye = rp_raised(rp_from_sdk(rp_scene_own_body(&at->scene)->position), 5);
    rp_draw_bubbles(&at->scene, &(rp_brush){&at->picture, &at->camera});
    assert_int_equal(at->picture.effects.particle_count, 1);
    assert_near(glms_vec3_norm(at->picture.effects.particles[0].along), 2.4, 0.02);
    play_ticks(at, 60);
    assert_near(rp_grade_slowed((rp_grade){0}, &at->scene).saturation, 0, 0);
    theatre_close(at);
}

static size_t motes_after(theatre *at, double seconds) {
    wait_for(at, seconds);
    return at->picture.effects.particle_count;
}

TEST(each_phase_of_a_lasting_cue_plays_its_own_elements_even_after_new_art) {
    static const char book[] =
        "{'defaults': {'surface': {'particles': {'a': {'when': 'added', 'count': 100, 'life': 1},"
        "'b': {'when': 'lasting', 'rate': 10, 'life': 1}, 'c': {'when': 'removed', 'count': "
        "50}}}}}";
    theatre *at = theatre_open(book);
    give_cue(at, RP_CUE_ADDED, 1, glms_vec3_zero());
    assert_int_equal(motes_after(at, 0.55), 105);
    assert_int_equal(motes_after(at, 1000), 10);
    write_book(at, book);
    assert_int_equal(motes_after(at, 0), 0);
    assert_int_equal(motes_after(at, 0.35), 3);
    give_cue(at, RP_CUE_REMOVED, 1, glms_vec3_zero());
    assert_int_equal(motes_after(at, 0.2), 53);
    assert_int_equal(motes_after(at, 1), 0);
    give_cue(at, RP_CUE_PRESENT, 2, glms_vec3_zero());
    assert_int_equal(motes_after(at, 0.55), 5);
    theatre_close(at);
}

// The expected flight is integrated in small steps.
TEST(a_particle_obeys_gravity_and_drag) {
    theatre *at =
        theatre_open("{'defaults': {'surface': {'particles': {'a': {'count': 1, 'life': 2,"
                     "'direction': 'up', 'spread': 0, 'speed': 9, 'gravity': 10, 'drag': 1.5}}}}}");
    give_cue(at, RP_CUE_EXECUTED, 1, rp_xyz(0, 0, 5));
    double height = 0;
    double speed = 9;
    for (int step = 0; step < 10000; step++) {
        speed -= (10 + 1.5 * speed) / 10000;
        height += speed / 10000;
    }
    assert_int_equal(motes_after(at, 1), 1);
    assert_near(at->picture.effects.particles[0].centre.y, height, 0.002);
    theatre_close(at);
}

static theatre *fly_for_half_a_second(int frame_rate) {
    theatre *at = theatre_open(
        "{'defaults': {'projectile': {'particles': {'a': {'when': 'lasting', 'count': 4, 'rate': "
        "97,"
        "  'life': [0.1, 0.6], 'speed': [1, 4], 'radius': 1, 'gravity': 9, 'drag': 2, 'spin': 90}},"
        "'trails': {'a': {'when': 'lasting', 'life': 0.33}},"
        "'shakes': {'a': {'when': 'lasting', 'seconds': 0.7}}}}}");
    rp_projectile_info *flying = at->scene.projectiles;
    *flying = (rp_projectile_info){.id = 4, .position = {0, 0, 5}, .velocity = {20, 0, 0}};
    at->scene.projectile_count = 1;
    rp_event launch = {RP_EVENT_PROJECTILE,
                       .projectile = {.phase = RP_FLIGHT_LAUNCHED, .info = *flying}};
    rp_cues_hear(&at->cues, &at->scene, &launch);
    for (int frame = 0; frame <= frame_rate / 2; frame++) {
        at->scene.now_seconds = (double)frame / frame_rate;
        flying->position.x = 20 * (float)at->scene.now_seconds;
        draw(at);
    }
    return at;
}

TEST(all_is_the_same_at_24_and_at_240_frames_a_second) {
    theatre *slow = fly_for_half_a_second(24);
    theatre *fast = fly_for_half_a_second(240);
    const rp_effects *expected = &fast->picture.effects;
    assert_true(expected->particle_count > 40);
    assert_int_equal(slow->picture.effects.particle_count, expected->particle_count);
    for (size_t index = 0; index < expected->particle_count; index++) {
        const rp_particle *first = &slow->picture.effects.particles[index];
        const rp_particle *second = &expected->particles[index];
        assert_near(glms_vec3_distance(first->centre, second->centre), 0, 1e-4);
        assert_near(glms_vec3_distance(first->across, second->across), 0, 1e-4);
        assert_near(glms_vec4_distance(first->colours[0], second->colours[0]), 0, 1e-4);
    }
    assert_true(shake_of(fast, 1) > 0);
    assert_near(shake_of(slow, 1), shake_of(fast, 1), 1e-7);
    theatre_close(slow);
    theatre_close(fast);
}

TEST(a_shake_falls_with_distance_and_follows_the_setting) {
    theatre *at = theatre_open("{'defaults': {'surface': {'shakes': {'a': {'range': 40}}}}}");
    give_cue(at, RP_CUE_EXECUTED, 1, rp_xyz(0, 0, 1));
    float near = shake_of(at, 1);
    assert_true(near > 0 && near < glm_rad(2));
    assert_near(shake_of(at, 0.5F), near / 2, 1e-7);
    at->lens.eye.z = -19;
    assert_near(shake_of(at, 1) / near, 5.0 / 20 * 0.75, 0.001);
    at->lens.eye.z = -40;
    assert_near(shake_of(at, 1), 0, 0);
    theatre_close(at);
}

TEST(a_flood_of_cues_stays_within_the_limits_and_keeps_the_latest_decals) {
    theatre *at = theatre_open(
        "{'defaults': {'tracer': {'decals': {'a': {}}, 'particles': {'a': {'count': 256}},"
        "'sounds': {'a': {'file': 'tone.wav', 'range': 1000}}}}}");
    for (int shot = 200; shot > 0; shot--) {
        rp_event event = {RP_EVENT_STRIKE,
                          .strike.info = {.to = {0, 0, (float)shot}, .normal = {0, 1, 0}}};
        rp_cues_hear(&at->cues, &at->scene, &event);
    }
    assert_int_equal(motes_after(at, 0.1), RP_MOST_MOTES);
    assert_int_equal(at->picture.effects.decal_count, RP_PICTURE_DECALS);
    assert_near(at->picture.effects.decals[0].centre.z, RP_PICTURE_DECALS, 0);
    rp_chorus chorus = rp_cues_chorus(&at->cues, &at->lens);
    assert_int_equal(chorus.count, RP_VOICES);
    for (size_t index = 0; index < RP_VOICES; index++) {
        assert_true(chorus.voices[index].gains[0] > 5 / (RP_VOICES + 0.5F) * sqrtf(0.5F));
    }
    theatre_close(at);
}

typedef struct {
    float left, right;
    int rises; // through zero
} heard;

// The peaks of the second half of the next tenth of a second.
static heard listen(theatre *at, float volume) {
    wait_for(at, 0.1);
    rp_chorus chorus = rp_cues_chorus(&at->cues, &at->lens);
    rp_mixer_follow(&at->mixer, &chorus, volume);
    rp_mixer_mix(&at->mixer, at->frames, MIXED_FRAMES);
    heard sound = {0};
    for (size_t frame = MIXED_FRAMES / 2; frame < MIXED_FRAMES; frame++) {
        sound.left = fmaxf(sound.left, fabsf(at->frames[frame][0]));
        sound.right = fmaxf(sound.right, fabsf(at->frames[frame][1]));
        sound.rises += at->frames[frame - 1][0] < 0 && at->frames[frame][0] >= 0;
    }
    return sound;
}

static heard listen_at(theatre *at, vec3s place, float volume) {
    give_cue(at, RP_CUE_REVOKED, 1, place);
    give_cue(at, RP_CUE_EXECUTED, 1, place);
    return listen(at, volume);
}

TEST(a_sound_comes_from_its_side_fades_with_distance_and_stops_when_revoked) {
    theatre *at = theatre_open("{'defaults': {'surface': {'sounds': {'a': {'file': 'tone.wav', "
                               "'range': 1000, 'pitch': 2}}}}}");
    heard ahead = listen_at(at, rp_xyz(0, 0, 5), 1);
    assert_near(ahead.left, 0.5 * sqrt(0.5), 0.005);
    assert_near(ahead.right, ahead.left, 1e-5);
    assert_near(ahead.rises, 2 * WAVE_HERTZ / 20.0, 1);
    heard right = listen_at(at, rp_xyz(-5, 0, 0), 1);
    assert_true(right.right > 5 * right.left);
    assert_near(hypotf(right.left, right.right), 0.5, 0.005);
    assert_near(listen_at(at, rp_xyz(0, 0, 20), 1).left, ahead.left / 4, 0.002);
    assert_near(listen_at(at, rp_xyz(0, 0, 5), 0.5F).left, ahead.left / 2, 0.002);
    give_cue(at, RP_CUE_REVOKED, 1, glms_vec3_zero());
    assert_near(listen(at, 1).left, 0, 0);
    theatre_close(at);
}

TEST(a_lasting_sound_loops_until_it_is_removed_and_the_roar_follows_the_crowd) {
    theatre *at = theatre_open(
        "{'defaults': {'surface': {'sounds': {'a': {'when': 'lasting', 'file': 'tone.wav'}}}},"
        "'ambience': {'default': {'sounds': {'a': {'when': 'lasting', 'file': 'tone.wav', 'crowd': "
        "1}}}}}");
    give_cue(at, RP_CUE_ADDED, 1, rp_xyz(0, 0, 2));
    for (int tenth = 0; tenth < 25; tenth++) {
        assert_true(listen(at, 1).left > 0.2F);
    }
    give_cue(at, RP_CUE_REMOVED, 1, rp_xyz(0, 0, 2));
    wait_for(at, 0.1);
    assert_near(listen(at, 1).left, 0, 0);
    at->cues.excitement = 0.5F;
    assert_near(listen(at, 1).left, 0.25 * sqrt(0.5), 0.005);
    theatre_close(at);
}

TEST(the_sample_games_file_has_no_mistake_and_a_slash_leaves_a_trail_as_wide_as_the_blade) {
    theatre *at = theatre_open("{}");
    rp_art_folder_read(at->art, ARENA, "art");
    join(at, &(table_options){.folder = ARENA}, 0);
    play_ticks(at, 5);
    assert_no_problem(at);
    press(at->player, "attack");
    play_ticks(at, 22);
    float swept = 0;
    assert_true(at->picture.effects.particle_count > 10);
    for (size_t index = 0; index < at->picture.effects.particle_count; index++) {
        const rp_particle *stretch = &at->picture.effects.particles[index];
        assert_near(2 * glms_vec3_norm(stretch->across), 0.92 - 0.2 + 0.12, 0.03);
        swept += 2 * glms_vec3_norm(stretch->along);
    }
    assert_true(swept > 1.5F);
    theatre_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_falls_back_on_its_parent_and_then_on_the_default),
        cmocka_unit_test(a_style_changes_and_drops_what_it_inherits_from_several_others),
        cmocka_unit_test(each_mistake_is_told_with_its_place_and_the_rest_still_plays),
        cmocka_unit_test(a_long_chain_of_styles_is_refused_in_either_order),
        cmocka_unit_test(a_wave_that_is_cut_short_anywhere_is_refused),
        cmocka_unit_test(the_built_in_styles_have_no_mistake_and_a_misspelt_tag_is_one),
        cmocka_unit_test(a_mispredicted_cue_is_taken_back_entirely_and_a_true_one_stays),
        cmocka_unit_test(each_phase_of_a_lasting_cue_plays_its_own_elements_even_after_new_art),
        cmocka_unit_test(slow_motion_draws_cues_out_and_shows_its_bubble),
        cmocka_unit_test(a_particle_obeys_gravity_and_drag),
        cmocka_unit_test(all_is_the_same_at_24_and_at_240_frames_a_second),
        cmocka_unit_test(a_shake_falls_with_distance_and_follows_the_setting),
        cmocka_unit_test(a_flood_of_cues_stays_within_the_limits_and_keeps_the_latest_decals),
        cmocka_unit_test(a_sound_comes_from_its_side_fades_with_distance_and_stops_when_revoked),
        cmocka_unit_test(a_lasting_sound_loops_until_it_is_removed_and_the_roar_follows_the_crowd),
        cmocka_unit_test(
            the_sample_games_file_has_no_mistake_and_a_slash_leaves_a_trail_as_wide_as_the_blade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

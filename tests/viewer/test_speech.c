// Lines as the viewer plays, subtitles and films them, on real clients but with no window. The
// recording is a ramp, so the level that the mixer gives tells where in it the sound has got to.
#include "app/art_folder.h"
#include "hud/subtitles.h"
#include "link/table.h"
#include "scene/close_up.h"
#include "sound/recordings.h"
#include "viewer/wave_file.h"

#include <stdlib.h>
#include <string.h>

enum { RATE = 60, TICK_FRAMES = RP_MIXER_RATE / RATE, RAMP_SECONDS = 4 };

static const double rise_in_second = 0.125;

static const table_options game = {
    .tick_rate = RATE,
    .define = "'lines': {'speech': {'seconds': 4}, 'cough': {'seconds': 1}},"
              "'abilities': {'speak': {'input': 'speak', 'steps': [{'say': 'speech'}]},"
              "  'cough': {'input': 'cough', 'steps': [{'say': 'cough'}]}}"};

typedef struct {
    table *table;
    guest *speaker;
    rp_art *art;
    rp_scene scene;
    rp_lens ears;
    rp_talk talk;
    rp_wave_shelf shelf;
    rp_chorus chorus;
    rp_mixer mixer;
    float frames[TICK_FRAMES][2];
    rp_canvas canvas;
} hall;

static double ramp(double seconds) {
    return rise_in_second * seconds;
}

static void add_text(hall *at, const char *path, const char *text) {
    char *copy = with_double_quotes(strdup(text));
    rp_art_add(at->art, path, copy, strlen(copy));
    free(copy);
}

// The speaker stands at the origin, and is heard through its own client from 3 m behind.
static hall *hall_open(void) {
    static unsigned char file[WAVE_HEADER + 2 * RAMP_SECONDS * WAVE_RATE];
    hall *at = rp_allocate(1, sizeof *at);
    at->table = table_open(&game);
    at->speaker = table_join(at->table, steady_link(0));
    table_settle(at->table);
    server_place(at->table, server_body(at->table, at->speaker), (rp_vec3){0});
    table_wait(at->table, 0.5);
    at->scene.client = at->speaker->client;
    at->ears = rp_lens_at(rp_xyz(0, 1.6F, -3), rp_xyz(0, 0, 1), rp_xyz(0, 1, 0), 1, 1);
    at->art = rp_art_create(NULL);
    write_wave(file, (size_t)RAMP_SECONDS * WAVE_RATE, ramp);
    rp_art_add(at->art, "art/voices/en/speech.wav", file, sizeof file);
    at->canvas.font = rp_font_create((const char *const[]){NULL});
    return at;
}

static void hall_close(hall *at) {
    rp_font_destroy(at->canvas.font);
    rp_wave_shelf_release(&at->shelf);
    rp_art_destroy(at->art);
    table_close(at->table);
    free(at);
}

static void listen(hall *at, int ticks) {
    while (ticks-- > 0) {
        table_tick(at->table);
        rp_scene_read(&at->scene, at->scene.client, at->scene.now_seconds + 1.0 / RATE);
        rp_talk_read(&at->talk, &at->scene, at->art, at->ears.eye);
        at->chorus.count = 0;
        rp_recordings_add(&at->chorus, &at->shelf, at->art, &at->talk, &at->ears);
        rp_mixer_follow(&at->mixer, &at->chorus, 1);
        rp_mixer_mix(&at->mixer, at->frames, TICK_FRAMES);
    }
}

static double seconds_heard(const hall *at) {
    assert_int_equal(at->chorus.count, 1);
    return (double)(at->frames[TICK_FRAMES - 1][0] / at->chorus.voices[0].gains[0]) /
           rise_in_second;
}

TEST(a_line_sounds_in_step_with_the_ticks_and_stops_when_it_is_interrupted) {
    hall *at = hall_open();
    tap(at->speaker, "speak");
    listen(at, RATE);
    assert_near(seconds_heard(at), 1, 0.035);
    double before = seconds_heard(at);
    listen(at, RATE);
    assert_near(seconds_heard(at) - before, 1, 0.001);
    assert_int_equal(at->mixer.count, 1);

    tap(at->speaker, "cough");
    listen(at, 3);
    assert_near(at->frames[0][0], 0, 0);
    assert_null(rp_art_next_problem(at->art));
    hall_close(at);
}

TEST(one_who_joins_during_a_line_hears_the_rest_of_it) {
    hall *at = hall_open();
    tap(at->speaker, "speak");
    table_wait(at->table, 1);
    at->scene.client = table_join(at->table, steady_link(0))->client;
    listen(at, RATE);

    // Others are shown up to a tenth of a second in the past.
    assert_near(seconds_heard(at), 1.93, 0.07);
    assert_near(seconds_heard(at), at->talk.utterances[0].speech.seconds + 1.0F / RATE, 0.06);
    hall_close(at);
}

TEST(a_sound_that_has_fallen_behind_catches_up_and_a_line_said_again_starts_again) {
    hall *at = hall_open();
    tap(at->speaker, "speak");
    listen(at, RATE / 2);
    table_wait(at->table, 1);
    listen(at, RATE / 2);
    assert_near(seconds_heard(at), 2, 0.035);
    tap(at->speaker, "speak");
    listen(at, RATE / 2);
    assert_near(seconds_heard(at), 0.5, 0.035);
    hall_close(at);
}

static const float *heard_from(hall *at, vec3s eye) {
    at->ears.eye = eye;
    listen(at, 3);
    return at->frames[TICK_FRAMES - 1];
}

// The ears face +z, so -x is to their right.
TEST(a_line_comes_from_its_speakers_side_and_is_not_heard_from_afar) {
    hall *at = hall_open();
    tap(at->speaker, "speak");
    listen(at, RATE);
    const float *sides = heard_from(at, rp_xyz(4, 1.6F, 0));
    assert_true(sides[1] > 4 * sides[0] && sides[0] > 0);
    float near = sides[1];
    sides = heard_from(at, rp_xyz(-20, 1.6F, 0));
    assert_true(sides[0] > 4 * sides[1] && sides[0] < near / 4);
    assert_near(heard_from(at, rp_xyz(31, 1.6F, 0))[1], 0, 0);
    hall_close(at);
}

TEST(a_broken_recording_is_named_once) {
    hall *at = hall_open();
    add_text(at, "art/voices/en/cough.ogg", "OggS, and no more");
    tap(at->speaker, "cough");
    listen(at, 10);
    assert_int_equal(at->chorus.count, 0);
    assert_contains(rp_art_next_problem(at->art), "art/voices/en/cough.ogg");
    assert_null(rp_art_next_problem(at->art));
    hall_close(at);
}

// Its length is that which the voice tool found with another decoder, libsndfile.
TEST(an_ogg_file_is_read_whole_and_one_cut_short_does_no_harm) {
    rp_art *art = rp_art_create(NULL);
    rp_art_folder_read(art, SOURCE_FOLDER "/server/games/arena", "art");
    const rp_datum *track = rp_art_json(art, "art/voices/en/low_greet.voice.json");
    size_t size = 0;
    const void *bytes = rp_art_file(art, "art/voices/en/low_greet.ogg", &size);
    rp_wave_shelf *shelf = rp_allocate(1, sizeof *shelf);
    const rp_shelved_wave *sound = rp_wave_shelf_take(shelf, bytes, size);
    assert_null(sound->fault);
    uint32_t count = sound->wave.count;
    assert_near((double)count / sound->wave.rate,
                rp_art_number(art, rp_datum_member(track, "seconds"), 0, 60, 0), 0.011);
    int peak = 0;
    for (size_t index = 0; index < count; index++) {
        peak = abs(sound->wave.samples[index]) > peak ? abs(sound->wave.samples[index]) : peak;
    }
    assert_in_range(peak, 4000, 32766);
    for (size_t cut = 4; cut < size; cut += 499) {
        rp_wave_shelf_release(shelf);
        sound = rp_wave_shelf_take(shelf, bytes, cut);
        assert_true(sound->fault != NULL || sound->wave.count < count);
    }
    rp_wave_shelf_release(shelf);
    free(shelf);
    rp_art_destroy(art);
}

static const char *subtitle_in(hall *at, const char *language) {
    rp_client_set_languages(at->scene.client,
                            &(rp_languages){.size = sizeof(rp_languages), .subtitles = language});
    listen(at, 3);
    rp_canvas_begin(&at->canvas, 2);
    return rp_subtitles_draw(&at->canvas, &at->scene, at->art, &at->talk, 600);
}

TEST(a_subtitle_is_in_the_chosen_language_or_in_english_if_the_font_cannot_show_that) {
    hall *at = hall_open();
    add_text(at, "art/subtitles/en.json", "{'version': 1, 'lines': {'speech': 'Yes'}}");
    add_text(at, "art/subtitles/de.json", "{'version': 1, 'lines': {'speech': 'Jawohl'}}");
    add_text(at, "art/subtitles/ja.json", "{'version': 1, 'lines': {'speech': 'はい'}}");
    assert_null(subtitle_in(at, "en"));
    assert_int_equal(at->canvas.quad_count, 0);
    tap(at->speaker, "speak");
    assert_null(subtitle_in(at, "en"));
    size_t english_quads = at->canvas.quad_count;
    assert_null(subtitle_in(at, "de"));
    assert_int_equal(at->canvas.quad_count, english_quads + strlen("Jawohl") - strlen("Yes"));
    assert_string_equal(subtitle_in(at, "ja"), "ja");
    assert_int_equal(at->canvas.quad_count, english_quads);
    hall_close(at);
}

TEST(a_close_up_turns_to_a_speaker_and_stays_when_it_falls_silent) {
    hall *at = hall_open();
    guest *onlooker = table_join(at->table, steady_link(0));
    table_settle(at->table);
    at->scene.client = onlooker->client;
    listen(at, RATE / 2);
    rp_actor_id own = rp_client_body(onlooker->client);
    rp_actor_id other = rp_client_body(at->speaker->client);
    assert_null(rp_close_up_subject(RP_NO_CLOSE_UP, &at->scene, &at->talk, 0));
    assert_int_equal(rp_close_up_subject(RP_CLOSE_UP_SPEAKER, &at->scene, &at->talk, 0)->id, own);
    tap(at->speaker, "cough");
    listen(at, RATE / 2);
    assert_int_equal(rp_close_up_subject(RP_CLOSE_UP_BODY, &at->scene, &at->talk, 0)->id, own);
    assert_int_equal(rp_close_up_subject(RP_CLOSE_UP_SPEAKER, &at->scene, &at->talk, own)->id,
                     other);
    listen(at, RATE);
    assert_int_equal(at->talk.count, 0);
    assert_int_equal(rp_close_up_subject(RP_CLOSE_UP_SPEAKER, &at->scene, &at->talk, other)->id,
                     other);
    hall_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_sounds_in_step_with_the_ticks_and_stops_when_it_is_interrupted),
        cmocka_unit_test(one_who_joins_during_a_line_hears_the_rest_of_it),
        cmocka_unit_test(
            a_sound_that_has_fallen_behind_catches_up_and_a_line_said_again_starts_again),
        cmocka_unit_test(a_line_comes_from_its_speakers_side_and_is_not_heard_from_afar),
        cmocka_unit_test(a_broken_recording_is_named_once),
        cmocka_unit_test(an_ogg_file_is_read_whole_and_one_cut_short_does_no_harm),
        cmocka_unit_test(
            a_subtitle_is_in_the_chosen_language_or_in_english_if_the_font_cannot_show_that),
        cmocka_unit_test(a_close_up_turns_to_a_speaker_and_stays_when_it_falls_silent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

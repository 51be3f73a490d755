// Rendering cutscenes, and playing pre-rendered ones. What needs ffmpeg is skipped without it.
#include "app/composing.h"
#include "app/previewing.h"
#include "movie/process.h"
#include "support/display.h"
#include "viewer/playhouse.h"
#include "viewer/wave_file.h"

#include <glob.h>
#include <stb_image.h>
#include <sys/stat.h>

#define MOVIE HOUSE_FOLDER "/a: b.mp4"
#define RENDER(house, ...)  \
    lab_start((house)->lab, \
              WORDS("riposte-view", "--cutscene", HOUSE_FOLDER, "--size", "96x64", __VA_ARGS__))

enum { BITS = 8 };

// Gives the path of its output. Skips the test if there is no such program.
static const char *run(const char *const *words) {
    rp_process process;
    FILE *output = fopen("output", "wb");
    bool has_started = rp_process_start(&process, words, (int[]){STDIN_FILENO, fileno(output)}, 2);
    fclose(output);
    if (!has_started) {
        print_message("%s\n", process.fault);
        skip();
    }
    if (!rp_process_finish(&process)) {
        fail_msg("%s", process.fault);
    }
    return "output";
}

static void need_ffmpeg(void) {
    run(WORDS("ffprobe", "-version"));
}

static const char *probe(playhouse *house, const char *file, const char *streams,
                         const char *entries) {
    return lab_read(house->lab, run(WORDS("ffprobe", "-v", "error", "-select_streams", streams,
                                          "-show_entries", entries, "-of", "csv=p=0", file)));
}

static size_t count_files(const char *pattern) {
    glob_t found;
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

// The upper half of each frame has its number in eight stripes, with the lowest bit on the left.
static void make_numbered_movie(const char *rate, const char *count) {
    char source[256];
    snprintf(source, sizeof source,
             "color=size=96x64:rate=%s,geq=cb=128:cr=128:lum='16+219*lt(Y,32)*mod(floor(N/"
             "pow(2,floor(X/12))),2)'",
             rate);
    run(WORDS("ffmpeg", "-nostdin", "-v", "error", "-y", "-f", "lavfi", "-i", source, "-frames:v",
              count, "-g", "12", "-sc_threshold", "0", "-pix_fmt", "yuv420p", "numbered.mp4"));
    assert_int_equal(rename("numbered.mp4", MOVIE), 0);
}

static int number_shown(const playhouse *house) {
    int number = 0;
    for (int bit = 0; bit < BITS; bit++) {
        int x = (2 * bit + 1 - BITS) * HOUSE_WIDTH / (2 * BITS);
        number |= (house_pixel(house, x, 20)[GREEN] > 200) << bit;
    }
    return number;
}

static void write_pre_rendered(playhouse *house, const char *tracks) {
    house_write(house, "", tracks, "", "");
    const char *master = lab_read(house->lab, HOUSE_FOLDER "/master.json");
    lab_write(house->lab, HOUSE_FOLDER "/master.json",
              rp_arena_format(&house->lab->arena, "{`movie`: `a: b.mp4`, %s", master + 1));
}

static void preview(playhouse *house) {
    house_open(house,
               WORDS("--cutscene", HOUSE_FOLDER, "--screenshot", "a.png", "--language", "de"));
}

static int number_at(playhouse *house, double seconds) {
    house_show(house, seconds);
    return number_shown(house);
}

static double middle_of_card(const char *path) {
    int width = 0;
    int height = 0;
    unsigned char *pixels = stbi_load(path, &width, &height, NULL, 3);
    assert_non_null(pixels);
    double sum = 0;
    int count = 0;
    for (size_t index = 0; index < (size_t)width * (size_t)height; index++) {
        bool is_red = pixels[3 * index + RED] > 120;
        sum += is_red ? (double)(index % (size_t)width) + 0.5 - width / 2.0 : 0;
        count += is_red;
    }
    stbi_image_free(pixels);
    return sum / count;
}

static uint32_t checksum(const char *path) {
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    assert_non_null(bytes);
    uint32_t sum = SDL_crc32(0, bytes, size);
    SDL_free(bytes);
    return sum;
}

// Only the second run burns in the one subtitle.
// The card goes left by a metre, which is 32 pixels, in 4 s. The scene is drawn, and not its movie.
HOUSE_TEST(images_are_numbered_at_their_rate_and_are_the_same_on_each_run) {
    write_pre_rendered(house,
                       ",{`kind`: `subtitle`, `frame`: 20, `frames`: 1, `text`: {`en`: `One`}}"
                       ",{`kind`: `transform`, `target`: `card`, `position`: {`keys`: [[0, "
                       "[0, 0, 0]], [40, [1, 0, 0]]]}}");
    lab_process *cut = RENDER(house, "--render", "-a b:c", "--cut", "two", "--rate", "2");
    lab_process *range = RENDER(house, "--render", "again", "--frame", "20", "--frames", "2",
                                "--rate", "2", "--burn-subtitles");
    lab_assert_exit(house->lab, cut, 0);
    lab_assert_exit(house->lab, range, 0);
    assert_contains(lab_output(house->lab, cut), "rendered 4 of 4 frames");
    assert_string_equal(lab_errors(house->lab, cut), "");
    assert_int_equal(count_files("-a b:c/*"), 4);
    assert_int_equal(count_files("again/*"), 2);
    assert_near(middle_of_card("-a b:c/000004.png"), -16, 1);
    assert_near(middle_of_card("-a b:c/000007.png"), -28, 1);
    assert_int_not_equal(checksum("-a b:c/000004.png"), checksum("again/000004.png"));
    assert_int_equal(checksum("-a b:c/000005.png"), checksum("again/000005.png"));
}

static double tone(double seconds) {
    return 0.5 * sin(2 * GLM_PI * 440 * seconds);
}

static int peak_between(const int16_t *samples, double from_seconds, double to_seconds) {
    int peak = 0;
    for (int index = (int)(from_seconds * WAVE_RATE); index < to_seconds * WAVE_RATE; index++) {
        peak = SDL_max(peak, abs(samples[index]));
    }
    return peak;
}

static void assert_tone_in_second_half(const char *movie) {
    size_t size = 0;
    int16_t *samples = SDL_LoadFile(run(WORDS("ffmpeg", "-nostdin", "-v", "error", "-i", movie,
                                              "-ac", "1", "-ar", "8000", "-f", "s16le", "-")),
                                    &size);
    assert_near((double)size / sizeof *samples / WAVE_RATE, 2, 0.03);
    assert_true(peak_between(samples, 0, 0.95) < 100);
    assert_true(peak_between(samples, 1, 1.02) > 5000);
    assert_true(peak_between(samples, 1.55, 1.95) < 100);
    SDL_free(samples);
}

HOUSE_TEST(a_movie_has_its_frames_its_sound_and_a_track_for_each_language) {
    static unsigned char wave[WAVE_HEADER + WAVE_RATE];
    const char *movie = "file:-a b:c.mp4";
    need_ffmpeg();
    write_wave(wave, WAVE_RATE / 2, tone);
    house_write_bytes("game/art/tone.wav", wave, sizeof wave);
    house_write(
        house, "",
        ",{`kind`: `sound`, `frame`: 30, `file`: `art/tone.wav`},"
        "{`kind`: `subtitle`, `frame`: 18, `frames`: 6, `text`: {`en`: `One`, `de`: `Eins`}},"
        "{`kind`: `subtitle`, `frame`: 30, `frames`: 6, `text`: {`en`: `<i>a</i> {\\\\b1} \\\\N "
        "&amp;\\n\\n00:00:01,000 --> 00:00:02,000\\n7`}}",
        "", "");
    lab_assert_exit(house->lab,
                    RENDER(house, "--render", "-a b:c.mp4", "--cut", "two", "--rate", "5"), 0);
    assert_string_equal(probe(house, movie, "v", "stream=width,height,r_frame_rate,nb_frames"),
                        "96,64,5/1,10\n");
    assert_string_equal(probe(house, movie, "s", "stream_tags=language"), "deu\neng\n");
    const char *times = probe(house, movie, "s:0", "packet=pts_time,duration_time");
    assert_contains(times, "0.000000,0.400000\n");
    assert_contains(times, "1.000000,0.600000\n");
    assert_tone_in_second_half(movie);
    size_t size = 0;
    char *texts = SDL_LoadFile(run(WORDS("ffmpeg", "-nostdin", "-v", "error", "-i", movie, "-map",
                                         "0:s:0", "-c", "copy", "-f", "data", "-")),
                               &size);
    for (size_t index = 0; index < size; index++) {
        texts[index] = (char)(texts[index] == '\0' ? ' ' : texts[index]);
    }
    assert_contains(texts, "Eins");
    assert_contains(texts, "<\u2060i>a<\u2060/i> {\u2060\\\u2060b1} \\\u2060N &amp;\n00:00:01,000 "
                           "--\u2060> 00:00:02,000\u2060\n7");
    SDL_free(texts);
    assert_int_equal(count_files("-a b:c.mp4*"), 1);
}

static void assert_refused(playhouse *house, lab_process *viewer, int status, const char *part) {
    lab_assert_exit(house->lab, viewer, status);
    assert_contains(lab_errors(house->lab, viewer), part);
}

static lab_process *render_with_programs_of(playhouse *house, const char *folder) {
    const char *path = rp_arena_format(&house->lab->arena, "%s", getenv("PATH"));
    setenv("PATH", folder, 1);
    lab_process *viewer = RENDER(house, "--render", "old.mp4", "--frames", "2");
    setenv("PATH", path, 1);
    return viewer;
}

HOUSE_TEST(a_failure_is_explained_and_leaves_the_earlier_movie) {
    house_write(house, "", "", "", "");
    lab_write(house->lab, "old.mp4", "earlier");
    lab_write(house->lab, "failing/ffmpeg",
              "#!/bin/sh\necho half; echo No space left on device >&2\n");
    assert_int_equal(chmod("failing/ffmpeg", S_IRWXU), 0);
    assert_refused(house, render_with_programs_of(house, "failing"), 1,
                   "ffmpeg failed: No space left");
    assert_refused(house, render_with_programs_of(house, "nowhere"), 1,
                   "ffmpeg: it is not installed");
    assert_string_equal(lab_read(house->lab, "old.mp4"), "earlier");
    assert_int_equal(count_files("old.mp4*"), 1);
    assert_refused(house, RENDER(house, "--render", "nowhere/a.mp4"), 1,
                   "\"nowhere/a.mp4\": No such file");
    assert_refused(house, RENDER(house, "--render", "a.avi"), 2, "no \".avi\" files");
    assert_refused(house, RENDER(house, "--render", "a.mp4", "--size", "65x64"), 2, "even --size");
    assert_refused(house, RENDER(house, "--cut", "one"), 2, "need --render");
}

// The fade is in the movie already, so it is not drawn again.
HOUSE_TEST(the_frame_of_the_time_is_shown_in_play_and_after_a_scrub) {
    make_numbered_movie("10", "40");
    write_pre_rendered(house, ",{`kind`: `post`, `fade`: 1}, {`kind`: `subtitle`, `frame`: 5, "
                              "`frames`: 1, `text`: {`en`: `.`, `de`: `WWWWWWWWWWWW`}}");
    preview(house);
    const int frames[] = {0, 1, 2, 2, 7, 11, 12, 13, 38, 39, 23, 5};
    for (size_t index = 0; index < SDL_arraysize(frames); index++) {
        assert_int_equal(number_at(house, frames[index] / 10.0 + 0.05), frames[index]);
    }
    assert_int_equal(house_find(house, RED).count, 0);
    assert_true(house_count_white(house, -HOUSE_HEIGHT / 2, -10) > 20);

    make_numbered_movie("5", "20");
    preview(house);
    assert_int_equal(number_at(house, 2.35), 11);
    assert_int_equal(number_at(house, 3.95), 19);
}

static void assert_falls_back(playhouse *house, const char *cause) {
    preview(house);
    rp_frame frame =
        rp_viewer_compose_cutscene(house->view, 3, (rp_extent){HOUSE_WIDTH, HOUSE_HEIGHT});
    house_draw(house, &frame);
    assert_near(house_find(house, RED).count, 1600, 80);
    const char *problem = rp_art_next_problem(house->view->art);
    assert_non_null(problem);
    assert_contains(problem, cause);
}

HOUSE_TEST(without_a_movie_that_plays_the_cutscene_is_drawn) {
    write_pre_rendered(house, "");
    remove(MOVIE);
    assert_falls_back(house, "the art has no such file");
    lab_process *check = lab_start(house->lab, WORDS("riposte", "check", "game"));
    lab_assert_exit(house->lab, check, 0);
    assert_contains(lab_output(house->lab, check), "players are not sent the movie \"a: b.mp4\"");
    make_numbered_movie("10", "5");
    assert_falls_back(house, "shorter than the cutscene");

    // A playlist that names a good movie is not followed.
    make_numbered_movie("10", "40");
    assert_int_equal(rename(MOVIE, "other.mp4"), 0);
    lab_write(
        house->lab, MOVIE,
        rp_arena_format(
            &house->lab->arena,
            "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nfile:%s/other.mp4\n#EXT-X-ENDLIST\n",
            house->lab->folder));
    assert_falls_back(house, "moov atom not found");
}

// Gives whether the movie is at the session's frame, which is past its start.
static bool has_caught_up(playhouse *house) {
    const rp_performance *performance = &house->view->performance;
    rp_frame frame = rp_viewer_compose(house->view, (rp_extent){HOUSE_WIDTH, HOUSE_HEIGHT});
    const rp_still *still = performance->projector.still;
    if (still == NULL || still->frame == 0 || still->frame != performance->frame.frame) {
        return false;
    }
    house_draw(house, &frame);
    return true;
}

HOUSE_TEST(a_server_sends_the_movie_and_it_follows_the_session_until_a_skip) {
    make_numbered_movie("10", "40");
    write_pre_rendered(house, "");
    lab_write(house->lab, "game/game.json",
              "{`format`: 1, `match`: {`level`: `set`, `mode`: `show`}}");
    lab_write(house->lab, "game/modes/show.json", "{`cutscenes`: {`start`: `play`}}");
    lab_write(house->lab, "game/cutscenes/play.json",
              "{`version`: 1, `generated`: {`frame_rate`: 10, `frames`: 3000}}");
    lab_serve(house->lab, WORDS("game"));
    house_open(house, WORDS(house->lab->address, "--frames", "1"));
    for (int tries = 0; !has_caught_up(house); tries++) {
        assert_true(tries < 3000);
        SDL_Delay(10);
    }
    assert_int_equal(number_shown(house),
                     (int)fmin(10.0 * (double)house->view->attendance.staging.seconds, 39));

    rp_view_connection_take(&house->view->connection);
    assert_int_equal(rp_client_vote_to_skip(house->view->connection.client, true), RP_OK);
    rp_view_connection_give(&house->view->connection);
    for (int tries = 0; house->view->attendance.is_on; tries++) {
        assert_true(tries < 3000);
        SDL_Delay(10);
        has_caught_up(house);
    }
    assert_null(house->view->performance.projector.still);
    assert_null(house->view->performance.projector.decoder);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_are_numbered_at_their_rate_and_are_the_same_on_each_run),
        cmocka_unit_test(a_movie_has_its_frames_its_sound_and_a_track_for_each_language),
        cmocka_unit_test(a_failure_is_explained_and_leaves_the_earlier_movie),
        cmocka_unit_test(the_frame_of_the_time_is_shown_in_play_and_after_a_scrub),
        cmocka_unit_test(without_a_movie_that_plays_the_cutscene_is_drawn),
        cmocka_unit_test(a_server_sends_the_movie_and_it_follows_the_session_until_a_skip),
    };
    return cmocka_run_group_tests(tests, house_set_up, house_tear_down);
}

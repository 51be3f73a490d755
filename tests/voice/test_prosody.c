// Reading a recording, its curves and emotion, and the checker's picture. Expected values are those
// with which the sound was made, but for the last tests, which hear people.
#include "cli/workspace.h"
#include "disk/walk.h"
#include "support/samples.h"
#include "voice/emotion_fit.h"
#include "voice/emotion_model.h"
#include "voice/hum.h"
#include "voice/picture.h"

#include <sndfile.h>
#include <sys/stat.h>

enum { WAV_16 = SF_FORMAT_WAV | SF_FORMAT_PCM_16, WAV_FLOAT = SF_FORMAT_WAV | SF_FORMAT_FLOAT };

static const hum tone[] = {{0.5F, 220, .amplitude = 0.5F}, {.seconds = 0}};
static const hum vowel[] = {{0.5F, 123, 0.3F, 1.5F, 2, 2}, {.seconds = 0}};

static const hum acted[RP_EMOTION_COUNT] = {
    [RP_EMOTION_JOY] = {2, 260, 0.2F, 1.3F, 7, 11},
    [RP_EMOTION_ANGER] = {2, 240, 0.1F, 0.3F, 3, 12},
    [RP_EMOTION_SADNESS] = {2, 100, 0.1F, 3, 0.5F, 6},
    [RP_EMOTION_CALM] = {2, 140, 0.2F, 1.8F, 1.5F, 13},
    [RP_EMOTION_EXCITEMENT] = {2, 400, 0.2F, 1.5F, 5, 16},
};

static void write_mono(workspace *space, const char *path, const hum *parts, int format,
                       float gain) {
    rp_recording sound = hum_record(&space->arena, parts, RP_RECORDING_RATE);
    hum_write(path, &sound, RP_RECORDING_RATE, format, &gain, 1);
}

// Releases the report.
static const char *findings_of(workspace *space, rp_report *report) {
    const char *text = "";
    for (uint32_t index = 0; index < report->findings.count; index++) {
        text = rp_arena_format(&space->arena, "%s%s\n", text,
                               rp_report_describe(report, &report->findings.items[index]));
    }
    rp_report_release(report);
    return text;
}

static rp_recording read_cleanly(workspace *space, const char *path) {
    rp_report report = {0};
    rp_recording recording;
    rp_recording_read(&recording, path, &space->arena, &report);
    assert_string_equal(findings_of(space, &report), "");
    return recording;
}

static const char *complaint_of(workspace *space, const char *path, bool is_read) {
    rp_report report = {0};
    rp_recording recording;
    assert_int_equal(rp_recording_read(&recording, path, &space->arena, &report), is_read);
    return findings_of(space, &report);
}

static rp_prosody measure(workspace *space, const hum *parts) {
    rp_recording sound = hum_record(&space->arena, parts, RP_RECORDING_RATE);
    return rp_prosody_measure(&sound, &space->arena);
}

static const rp_emotion_model *model_at(workspace *space, const char *path) {
    rp_report report = {0};
    const rp_emotion_model *model = rp_emotion_model_read(path, &space->arena, &report);
    assert_string_equal(findings_of(space, &report), "");
    return model;
}

static rp_heard_emotions hear(workspace *space, const char *model_path, const hum *parts) {
    rp_prosody prosody = measure(space, parts);
    return rp_emotions_hear(&prosody, model_at(space, model_path), &space->arena);
}

// Gives the summary and the findings. The model is in model.json.
static const char *fit(workspace *space, const char *table, bool succeeds) {
    rp_report report = {0};
    FILE *model = fopen("model.json", "w");
    FILE *summary = fopen("summary.txt", "w");
    assert_int_equal(rp_emotion_fit(table, model, summary, &report), succeeds);
    fclose(model);
    fclose(summary);
    return rp_arena_format(&space->arena, "%s%s", workspace_read(space, "summary.txt"),
                           findings_of(space, &report));
}

TEST(every_rate_width_and_layout_gives_the_same_wave) {
    static const struct {
        int rate;
        int format;
        int channels;
        float gains[6];
    } files[] = {
        {8000, SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 1, {1}},
        {8000, SF_FORMAT_WAV | SF_FORMAT_ULAW, 1, {1}},
        {11025, WAV_16 | SF_ENDIAN_BIG, 1, {1}},
        {22050, WAV_16, 2, {1, -1}},
        {44100, SF_FORMAT_WAV | SF_FORMAT_PCM_24, 2, {0, 1}},
        {48000, SF_FORMAT_WAVEX | SF_FORMAT_PCM_32, 6, {0, 0.01F, 1, 0, -1, 1}},
        {96000, WAV_FLOAT, 2, {1.5F, 0.5F}},
        {192000, SF_FORMAT_RF64 | SF_FORMAT_DOUBLE, 1, {1}},
        {44100, SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1, {1}},
        {32000, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2, {1, 1}},
    };
    workspace *space = *state;
    for (size_t index = 0; index < RP_COUNT_OF(files); index++) {
        rp_recording sound = hum_record(&space->arena, tone, (uint32_t)files[index].rate);
        hum_write("line.wav", &sound, files[index].rate, files[index].format, files[index].gains,
                  files[index].channels);
        rp_recording read = read_cleanly(space, "line.wav");
        assert_near(read.count, 8000, 1);
        for (uint32_t at = 800; at < 7200; at++) {
            assert_near(read.samples[at],
                        copysign(0.5, read.samples[818]) * sin(2 * M_PI * 220 * at / 16000), 0.03);
        }
    }
}

TEST(a_truncated_file_is_named_in_every_container) {
    static const int formats[] = {WAV_16, SF_FORMAT_RF64 | SF_FORMAT_PCM_24,
                                  SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                                  SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    for (size_t index = 0; index < RP_COUNT_OF(formats); index++) {
        write_mono(*state, "cut.wav", vowel, formats[index], 1);
        struct stat status;
        assert_int_equal(stat("cut.wav", &status), 0);
        const off_t sizes[] = {status.st_size - 3, status.st_size / 2, 30, 6, 0};
        for (size_t cut = 0; cut < RP_COUNT_OF(sizes); cut++) {
            assert_int_equal(truncate("cut.wav", sizes[cut]), 0);
            assert_contains(complaint_of(*state, "cut.wav", false), "truncated");
        }
    }
}

TEST(a_wav_that_was_written_to_a_pipe_is_whole) {
    write_mono(*state, "piped.wav", tone, WAV_16, 1);
    FILE *file = fopen("piped.wav", "r+b");
    fseek(file, 40, SEEK_SET);
    fputs("\xff\xff\xff\xff", file);
    fclose(file);
    assert_int_equal(read_cleanly(*state, "piped.wav").count, 8000);
}

TEST(what_cannot_be_analysed_is_named) {
    workspace *space = *state;
    write_mono(space, "a.wav", tone, WAV_16, 0);
    assert_contains(complaint_of(space, "a.wav", false), "a.wav:1:1: the recording is silent");
    write_mono(space, "a.wav", tone, WAV_16, 0.01F);
    assert_contains(complaint_of(space, "a.wav", false), "silence with a steady noise at -49 dB");
    write_mono(space, "a.wav", vowel, WAV_16, 0.02F);
    read_cleanly(space, "a.wav");
    write_mono(space, "a.wav", tone, WAV_FLOAT, NAN);
    assert_contains(complaint_of(space, "a.wav", false), "not a finite number");
    write_mono(space, "a.wav", HUMS({0.01F, 220, .amplitude = 0.5F}), WAV_16, 1);
    assert_contains(complaint_of(space, "a.wav", false), "too short");
    rp_recording sound = {RP_ARENA_NEW(&space->arena, float, 484000), 484000};
    hum_write("a.wav", &sound, 4000, WAV_16, &(float){1}, 1);
    assert_contains(complaint_of(space, "a.wav", false), "too long: 121.0 s");
    workspace_write(space, "text/a.wav", "Not a sound at all.");
    assert_contains(complaint_of(space, "text/a.wav", false), "not a WAV file");
    assert_contains(complaint_of(space, "text", false), "folder");
    assert_contains(complaint_of(space, "b.wav", false), "No such file");
}

TEST(clipping_is_a_warning_and_a_peak_at_full_scale_is_not_clipping) {
    workspace *space = *state;
    write_mono(space, "a.wav", tone, WAV_16, 2);
    read_cleanly(space, "a.wav");

    // A sine is above half its height for two thirds of the time.
    write_mono(space, "a.wav", tone, WAV_16, 4);
    assert_contains(complaint_of(space, "a.wav", true), "warning: the recording has clipping: 66.");

    rp_report report = {0};
    rp_recording clipped;
    rp_recording_read(&clipped, "a.wav", &space->arena, &report);
    rp_report_release(&report);
    hum_write("b.wav", &clipped, RP_RECORDING_RATE, WAV_16, &(float){0.5F}, 1);
    assert_contains(complaint_of(space, "b.wav", true), "clipping");
}

TEST(pitch_is_within_a_percent_from_bass_to_scream) {
    static const float pitches_hz[] = {65, 98, 151, 233, 410, 760};
    for (size_t index = 0; index < RP_COUNT_OF(pitches_hz); index++) {
        rp_prosody prosody =
            measure(*state, HUMS({0.3F, pitches_hz[index], 0.1F, .fall = 0.7F}, {.seconds = 0.1F}));
        for (uint32_t frame = 3; frame < 27; frame++) {
            assert_near(prosody.frames[frame].pitch_hz, pitches_hz[index], pitches_hz[index] / 100);
        }
        assert_near(prosody.frames[35].pitch_hz, 0, 0);
    }
    rp_prosody glide = measure(*state, HUMS({1, 180, 0.1F, 1, 6, 1}));
    for (uint32_t frame = 20; frame < 80; frame++) {
        double expected = 180 * exp2(0.5 * sin(2 * M_PI * frame / 100));
        assert_near(glide.frames[frame].pitch_hz, expected, expected / 100);
    }
}

TEST(loudness_is_nought_in_a_pause_whatever_the_gain) {
    for (int decade = 0; decade < 3; decade++) {
        float gain = powf(10, (float)-decade);
        rp_prosody prosody = measure(*state, HUMS({0.5F, 300, .amplitude = gain},
                                                  {0.3F, 300, .amplitude = gain / 500},
                                                  {0.5F, 700, .amplitude = gain / 8}));
        assert_near(prosody.frames[25].level_db, -3.01 - 20 * decade, 0.05);
        assert_near(prosody.frames[25].loudness, 1, 0.01);
        assert_near(prosody.frames[54].loudness, 0, 0);
        assert_near(prosody.frames[105].loudness, 0.5, 0.01); // 18 dB of 36
        assert_near(prosody.frames[105].band_power[RP_BAND_OPEN] / gain / gain, 1 / 128.0, 1e-4);
    }
}

TEST(noise_has_no_loudness_and_no_pitch) {
    workspace *space = *state;
    rp_recording sound =
        hum_record(&space->arena, HUMS({.seconds = 0.5F}, vowel[0]), RP_RECORDING_RATE);
    float *noisy = RP_ARENA_NEW(&space->arena, float, sound.count);
    uint32_t random = 1;
    for (uint32_t index = 0; index < sound.count; index++) {
        random = random * 1664525 + 1013904223;
        noisy[index] = sound.samples[index] + 0.05F * ((float)random / (float)UINT32_MAX - 0.5F);
    }
    rp_prosody prosody = rp_prosody_measure(&(rp_recording){noisy, sound.count}, &space->arena);
    for (uint32_t frame = 0; frame < 45; frame++) {
        assert_near(prosody.frames[frame].loudness + prosody.frames[frame].pitch_hz, 0, 0);
    }
    assert_int_equal(prosody.syllable_count, 2);
}

TEST(a_louder_higher_or_longer_syllable_is_the_accent) {
    const hum plain = {0.6F, 150, 0.1F, 1, 0, 3};
    const hum accents[] = {
        {0.2F, 150, 0.25F, 1, 0, 1}, {0.2F, 200, 0.1F, 1, 0, 1}, {0.4F, 150, 0.1F, 1, 0, 1}};
    for (size_t index = 0; index < RP_COUNT_OF(accents); index++) {
        rp_prosody prosody = measure(*state, HUMS(plain, accents[index], plain));
        assert_int_equal(prosody.syllable_count, 7);
        for (uint32_t syllable = 0; syllable < 7; syllable++) {
            assert_int_equal(prosody.syllables[syllable].stress > 0, syllable == 3);
        }
        const rp_syllable *accent = &prosody.syllables[3];
        assert_near(accent->frame, 60 + 50 * accents[index].seconds, 1);
        assert_near(prosody.frames[accent->frame].stress, accent->stress, 1e-6);
        assert_near(prosody.frames[30].stress, 0, 0);
    }
}

TEST(each_emotion_is_heard_in_a_caricature_of_it) {
    for (rp_emotion emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        hum soft = acted[emotion];
        soft.amplitude /= 30;
        rp_heard_emotion whole = hear(*state, NULL, HUMS(acted[emotion])).whole;
        assert_string_equal(rp_emotion_names[whole.emotion], rp_emotion_names[emotion]);
        assert_memory_equal(&whole, (rp_heard_emotion[]){hear(*state, NULL, HUMS(soft)).whole},
                            sizeof whole);
    }
    assert_true(hear(*state, NULL, HUMS({2, 180, 0.1F, 0.7F, 1, 12})).whole.level + 2 <
                hear(*state, NULL, HUMS(acted[RP_EMOTION_ANGER])).whole.level);
}

TEST(emotion_changes_within_a_line_and_lasts_through_a_pause) {
    const hum calm = acted[RP_EMOTION_CALM];
    const hum anger = acted[RP_EMOTION_ANGER];
    rp_heard_emotions heard = hear(*state, NULL, HUMS(calm, anger, {.seconds = 2}, anger));
    assert_near(heard.changes[0].start_seconds, 0, 0);
    assert_int_equal(heard.changes[0].emotion, RP_EMOTION_CALM);
    assert_int_equal(heard.changes[heard.change_count - 1].emotion, RP_EMOTION_ANGER);
    for (uint32_t index = 1; index < heard.change_count; index++) {
        const rp_heard_emotion *change = &heard.changes[index];
        assert_in_range(change->level, 1, RP_EMOTION_LEVELS);
        if (change->emotion != change[-1].emotion) {
            assert_int_equal(change->emotion, RP_EMOTION_ANGER);
            assert_near(change->start_seconds, 2, 0.3);
        }
    }
}

// These actors play each emotion as the next one is usually played.
TEST(a_studio_fits_and_uses_a_model_of_its_own) {
    workspace *space = *state;
    const char *table = "speaker,emotion,file\nana,,unlabelled.wav\n";
    for (uint32_t take = 0; take < 3 * RP_EMOTION_COUNT; take++) {
        hum part = acted[(take + 1) % RP_EMOTION_COUNT];
        uint32_t speaker = take / RP_EMOTION_COUNT;
        part.pitch_hz += 5 * (float)speaker;
        part.seconds /= 2;
        part.syllables = part.syllables / 2 + 1;
        write_mono(space, rp_arena_format(&space->arena, "%u.wav", take), HUMS(part), WAV_16, 1);
        table = rp_arena_format(&space->arena, "%s%u,%s,../%u.wav\n", table, speaker,
                                rp_emotion_names[take % RP_EMOTION_COUNT], take);
    }
    workspace_write(space, "tables/lines.csv", table);
    assert_contains(fit(space, "tables/lines.csv", true), "15 of 15 lines are right");
    rp_recording recording = read_cleanly(space, "5.wav");
    rp_prosody prosody = rp_prosody_measure(&recording, &space->arena);
    rp_heard_emotion heard =
        rp_emotions_hear(&prosody, model_at(space, "model.json"), &space->arena).whole;
    assert_int_equal(heard.emotion, RP_EMOTION_JOY);
    assert_int_equal(heard.level, 6);
}

TEST(mistakes_in_a_table_or_a_model_are_named) {
    workspace *space = *state;
    workspace_write(space, "a.csv", "file,text\n");
    assert_contains(fit(space, "a.csv", false), "needs the columns");
    workspace_write(space, "a.csv", "file,emotion\n");
    assert_contains(fit(space, "a.csv", false), "at least 2 lines whose emotion is \"joy\"");
    workspace_write(space, "a.csv", "file,emotion\nb.wav,angre\n");
    assert_contains(fit(space, "a.csv", false), "a.csv:2:7:");

    workspace_write(space, "model.json", "{`version`: 1, `least`: {`pitch`: 0}}");
    rp_report report = {0};
    assert_null(rp_emotion_model_read("model.json", &space->arena, &report));
    assert_contains(findings_of(space, &report), "\"pace\"");
}

TEST(the_picture_puts_spans_at_their_times_and_escapes_text) {
    workspace *space = *state;
    rp_recording sound = hum_record(&space->arena, vowel, RP_RECORDING_RATE);
    rp_prosody prosody = rp_prosody_measure(&sound, &space->arena);
    const rp_heard_emotion joy = {0, RP_EMOTION_JOY, 7};
    const rp_picture_curve curves[] = {{"jaw", (float[]){0, 1}, 2}, {"idle", (float[]){0, 0}, 2}};
    FILE *stream = fopen("line.svg", "w");
    rp_line_picture_write_svg(
        &(rp_line_picture){"<b>", "Tom & \xff\x01Jo", "<b>", &sound, &prosody,
                           &(rp_heard_emotions){joy, &joy, 1}, &(rp_picture_span){0, 0.1F, "<b>"},
                           1, &(rp_picture_span){0.25F, 0.5F, NULL}, 1, curves, 2},
        stream);
    fclose(stream);
    const char *svg = workspace_read(space, "line.svg");
    assert_null(strstr(svg, "<b>"));
    assert_null(strstr(svg, "idle"));
    assert_contains(svg, "Tom &#38; \xef\xbf\xbd Jo");
    assert_contains(svg, ">joy 7<");
    assert_contains(svg, ">jaw<");
    assert_contains(svg, "<rect x=\"450.0\" y=\"62\" width=\"350.0\""); // of 700, from 100
}

TEST(the_page_has_the_flagged_lines_first) {
    const rp_page_line lines[] = {{"fine", "<i>", NULL, "a \"#1\".svg"},
                                  {"wrong", NULL, "<i>", NULL}};
    FILE *stream = fopen("page.html", "w");
    rp_checker_page_write_html(lines, 2, stream);
    fclose(stream);
    const char *page = workspace_read(*state, "page.html");
    assert_contains(page, "Flagged or failed: 1 of 2");
    assert_contains(strstr(page, "wrong"), "fine");
    assert_contains(page, "src=\"a%20%22%231%22.svg\"");
    assert_null(strstr(page, "<i>"));
}

TEST(the_built_in_model_is_the_fit_to_the_samples_and_beats_seventy_percent) {
    workspace *space = *state;
    const char *summary = fit(space, sample_path(&space->arena, "speech/lines.csv"), true);
    assert_contains(summary, " of 48 lines are right");
    assert_null(strstr(summary, "warning"));
    assert_true(strtol(strchr(summary, '(') + 1, NULL, 10) > 70);
    const rp_emotion_model *fitted = model_at(space, "model.json");
    const rp_emotion_model *built_in = model_at(space, NULL);
    for (uint32_t emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
            float weight = built_in->weights[emotion].traits[trait];
            assert_near(fitted->weights[emotion].traits[trait], weight, fabsf(weight) / 50);
        }
    }
}

TEST(read_speech_is_mostly_calm) {
    workspace *space = *state;
    const char *folder = sample_path(&space->arena, "speech");
    rp_report report = {0};
    rp_paths paths = {0};
    rp_disk_walk(&space->arena, folder, &paths, &report);
    rp_report_release(&report);
    uint32_t counts[2] = {0};
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *path = paths.items[index];
        if (strstr(path, ".wav") != NULL && strncmp(path, "de/", 3) != 0) {
            rp_recording recording = read_cleanly(space, rp_path_join(&space->arena, folder, path));
            rp_prosody prosody = rp_prosody_measure(&recording, &space->arena);
            rp_heard_emotions heard =
                rp_emotions_hear(&prosody, model_at(space, NULL), &space->arena);
            counts[heard.whole.emotion == RP_EMOTION_CALM]++;
        }
    }
    free((void *)paths.items);
    assert_true(counts[true] > 3 * counts[false]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(every_rate_width_and_layout_gives_the_same_wave),
        WORKSPACE_TEST(a_truncated_file_is_named_in_every_container),
        WORKSPACE_TEST(a_wav_that_was_written_to_a_pipe_is_whole),
        WORKSPACE_TEST(what_cannot_be_analysed_is_named),
        WORKSPACE_TEST(clipping_is_a_warning_and_a_peak_at_full_scale_is_not_clipping),
        WORKSPACE_TEST(pitch_is_within_a_percent_from_bass_to_scream),
        WORKSPACE_TEST(loudness_is_nought_in_a_pause_whatever_the_gain),
        WORKSPACE_TEST(noise_has_no_loudness_and_no_pitch),
        WORKSPACE_TEST(a_louder_higher_or_longer_syllable_is_the_accent),
        WORKSPACE_TEST(each_emotion_is_heard_in_a_caricature_of_it),
        WORKSPACE_TEST(emotion_changes_within_a_line_and_lasts_through_a_pause),
        WORKSPACE_TEST(a_studio_fits_and_uses_a_model_of_its_own),
        WORKSPACE_TEST(mistakes_in_a_table_or_a_model_are_named),
        WORKSPACE_TEST(the_picture_puts_spans_at_their_times_and_escapes_text),
        WORKSPACE_TEST(the_page_has_the_flagged_lines_first),
        WORKSPACE_TEST(the_built_in_model_is_the_fit_to_the_samples_and_beats_seventy_percent),
        WORKSPACE_TEST(read_speech_is_mostly_calm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

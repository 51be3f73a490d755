// `riposte voice` as a user runs it. Synthetic speech serves where accuracy is not the point.
#include "cli/workspace.h"
#include "face/expression.h"
#include "support/samples.h"
#include "voice/values.h"

#include <stdlib.h>
#include <unistd.h>

#define MAMA "riposte voice mama.wav --text 'Mama' --language de"

static void record(workspace *space, const char *path) {
    workspace_write(space, path, "");
    workspace_run(space, 0, rp_arena_format(&space->arena, "espeak-ng -v de -w %s Mama", path));
}

static const rp_value *read_json(workspace *space, const char *path) {
    rp_report report = {0};
    const rp_value *root = rp_json_from_disk(&space->arena, &report, path);
    assert_non_null(root);
    rp_report_release(&report);
    return root;
}

static const rp_value *run_json(workspace *space, int status, const char *command) {
    workspace_run(space, status, rp_arena_format(&space->arena, "%s --json >output", command));
    return read_json(space, "output");
}

static rp_voice_track read_track(workspace *space, const char *path) {
    rp_report report = {0};
    rp_voice_track track;
    assert_true(rp_voice_track_read(&track, &space->arena, &report, read_json(space, path)));
    rp_report_release(&report);
    return track;
}

static const char *shapes_in(workspace *space, const char *path) {
    rp_voice_track track = read_track(space, path);
    const char *names = "";
    for (uint32_t index = 0; index < track.shapes.count; index++) {
        names = rp_arena_format(&space->arena, "%s %s", names,
                                rp_mouth_shape_names[track.shapes.items[index].kind]);
    }
    return names;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

TEST(a_line_gets_a_track_beside_it_and_json_describes_it) {
    record(*state, "mama.wav");
    const rp_value *line = run_json(*state, 0, MAMA);
    assert_true(rp_value_member(line, "text_fits")->flag);
    assert_contains("joy anger sadness calm excitement", rp_text_in(line, "emotion"));
    double end = 0;
    uint32_t nasals = 0;
    RP_EACH_VALUE (phoneme, rp_value_member(line, "phonemes")) {
        assert_near(rp_value_member(phoneme, "start")->number, end, 0);
        end = rp_value_member(phoneme, "end")->number;
        nasals += rp_value_says(rp_value_member(phoneme, "symbol"), "m");
    }
    assert_int_equal(nasals, 2);
    rp_voice_track track = read_track(*state, "mama.voice.json");
    assert_near(track.seconds, end, 0.011);
    assert_string_equal(track.text, "Mama");
    assert_contains(shapes_in(*state, "mama.voice.json"), "pbm aa pbm aa");

    workspace_run(*state, 0, "riposte voice mama.wav --out deep/alone.json");
    assert_string_equal(read_track(*state, "deep/alone.json").text, "");
    assert_true(read_track(*state, "deep/alone.json").shapes.count > 1);
}

TEST(a_line_is_made_again_only_when_what_it_is_made_from_changes) {
    record(*state, "game/art/voices/de/a.wav");
    workspace_write(*state, "game/game.json", "{}");
    workspace_write(*state, "game/art/voices/de/a.txt", "Mama\r\n");
    const char *command = "riposte voice game/art/voices";
    assert_contains(workspace_run(*state, 0, command), "[1/1] de/a.wav: made");
    workspace_run(*state, 0, "touch game/art/voices/de/a.wav; rm game/art/voices/de/a.txt");
    assert_contains(workspace_run(*state, 0, command), "1 up to date");

    workspace_write(*state, "game/art/voices/de/a.txt", "Mama!");
    assert_contains(workspace_run(*state, 0, command), "1 made");
    workspace_run(*state, 0, "espeak-ng -v de -p 70 -w game/art/voices/de/a.wav Mama");
    assert_contains(workspace_run(*state, 0, command), "1 made");
    workspace_write(*state, "game/art/voices/de.mouth.json",
                    "{`version`: 1, `phonemes`: {`m`: [`fv`, `th`]}}");
    assert_contains(workspace_run(*state, 0, command), "1 made");
    assert_contains(shapes_in(*state, "game/art/voices/de/a.voice.json"), "fv th aa fv th aa");
}

TEST(an_override_survives_until_it_is_set_to_auto) {
    record(*state, "mama.wav");
    workspace_run(*state, 0, MAMA);
    workspace_run(*state, 0, "riposte voice mama.wav --emotion anger:9");
    assert_string_equal(read_track(*state, "mama.voice.json").text, "Mama");
    assert_string_equal(rp_text_in(run_json(*state, 0, MAMA " --force"), "emotion"), "anger");
    rp_track_keys emotions = read_track(*state, "mama.voice.json").emotions;
    assert_int_equal(emotions.items[0].kind, RP_EMOTION_ANGER);
    assert_near(emotions.items[0].strength, 9, 0);

    workspace_run(*state, 0, "sed -i '/override/s/anger/angry/' mama.voice.json");
    assert_contains(workspace_run(*state, 1, MAMA), "left as it is");
    workspace_run(*state, 0, "sed -i s/angry/anger/ mama.voice.json");
    assert_false(rp_value_member(run_json(*state, 0, MAMA " --emotion auto"), "overridden")->flag);
}

TEST(a_batch_names_each_bad_line_and_goes_on) {
    record(*state, "in/sub/good.wav");
    workspace_run(*state, 0,
                  "cd in; head -c 9000 sub/good.wav >cut.wav; for name in a b c d; do "
                  "cp sub/good.wav $name.wav; done");
    workspace_write(*state, "in/lines.csv",
                    "\xef\xbb\xbf"
                    "Act one;;;;\r\n;;;;\r\nText;emotion;File;Language;Override\r\n"
                    "Mama;;cut.wav;de;\r\n;;a.wav;de;\r\nMama;;b.wav;tlh;\r\nMama;;gone.wav;de;\r\n"
                    "Mama;;c.wav;de;joy 11\r\nMama;;;de;\r\nMama;;d.wav;de;;more\r\n"
                    "`Mama;`;neutral;sub\\good.wav;DE-at;Joy 3\r\nPapa;;sub/good.wav;de;\r\n");
    const char *output = workspace_run(*state, 1, "riposte voice in/lines.csv --out out");
    const char *const expected[] = {"in/cut.wav:1:1: the file is truncated",
                                    "lines.csv:5:1: the text is empty",
                                    "lines.csv:6:13: unknown language \"tlh\"",
                                    "in/gone.wav:1:1: ",
                                    "lines.csv:8:16: unknown emotion \"joy 11\"",
                                    "lines.csv:9:1: this row names no \"file\"",
                                    "lines.csv:10:1: this row has more cells",
                                    "[8/9] sub/good.wav: made, joy 3",
                                    "lines.csv:12:1: an earlier line has the same track",
                                    "9 lines: 1 made, 8 failed, 0 flagged"};
    for (size_t index = 0; index < RP_COUNT_OF(expected); index++) {
        assert_contains(output, expected[index]);
    }
    assert_string_equal(workspace_run(*state, 0, "find in out -name '*.json*'"),
                        "out/sub/good.voice.json\n");
    assert_int_equal(run_json(*state, 1, "riposte voice in/lines.csv --out out")->count, 9);
    // In Shift JIS this name ends with the byte of a backslash.
    workspace_write(*state, "in/japanese.csv", "file,text\r\n\x95\x5c.wav,-\r\n");
    assert_contains(workspace_run(*state, 1, "riposte voice in/japanese.csv"), "in/表.wav:1:1: ");
}

TEST(mistakes_in_the_command_are_explained) {
    static const char *const cases[][2] = {
        {"riposte voice", "needs a recording"},
        {"riposte voice a.wav --language xx", "unknown language \"xx\""},
        {"riposte voice a.wav --text ''", "cannot be empty"},
        {"riposte voice a.wav --emotion rage", "unknown emotion \"rage\""},
        {"riposte voice . --text Hello", "--text is for one recording"},
        {"riposte voice --print-table", "needs --language"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        assert_contains(workspace_run(*state, 2, cases[index][0]), cases[index][1]);
    }
    workspace_run(*state, 0, "cp " PROGRAM_FOLDER "/riposte alone && ./alone voice --help");
    assert_contains(workspace_run(*state, 1, "./alone voice a.wav"), "riposte-tools");
}

TEST(a_printed_table_can_be_edited_and_its_mistakes_are_named) {
    workspace_run(*state, 0, "riposte voice --print-table --language fr >fr.mouth.json");
    const rp_value *phonemes = rp_value_member(read_json(*state, "fr.mouth.json"), "phonemes");
    assert_string_equal(rp_text_in(phonemes, "p"), "pbm");
    assert_string_equal(rp_text_in(phonemes, "ə"), "oh");
    const char *command = "riposte voice --print-table --language fr --tables .";
    workspace_run(*state, 0, "sed -i 's/\"p\": \"pbm\"/\"p\": \"oo\"/' fr.mouth.json");
    assert_contains(workspace_run(*state, 0, command), "\"p\": \"oo\"");
    workspace_write(*state, "fr.mouth.json", "{`version`: 1, `phonemes`: {`p`: `pmb`}}");
    assert_contains(workspace_run(*state, 1, command), "fr.mouth.json:1:34: ");
}

static void link_samples(workspace *space) {
    assert_int_equal(symlink(sample_path(&space->arena, "speech"), "speech"), 0);
}

TEST(the_checker_lists_a_swapped_text_and_draws_but_writes_no_track) {
    link_samples(*state);
    workspace_write(*state, "lines.csv",
                    "file,text\nspeech/en/slt_a0005.wav,Will we ever forget it.\n"
                    "speech/en/slt_a0030.wav,There was a change now.\n");
    workspace_run(*state, 1, "riposte voice lines.csv --language en --check >list");
    assert_contains(workspace_read(*state, "list"), "speech/en/slt_a0030.wav: ");
    assert_null(strstr(workspace_read(*state, "list"), "slt_a0005"));
    assert_contains(workspace_read(*state, "voice-check/index.html"), "2-slt_a0030.svg");
    assert_contains(workspace_read(*state, "voice-check/1-slt_a0005.svg"), "jaw");
    assert_false(exists("speech/en/slt_a0005.voice.json"));
}

// Returns how many moments it checked. The mouth has 80 ms to open and shut at a pause's ends.
static uint32_t assert_shut_in_pauses(workspace *space, const char *name, const char *folder) {
    rp_arena *arena = &space->arena;
    rp_voice_track track =
        read_track(space, rp_arena_format(arena, "%s/speech/%s.voice.json", folder, name));
    rp_face_poses poses = rp_face_poses_read(arena, &(rp_report){0}, NULL);
    char *rows = workspace_read(space, rp_arena_format(arena, "speech/%s.phones.tsv", name));
    uint32_t count = 0;
    float widest = 0;
    for (char *row; (row = strsep(&rows, "\n")) != NULL && row[0] != '\0';) {
        long start_ms = lround(1000 * strtod(row, &row));
        long end_ms = lround(1000 * strtod(row, &row));
        for (long now_ms = start_ms; now_ms <= end_ms; now_ms += 5) {
            rp_face_expression face =
                rp_express(poses, &track, (float)now_ms / 1000, (rp_feeling){0});
            float jaw = face.channels[RP_CHANNEL_JAW_OPEN];
            widest = fmaxf(widest, jaw);
            if (strcmp(row, "\tsil") == 0 && now_ms >= start_ms + 80 && now_ms <= end_ms - 80) {
                assert_near(jaw, 0, 0.03);
                count++;
            }
        }
    }
    assert_true(widest > 0.3F);
    return count;
}

TEST(in_real_recordings_the_mouth_is_shut_in_the_labelled_pauses) {
    link_samples(*state);
    workspace_write(*state, "lines.csv",
                    "file,language,text\n"
                    "speech/en/slt_a0362.wav,en,`Nope, not the slightest idea.`\n"
                    "speech/en/slt_a0568.wav,en,`He was just bursting with joy, joy over what.`\n");
    workspace_run(*state, 0, "riposte voice lines.csv --out texts");
    workspace_write(*state, "lines.csv",
                    "file,text\nspeech/en/slt_a0362.wav,-\nspeech/en/slt_a0568.wav,-\n");
    workspace_run(*state, 0, "riposte voice lines.csv --out sounds");
    for (const char *const *folder = RP_WORDS("texts", "sounds"); *folder != NULL; folder++) {
        assert_true(assert_shut_in_pauses(*state, "en/slt_a0362", *folder) > 10);
        assert_true(assert_shut_in_pauses(*state, "en/slt_a0568", *folder) > 10);
    }
}

TEST(a_text_is_trusted_until_it_or_its_sound_changes) {
    link_samples(*state);
    workspace_run(*state, 0, "mkdir en; cp speech/en/slt_a0030.wav en/a.wav");
    workspace_write(*state, "en/a.txt", "Mamma mia, more marmalade");
    assert_contains(workspace_run(*state, 0, "riposte voice en"), "1 flagged");
    assert_contains(workspace_run(*state, 0, "riposte voice en/a.wav --trust-text"), "made");
    assert_contains(shapes_in(*state, "en/a.voice.json"), "pbm aa pbm");
    assert_contains(workspace_run(*state, 0, "riposte voice en"), "1 up to date, 0 flagged");
    workspace_run(*state, 0, "riposte voice en --check");
    workspace_write(*state, "en/a.txt", "Mamma mia, no marmalade");
    assert_contains(workspace_run(*state, 0, "riposte voice en"), "1 flagged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(a_line_gets_a_track_beside_it_and_json_describes_it),
        WORKSPACE_TEST(a_line_is_made_again_only_when_what_it_is_made_from_changes),
        WORKSPACE_TEST(an_override_survives_until_it_is_set_to_auto),
        WORKSPACE_TEST(a_batch_names_each_bad_line_and_goes_on),
        WORKSPACE_TEST(mistakes_in_the_command_are_explained),
        WORKSPACE_TEST(a_printed_table_can_be_edited_and_its_mistakes_are_named),
        WORKSPACE_TEST(the_checker_lists_a_swapped_text_and_draws_but_writes_no_track),
        WORKSPACE_TEST(in_real_recordings_the_mouth_is_shut_in_the_labelled_pauses),
        WORKSPACE_TEST(a_text_is_trusted_until_it_or_its_sound_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

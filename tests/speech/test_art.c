// What the art has for a line, as a frontend finds it and as `riposte check` judges it.
#include "base/memory.h"
#include "cli/workspace.h"
#include "riposte/client.h"

#include <string.h>

static void add(workspace *space, rp_art *art, const char *path, const char *text) {
    text = workspace_quoted(space, text);
    assert_int_equal(rp_art_add(art, path, text, strlen(text)), RP_OK);
}

static rp_art *art_in_three_languages(workspace *space) {
    rp_art *art = rp_art_create(NULL);
    add(space, art, "art/voices/en/greet.wav", "");
    add(space, art, "art/voices/en/greet.voice.json", "{`text`: `Hello`}");
    add(space, art, "art/voices/en/leave.wav", "");
    add(space, art, "art/voices/en/leave.voice.json", "{`text`: `Goodbye`}");
    add(space, art, "art/voices/fr/greet.ogg", "");
    add(space, art, "art/voices/fr/greet.voice.json", "{`text`: `Bonjour`}");
    add(space, art, "art/subtitles/es.json", "{`version`: 1, `lines`: {`greet`: `Hola`}}");
    return art;
}

static const char *describe(workspace *space, rp_art *art, const char *line,
                            rp_languages languages) {
    rp_line_art found;
    languages.size = sizeof languages;
    assert_int_equal(rp_art_line(art, line, &languages, &found), RP_OK);
    return rp_arena_format(&space->arena, "%s|%s|%s|%s", found.sound, found.voice_language,
                           found.subtitle, found.subtitle_language);
}

TEST(voice_and_subtitle_are_chosen_apart_and_each_falls_back) {
    static const struct {
        const char *line;
        rp_languages languages;
        const char *expected;
    } cases[] = {
        {"greet", {0}, "art/voices/en/greet.wav|en|Hello|en"},
        {"greet", {.voice = "fr"}, "art/voices/fr/greet.ogg|fr|Bonjour|fr"},
        {"greet", {.voice = "fr", .subtitles = "en"}, "art/voices/fr/greet.ogg|fr|Hello|en"},
        {"greet", {.voice = "es"}, "art/voices/en/greet.wav|en|Hola|es"},
        {"greet", {.voice = "ja", .fallback = "fr"}, "art/voices/fr/greet.ogg|fr|Bonjour|fr"},
        {"leave", {.voice = "fr", .subtitles = "es"}, "art/voices/en/leave.wav|en|Goodbye|en"},
        {"leave", {.fallback = "fr"}, "|||"},
    };
    rp_art *art = art_in_three_languages(*state);
    for (size_t index = 0; index < 2 * RP_COUNT_OF(cases); index++) {
        size_t row = index % RP_COUNT_OF(cases);
        assert_string_equal(describe(*state, art, cases[row].line, cases[row].languages),
                            cases[row].expected);
    }
    assert_null(rp_art_next_problem(art));
    rp_art_destroy(art);
}

TEST(a_table_that_is_added_later_overrides_a_track_and_a_bad_one_is_a_problem) {
    rp_art *art = art_in_three_languages(*state);
    assert_contains(describe(*state, art, "greet", (rp_languages){0}), "|Hello|");
    add(*state, art, "art/subtitles/en.json", "{`version`: 1, `lines`: {`greet`: `Hi`}}");
    assert_contains(describe(*state, art, "greet", (rp_languages){0}), "|Hi|");
    add(*state, art, "art/subtitles/en.json", "{`version`: 2, `lines`: {`greet`: `Hi`}}");
    assert_contains(describe(*state, art, "greet", (rp_languages){0}), "|Hello|");
    assert_contains(rp_art_next_problem(art), "art/subtitles/en.json:1:13: ");
    rp_art_destroy(art);
}

static void put_number(char *bytes, uint32_t number) {
    for (uint32_t index = 0; index < 4; index++) {
        bytes[index] = (char)(number >> 8 * index);
    }
}

// 8,000 bytes a second, behind a chunk of odd length.
static void write_wave(workspace *space, const char *path, uint32_t milliseconds) {
    static const char head[] = "RIFF....WAVEfmt \20\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\10\0"
                               "note\1\0\0\0!\0data";
    size_t size = sizeof head + 3 + (size_t)milliseconds * 8;
    char *bytes = rp_arena_take(&space->arena, size);
    memcpy(bytes, head, sizeof head - 1);
    put_number(bytes + sizeof head - 1, milliseconds * 8);
    workspace_write_bytes(space, path, bytes, size);
}

// Two pages: Vorbis's first packet, at 8,000 samples a second, and an empty last one.
static void write_ogg(workspace *space, const char *path, uint32_t milliseconds) {
    char bytes[28 + 30 + 27] = "OggS";
    bytes[26] = 1;
    bytes[27] = 30;
    memcpy(bytes + 28, "\1vorbis", sizeof "\1vorbis");
    put_number(bytes + 28 + 12, 8000);
    memcpy(bytes + 58, "OggS", sizeof "OggS");
    put_number(bytes + 58 + 6, milliseconds * 8);
    workspace_write_bytes(space, path, bytes, sizeof bytes);
}

TEST(check_warns_of_a_recording_that_outlasts_its_line_and_of_art_without_a_line) {
    workspace *space = *state;
    workspace_write(space, "game/game.json", "{`format`: 1}");
    workspace_write(space, "game/lines/greet.json", "{`seconds`: 1.5}");
    write_wave(space, "game/art/voices/en/greet.wav", 1500);
    write_ogg(space, "game/art/voices/fr/greet.ogg", 1500);
    workspace_write(space, "game/art/voices/en/greet.voice.json", "{`seconds`: 1.5}");
    workspace_write(space, "game/art/voices/en/notes.txt", "");
    assert_contains(workspace_run(space, 0, "riposte check game --strict"), "game: ok");

    write_wave(space, "game/art/voices/de/greet.wav", 1520);
    write_ogg(space, "game/art/voices/ja/greet.ogg", 2250);
    write_wave(space, "game/art/voices/en/gret.wav", 100);
    workspace_write(space, "game/art/voices/it/greet.voice.json", "{`seconds`: 3}");
    workspace_write(space, "game/art/voices/it/greet.wav", "RIFF");
    workspace_write(space, "game/art/subtitles/es.json", "{`version`: 1, `lines`: {`Greet`: ``}}");
    const char *output = workspace_run(space, 1, "riposte check game --strict");
    assert_contains(output, "game/lines/greet.json:1:13: warning: the line \"greet\" lasts 1.5 s, "
                            "so it cuts off game/art/voices/de/greet.wav, which lasts 1.52 s");
    assert_contains(output, "ja/greet.ogg, which lasts 2.25 s");
    assert_contains(output, "it/greet.voice.json, which lasts 3.00 s");
    assert_contains(output, "it/greet.wav:1:1: warning: its length cannot be read");
    assert_contains(output, "gret.wav:1:1: warning: no line is called \"gret\"; did you mean");
    assert_contains(output, "es.json:1:26: warning: no line is called \"Greet\"");
    assert_contains(output, "0 errors, 6 warnings");
}

TEST(the_sweep_starts_an_ability_that_needs_a_line_under_way) {
    workspace *space = *state;
    workspace_write(space, "game/game.json", "{`format`: 1}");
    workspace_write(space, "game/lines/greet.json", "{`seconds`: 1.5}");
    workspace_write(space, "game/pawns/player.json", "{`abilities`: [`greet`, `shush`]}");
    workspace_write(space, "game/abilities/greet.json",
                    "{`input`: `greet`, `steps`: [{`say`: `greet`}]}");
    workspace_write(space, "game/abilities/shush.json",
                    "{`input`: `shush`, `activate_if`: `speech.speaking`,"
                    " `steps`: [{`wait_until`: `!speech.speaking`}]}");
    const char *output = workspace_run(space, 0, "riposte sweep game");
    assert_contains(output, "2 ran with no correction");
    assert_null(strstr(output, "warning"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(voice_and_subtitle_are_chosen_apart_and_each_falls_back),
        WORKSPACE_TEST(a_table_that_is_added_later_overrides_a_track_and_a_bad_one_is_a_problem),
        WORKSPACE_TEST(check_warns_of_a_recording_that_outlasts_its_line_and_of_art_without_a_line),
        WORKSPACE_TEST(the_sweep_starts_an_ability_that_needs_a_line_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Pronunciation and alignment, without any outside recording. The speech is espeak-ng's, so it
// shows that the parts work and is no evidence of accuracy: test_alignment_samples.c measures that.
#include "support/check.h"
#include "voice/pronunciation.h"
#include "voice/splice.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define FIRST_HALF "Please bring the shovel and the basket"
#define SECOND_HALF "then meet me outside the station"

static rp_arena arena;
static rp_aligner *aligner;
static rp_recording first_half;
static rp_recording second_half;

static rp_recording synthesise(const char *text) {
    char path[] = "/tmp/riposte-speech-XXXXXX";
    close(mkstemp(path));
    // NOLINTNEXTLINE(cert-env33-c): the words are this file's own.
    assert_int_equal(
        system(rp_arena_format(&arena, "espeak-ng -z -v en-us -w %s '%s'", path, text)), 0);
    rp_recording sound = splice_read(&arena, path);
    unlink(path);
    return sound;
}

static int set_up(void **state __attribute__((unused))) {
    const char *problem = NULL;
    aligner = rp_aligner_create(&arena, &problem);
    first_half = synthesise(FIRST_HALF);
    second_half = synthesise(SECOND_HALF);
    return aligner == NULL;
}

static int tear_down(void **state __attribute__((unused))) {
    rp_aligner_destroy(aligner);
    rp_arena_release(&arena);
    return 0;
}

// The phonemes with a space after each word, or else the problem.
static const char *pronounce(const char *language, const char *text) {
    rp_pronunciation line;
    const char *problem = rp_pronounce(&arena, rp_language_find(language), text, &line);
    const char *ipa = "";
    for (uint32_t word = 0; problem == NULL && word < line.word_count; word++) {
        for (uint32_t index = 0; index < line.words[word].phoneme_count; index++) {
            const rp_text_phoneme *phoneme = &line.phonemes[line.words[word].first_phoneme + index];
            ipa = rp_arena_format(&arena, "%s%s%s%s", ipa, word > 0 && index == 0 ? " " : "",
                                  phoneme->is_stressed ? "'" : "", phoneme->symbol);
        }
    }
    return problem != NULL ? problem : ipa;
}

static const char *refusal(rp_recording sound, const char *language, const char *text) {
    rp_alignment alignment;
    return rp_align(aligner, &arena,
                    &(rp_utterance){sound.samples, sound.count, language, text, false}, &alignment);
}

TEST(each_language_has_its_own_phonemes) {
    assert_string_equal(pronounce("en", "Think, 5!"), "θ'ɪŋk f'aɪv");
    assert_string_equal(pronounce("de", "Bücher, Sturm"), "b'yːçɜ ʃt'ʊm");
    assert_string_equal(pronounce("fr", "« Bonjour »"), "bɔ̃ʒ'uʁ");
    assert_string_equal(pronounce("ja", "私は東京へ。"), "wataɕi wa toːkjoː e");
}

TEST(japanese_reads_small_kana_numbers_and_latin_letters) {
    assert_string_equal(pronounce("ja", "リョカン、シャッター、さんぽ"), "ɽjokaɴ ɕataː sampo");
    assert_string_equal(pronounce("ja", "ファイト ウィル きょー"), "ɸaito wiɽɯ kjoː");
    assert_string_equal(pronounce("ja", "２0,015"), "ni maɴ dʑɯː ɡo");
    assert_string_equal(pronounce("ja", "0.5"), "zeɽo teɴ ɡo");
    assert_string_equal(pronounce("ja", "ＧＯ"), "ɡ'oʊ");
}

TEST(text_is_never_an_option_or_a_command) {
    assert_string_equal(pronounce("en", "--help"), "h'ɛlp");
    assert_string_equal(pronounce("en", "[[five]]\n*go*; `go`"), "f'aɪv ɡoʊ ɡ'oʊ");
    assert_string_equal(pronounce("ja", "--ねこ"), "neko");
}

TEST(bad_input_is_named) {
    assert_contains(refusal(first_half, "xx", "go"), "unknown language \"xx\"");
    assert_contains(refusal(first_half, "en", ""), "empty");
    assert_contains(refusal(first_half, "ja", "。、"), "nothing to pronounce");
    assert_contains(refusal(first_half, "de", "gr\xfcn"), "not UTF-8, at byte 3");
    assert_contains(refusal(first_half, "en", "a 猫"), "Japanese \"猫\"");
    assert_contains(refusal(first_half, "ja", "𠮷"), "cannot read \"𠮷\"");
    assert_contains(refusal(first_half, "en", rp_arena_format(&arena, "%8001s", "a")),
                    "8000 bytes");
    assert_contains(refusal((rp_recording){first_half.samples, 159}, "en", "go"), "shorter");
    assert_contains(refusal(splice_join(&arena, first_half, 120, second_half), "en", "go"),
                    "120 s");
    const char *many = "";
    for (int count = 0; count < 601; count++) {
        many = rp_arena_format(&arena, "%sねこ、", many);
    }
    assert_contains(refusal(first_half, "ja", many), "2400 phonemes");
}

TEST(what_is_not_installed_is_named) {
    const char *path = rp_arena_format(&arena, "%s", getenv("PATH"));
    setenv("PATH", "/nowhere", 1);
    const char *english = pronounce("en", "go");
    const char *japanese = pronounce("ja", "猫");
    const char *without_text = refusal(first_half, "en", NULL);
    setenv("PATH", path, 1);
    assert_contains(english, "install espeak-ng");
    assert_contains(japanese, "install mecab and mecab-ipadic-utf8");
    assert_null(without_text);

    const char *problem = NULL;
    setenv("RIPOSTE_ACOUSTIC_MODEL", "/nowhere", 1);
    assert_null(rp_aligner_create(&arena, &problem));
    unsetenv("RIPOSTE_ACOUSTIC_MODEL");
    assert_contains(problem, "/nowhere/mdef");
}

TEST(a_pause_is_silent_with_a_text_and_without) {
    rp_recording sound = splice_join(&arena, first_half, 0.5F, second_half);
    sound = splice_add_noise(&arena, sound, 30);
    float join = rp_recording_seconds(&first_half);
    const char *const texts[] = {FIRST_HALF " " SECOND_HALF, NULL};
    for (size_t index = 0; index < RP_COUNT_OF(texts); index++) {
        rp_alignment line = splice_align(aligner, &arena, sound, "en", texts[index]);
        assert_int_equal(line.misfit_count, 0);
        assert_near(splice_silent_seconds(&line, join + 0.03F, join + 0.47F), 0.44, 0.001);
        assert_true(splice_silent_seconds(&line, 0, join) < 0.2F * join);
        assert_true(line.phoneme_count > 30);
    }
}

TEST(phonemes_are_the_texts_and_fall_in_their_own_half) {
    rp_recording sound = splice_join(&arena, first_half, 0, second_half);
    rp_alignment line = splice_align(aligner, &arena, sound, "en", FIRST_HALF " " SECOND_HALF);
    const char *heard = "";
    for (uint32_t index = 0; index < line.phoneme_count; index++) {
        const rp_phoneme *phoneme = &line.phonemes[index];
        if (strcmp(phoneme->symbol, RP_SILENCE_SYMBOL) != 0 &&
            phoneme->start_seconds < rp_recording_seconds(&first_half) - 0.04F) {
            heard = rp_arena_format(&arena, "%s%s", heard, phoneme->symbol);
        }
    }
    assert_string_equal(heard, "pliːzbɹɪŋðəʃʌvəlændðəbæskɪt");
}

TEST(a_wrong_line_and_ad_libs_are_told_apart_and_placed) {
    rp_recording both = splice_join(&arena, first_half, 0.3F, second_half);
    float join = rp_recording_seconds(&first_half);
    rp_alignment line = splice_align(aligner, &arena, both, "en", FIRST_HALF);
    assert_int_equal(line.misfit_count, 1);
    assert_int_equal(line.misfits[0].kind, RP_MISFIT_EXTRA_SPEECH);
    assert_near(line.misfits[0].start_seconds, join + 0.3F, 0.15);
    assert_contains(line.misfits[0].message, "after \"basket\"");
    assert_true(splice_silent_seconds(&line, join + 0.3F, 60) < 0.5F);

    line = splice_align(aligner, &arena, both, "en", FIRST_HALF " if you can find it " SECOND_HALF);
    assert_int_equal(line.misfit_count, 1);
    assert_int_equal(line.misfits[0].kind, RP_MISFIT_MISSING_WORDS);
    assert_near(line.misfits[0].start_seconds, join, 0.35);
    assert_contains(line.misfits[0].message, "\"if you can find it\"");

    line = splice_align(aligner, &arena, first_half, "en", "Nobody knows where our army will go");
    assert_int_equal(line.misfit_count, 1);
    assert_int_equal(line.misfits[0].kind, RP_MISFIT_WRONG_LINE);
    assert_true(line.mismatch > 1);
}

TEST(a_sound_too_short_for_its_text_does_not_fit) {
    for (uint32_t count = 160; count < 3000; count *= 4) {
        rp_recording sound = {first_half.samples + 3000, count};
        assert_true(splice_align(aligner, &arena, sound, "en", FIRST_HALF).misfit_count > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_has_its_own_phonemes),
        cmocka_unit_test(japanese_reads_small_kana_numbers_and_latin_letters),
        cmocka_unit_test(text_is_never_an_option_or_a_command),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(what_is_not_installed_is_named),
        cmocka_unit_test(a_pause_is_silent_with_a_text_and_without),
        cmocka_unit_test(phonemes_are_the_texts_and_fall_in_their_own_half),
        cmocka_unit_test(a_wrong_line_and_ad_libs_are_told_apart_and_placed),
        cmocka_unit_test(a_sound_too_short_for_its_text_does_not_fit),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

// Measures the aligner on recordings of people, and prints the figures of docs/alignment.md.
#include "base/scalar.h"
#include "content/csv.h"
#include "disk/reader.h"
#include "support/samples.h"
#include "voice/splice.h"
#include "voice/statistics.h"
#include "voice/timing.h"

#include <stdio.h>

enum { MOST_LINES = 200, MOST_PHONEMES = 200, SWAPS = 4 };

typedef struct {
    const char *language;
    const char *text;
    rp_pronunciation spoken;
} sentence;

typedef struct {
    const sentence *said;
    const char *speaker;
    const char *timings_path; // or NULL
    rp_recording sound;
    rp_hearing hearing;
    rp_alignment right;
    float swapped_mismatches[SWAPS];
} sample;

typedef struct {
    uint32_t count;
    uint32_t total;
} tally;

static const char *const languages[] = {"en", "de", "fr", "ja"};

// The samples have too few French and Japanese texts to swap among.
static const char *const decoys[][2] = {
    {"fr", "Attention, les ennemis arrivent par le pont du nord."},
    {"fr", "La porte est fermée, il faut trouver une autre entrée avant la nuit."},
    {"fr", "Votre message a bien été enregistré, merci beaucoup."},
    {"fr", "Nous avons besoin de munitions tout de suite."},
    {"ja", "敵が北の橋から近づいてきています。"},
    {"ja", "この扉には鍵がかかっているので別の道を探しましょう。"},
    {"ja", "駅の近くに新しい本屋ができました。"},
    {"ja", "ありがとうございました"},
    {"ja", "早く逃げてください"},
};

// The references' ARPAbet and SAMPA, each with its IPA, where the two differ.
static const char reference_symbols[] =
    " aa=ɑ ae=æ ah=ʌ ao=ɔ aw=aʊ ax=ə ay=aɪ ch=tʃ dh=ð eh=ɛ er=ɚ ey=eɪ g=ɡ hh=h ih=ɪ iy=i jh=dʒ ng=ŋ"
    " ow=oʊ oy=ɔɪ r=ɹ sh=ʃ th=θ uh=ʊ uw=u zh=ʒ @=ə 6=ɜ 9=œ C=ç E=ɛ I=ɪ N=ŋ O=ɔ OY=ɔø S=ʃ U=ʊ X=r"
    " Y=y aI=aɪ aU=aʊ ";

static rp_arena arena;
static rp_aligner *aligner;
static sentence sentences[MOST_LINES + RP_COUNT_OF(decoys)];
static uint32_t sentence_count;
static sample samples[MOST_LINES];
static uint32_t sample_count;

static const sentence *find_sentence(const char *language, const char *text) {
    for (uint32_t index = 0; index < sentence_count; index++) {
        if (strcmp(sentences[index].text, text) == 0) {
            return &sentences[index];
        }
    }
    sentence *added = &sentences[sentence_count++];
    *added = (sentence){.language = language, .text = text};
    assert_null(rp_pronounce(&arena, rp_language_find(language), text, &added->spoken));
    return added;
}

static const char *cell(const rp_table *table, const rp_value *row, const char *heading) {
    const rp_value *value = rp_table_cell(row, rp_table_column(table, heading));
    return value != NULL ? rp_arena_format(&arena, "%s", value->text) : NULL;
}

static const char *speech_path(const char *name) {
    return name != NULL ? sample_path(&arena, rp_arena_format(&arena, "speech/%s", name)) : NULL;
}

static void add_sample(const rp_table *table, const rp_value *row) {
    const char *language = cell(table, row, "language");
    assert_true(sample_count < MOST_LINES);
    sample *line = &samples[sample_count++];
    line->said = find_sentence(language, cell(table, row, "text"));
    line->speaker = cell(table, row, "speaker");
    line->timings_path = speech_path(cell(table, row, "timings"));
    line->sound = splice_read(&arena, speech_path(cell(table, row, "file")));
    line->hearing = rp_hear(&arena, aligner, rp_language_find(language), line->sound.samples,
                            line->sound.count);
    line->right = rp_align_heard(&arena, &line->hearing, &line->said->spoken);
}

// Skips the test if there are none.
static void load_samples(void) {
    const char *path = speech_path("lines.csv");
    if (sample_count > 0) {
        return;
    }
    rp_files files = {0};
    rp_report report = {0};
    const rp_content content = {.files = &files, .arena = &arena, .report = &report};
    rp_folder folder = rp_folder_open(&content, "");
    rp_table table;
    assert_true(rp_disk_read_file(&files, "lines.csv", path, &report));
    assert_true(rp_table_read(&folder, files.list.items, &table));
    for (const rp_value *row = table.header->next; row != NULL; row = row->next) {
        add_sample(&table, row);
    }
    for (size_t index = 0; index < RP_COUNT_OF(decoys); index++) {
        find_sentence(decoys[index][0], decoys[index][1]);
    }
    rp_folder_close(&folder);
    rp_files_release(&files);
    rp_report_release(&report);
}

static bool speaks(const sample *line, const char *language) {
    return strcmp(line->said->language, language) == 0;
}

static void count(tally *counts, bool is_so) {
    counts->count += is_so;
    counts->total++;
}

// Prints it, and returns the share.
static float report_tally(const char *language, const char *what, tally counts) {
    print_message("%s: %u of %u %s\n", language, counts.count, counts.total, what);
    assert_true(counts.total > 0);
    return (float)counts.count / (float)counts.total;
}

static rp_alignment read_reference(const char *path) {
    rp_phoneme *phonemes = RP_ARENA_NEW(&arena, rp_phoneme, MOST_PHONEMES);
    rp_alignment reference = {.phonemes = phonemes};
    FILE *stream = fopen(path, "r");
    char symbol[16];
    for (rp_phoneme *next = phonemes;
         reference.phoneme_count < MOST_PHONEMES &&
         fscanf(stream, "%f %f %15s", &next->start_seconds, &next->end_seconds, symbol) == 3;
         next++) {
        const char *entry = strstr(reference_symbols, rp_arena_format(&arena, " %s=", symbol));
        const char *ipa = entry != NULL ? strchr(entry, '=') + 1 : symbol;
        next->symbol = rp_arena_copy(&arena, ipa, strcspn(ipa, " "));
        reference.phoneme_count++;
    }
    fclose(stream);
    return reference;
}

static uint32_t symbols_differ(const rp_phoneme *found, const rp_phoneme *reference) {
    size_t size = strlen(reference->symbol);
    return strncmp(found->symbol, reference->symbol, size) != 0 ||
           (found->symbol[size] != '\0' && strcmp(found->symbol + size, "ː") != 0);
}

// Pairs them by edit distance, and adds how far apart each pair starts, substitutions included.
static void add_errors(const rp_alignment *found, const rp_alignment *reference,
                       rp_measurements *errors_ms) {
    static uint32_t distances[MOST_PHONEMES + 1][MOST_PHONEMES + 1];
    assert_true(found->phoneme_count <= MOST_PHONEMES);
    for (uint32_t row = 0; row <= found->phoneme_count; row++) {
        for (uint32_t column = 0; column <= reference->phoneme_count; column++) {
            uint32_t distance = row + column;
            if (row > 0 && column > 0) {
                distance = rp_min_u32(distances[row - 1][column], distances[row][column - 1]) + 1;
                distance =
                    rp_min_u32(distance, distances[row - 1][column - 1] +
                                             symbols_differ(&found->phonemes[row - 1],
                                                            &reference->phonemes[column - 1]));
            }
            distances[row][column] = distance;
        }
    }
    uint32_t row = found->phoneme_count;
    uint32_t column = reference->phoneme_count;
    while (row > 0 && column > 1) {
        const rp_phoneme *ours = &found->phonemes[row - 1];
        const rp_phoneme *theirs = &reference->phonemes[column - 1];
        if (distances[row][column] ==
            distances[row - 1][column - 1] + symbols_differ(ours, theirs)) {
            *RP_LIST_PUSH(*errors_ms) = 1000 * fabsf(ours->start_seconds - theirs->start_seconds);
            row--;
            column--;
        } else if (distances[row][column] == distances[row - 1][column] + 1) {
            row--;
        } else {
            column--;
        }
    }
}

static void assert_boundaries(const char *language, bool has_text) {
    rp_measurements errors = {0};
    for (const sample *line = samples; line < samples + sample_count; line++) {
        if (speaks(line, language) && line->timings_path != NULL) {
            rp_alignment reference = read_reference(line->timings_path);
            rp_alignment found =
                has_text ? line->right : rp_align_heard(&arena, &line->hearing, NULL);
            add_errors(&found, &reference, &errors);
        }
    }
    float median = rp_quantile(&errors, 0.5F);
    print_message("%s, %s: %u boundaries, median %.0f ms, 90th percentile %.0f ms\n", language,
                  has_text ? "with text" : "sound alone", errors.count, (double)median,
                  (double)rp_quantile(&errors, 0.9F));
    rp_free(errors.items);
    assert_true(errors.count > 100);
    assert_true(median < (has_text ? 20 : 50));
}

TEST(boundaries_are_near_the_references) {
    load_samples();
    for (int has_text = 1; has_text >= 0; has_text--) {
        assert_boundaries("en", has_text);
        assert_boundaries("de", has_text);
    }
}

// Of the other texts in its language, the one that is `rank`th nearest in length.
static const sentence *like_text(const sample *line, uint32_t rank) {
    uint32_t length = line->said->spoken.phoneme_count;
    for (int distance = 0; distance < MOST_PHONEMES; distance++) {
        for (const sentence *other = sentences; other < sentences + sentence_count; other++) {
            if (other != line->said && speaks(line, other->language) &&
                abs((int)other->spoken.phoneme_count - (int)length) == distance && rank-- == 0) {
                return other;
            }
        }
    }
    fail_msg("too few texts in %s", line->said->language);
    return line->said;
}

static void tally_threshold(const sample *line, float threshold, tally *right, tally *swapped) {
    count(right, line->right.mismatch > threshold);
    for (uint32_t swap = 0; swap < SWAPS; swap++) {
        count(swapped, line->swapped_mismatches[swap] > threshold);
    }
}

static float threshold_without(const char *speaker) {
    float best = 0;
    float best_worth = -1;
    for (int step = 0; step < 100; step++) {
        float threshold = 0.02F * (float)step;
        tally right = {0};
        tally swapped = {0};
        for (const sample *line = samples; line < samples + sample_count; line++) {
            if (strcmp(line->speaker, speaker) != 0) {
                tally_threshold(line, threshold, &right, &swapped);
            }
        }
        float worth = (float)swapped.count - (float)(SWAPS * right.count);
        best = worth > best_worth ? threshold : best;
        best_worth = rp_max(worth, best_worth);
    }
    return best;
}

TEST(swapped_texts_are_flagged_and_right_ones_are_not) {
    load_samples();
    for (size_t index = 0; index < RP_COUNT_OF(languages); index++) {
        tally right = {0};
        tally swapped = {0};
        for (sample *line = samples; line < samples + sample_count; line++) {
            if (!speaks(line, languages[index])) {
                continue;
            }
            count(&right, line->right.misfit_count > 0);
            for (uint32_t swap = 0; swap < SWAPS; swap++) {
                rp_alignment found =
                    rp_align_heard(&arena, &line->hearing, &like_text(line, swap)->spoken);
                count(&swapped, found.misfit_count > 0);
                line->swapped_mismatches[swap] = found.mismatch;
            }
        }
        assert_true(report_tally(languages[index], "right texts flagged", right) <= 0.1F);
        assert_true(report_tally(languages[index], "swapped texts flagged", swapped) >= 0.9F);
    }
    tally right = {0};
    tally swapped = {0};
    for (const sample *line = samples; line < samples + sample_count; line++) {
        tally_threshold(line, threshold_without(line->speaker), &right, &swapped);
    }
    assert_true(report_tally("speaker left out", "right texts flagged", right) <= 0.1F);
    assert_true(report_tally("speaker left out", "swapped texts flagged", swapped) >= 0.9F);
}

static const char *ipa_of_words(const rp_pronunciation *text, uint32_t first, uint32_t end) {
    const char *ipa = "";
    for (const rp_text_word *word = text->words + first; word < text->words + end; word++) {
        for (uint32_t index = 0; index < word->phoneme_count; index++) {
            ipa = rp_arena_format(&arena, "%s%c%s", ipa, index == 0 ? ' ' : '_',
                                  text->phonemes[word->first_phoneme + index].symbol);
        }
    }
    return ipa;
}

// Whether it is found when the words from `first` to before `end` are replaced in the text.
static bool finds_edit(const sample *line, uint32_t first, uint32_t end, const char *ipa,
                       rp_misfit_kind kind) {
    const rp_pronunciation *said = &line->said->spoken;
    rp_pronunciation text =
        rp_pronunciation_parse(&arena, rp_language_find(line->said->language),
                               rp_arena_format(&arena, "%s%s%s", ipa_of_words(said, 0, first), ipa,
                                               ipa_of_words(said, end, said->word_count)));
    rp_alignment found = rp_align_heard(&arena, &line->hearing, &text);
    return found.misfit_count > 0 && found.misfits[found.misfit_count - 1].kind == kind;
}

TEST(ad_libs_of_two_words_are_found) {
    load_samples();
    tally extra = {0};
    tally missing = {0};
    for (uint32_t index = 0; index < sample_count; index++) {
        const sample *line = &samples[index];
        uint32_t first = index % (line->said->spoken.word_count - 1);
        const char *other_words = ipa_of_words(&like_text(line, 0)->spoken, 0, 2);
        count(&extra, finds_edit(line, first, first + 2, "", RP_MISFIT_EXTRA_SPEECH));
        count(&missing, finds_edit(line, first, first, other_words, RP_MISFIT_MISSING_WORDS));
    }
    assert_true(report_tally("all", "pairs of extra words found", extra) >= 0.75F);
    assert_true(report_tally("all", "pairs of missing words found", missing) >= 0.75F);
}

static void tally_frames(const rp_alignment *found, const rp_phoneme *span, tally *silent) {
    float seconds = splice_silent_seconds(found, span->start_seconds, span->end_seconds);
    silent->count += (uint32_t)rp_round(100 * seconds);
    silent->total += (uint32_t)rp_round(100 * (span->end_seconds - span->start_seconds));
}

TEST(labelled_pauses_are_silent_and_speech_is_not) {
    load_samples();
    tally ends = {0};
    tally inner = {0};
    tally speech = {0};
    for (const sample *line = samples; line < samples + sample_count; line++) {
        rp_alignment reference = {0};
        reference = line->timings_path != NULL ? read_reference(line->timings_path) : reference;
        for (uint32_t index = 0; index < reference.phoneme_count; index++) {
            const rp_phoneme *span = &reference.phonemes[index];
            tally *pause = index == 0 || index + 1 == reference.phoneme_count ? &ends : &inner;
            bool is_pause = strcmp(span->symbol, RP_SILENCE_SYMBOL) == 0;
            tally_frames(&line->right, span, is_pause ? pause : &speech);
        }
    }
    assert_true(report_tally("all", "frames silent before and after lines", ends) > 0.8F);
    assert_true(report_tally("all", "frames silent in pauses within lines", inner) > 0.6F);
    assert_true(report_tally("all", "frames silent in speech", speech) < 0.03F);
}

// Two lines of one language with 0.4 s between, under noise 30 or 20 dB below them.
TEST(a_gap_between_lines_is_silent_under_noise) {
    load_samples();
    tally gaps = {0};
    tally flagged = {0};
    for (uint32_t index = 1; index < sample_count; index += 8) {
        const sample *first = &samples[index - 1];
        const sample *second = &samples[index];
        if (speaks(first, second->said->language)) {
            rp_recording sound = splice_join(&arena, first->sound, 0.4F, second->sound);
            sound = splice_add_noise(&arena, sound, 30 - 10 * (float)(flagged.total % 2));
            const char *text =
                rp_arena_format(&arena, "%s %s", first->said->text, second->said->text);
            rp_alignment found = splice_align(aligner, &arena, sound, first->said->language, text);
            float start = first->hearing.seconds;
            tally_frames(&found, &(rp_phoneme){.start_seconds = start, .end_seconds = start + 0.4F},
                         &gaps);
            count(&flagged, found.misfit_count > 0);
        }
    }
    assert_true(report_tally("all", "frames silent in noisy gaps", gaps) > 0.97F);
    assert_true(report_tally("all", "noisy right texts flagged", flagged) < 0.3F);
}

TEST(a_line_of_a_minute_stays_in_step) {
    load_samples();
    rp_recording sound = {samples[0].sound.samples, 0};
    const char *text = "";
    rp_phoneme gaps[MOST_LINES];
    uint32_t gap_count = 0;
    for (const sample *line = samples; line < samples + sample_count; line++) {
        float seconds = rp_recording_seconds(&sound);
        if (speaks(line, "de") && seconds < 60) {
            gaps[gap_count++] =
                (rp_phoneme){.start_seconds = seconds, .end_seconds = seconds + 0.1F};
            sound = splice_join(&arena, sound, 0.1F, line->sound);
            text = rp_arena_format(&arena, "%s %s", text, line->said->text);
        }
    }
    rp_alignment found = splice_align(aligner, &arena, sound, "de", text);
    tally silent = {0};
    for (uint32_t index = 0; index < gap_count; index++) {
        tally_frames(&found, &gaps[index], &silent);
    }
    print_message("de: %u places flagged in a minute\n", found.misfit_count);
    assert_true(found.misfit_count <= 1);
    assert_true(found.mismatch < 1);
    assert_true(report_tally("de", "frames silent in the gaps of a minute", silent) > 0.95F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boundaries_are_near_the_references),
        cmocka_unit_test(swapped_texts_are_flagged_and_right_ones_are_not),
        cmocka_unit_test(ad_libs_of_two_words_are_found),
        cmocka_unit_test(labelled_pauses_are_silent_and_speech_is_not),
        cmocka_unit_test(a_gap_between_lines_is_silent_under_noise),
        cmocka_unit_test(a_line_of_a_minute_stays_in_step),
    };
    const char *problem = NULL;
    aligner = rp_aligner_create(&arena, &problem);
    if (aligner == NULL) {
        print_error("%s\n", problem);
        return 1;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rp_aligner_destroy(aligner);
    rp_arena_release(&arena);
    return failures;
}

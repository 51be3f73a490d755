#include "voice/emotion_fit.h"

#include "voice/discriminant.h"
#include "voice/sheet.h"

#include <math.h>
#include <string.h>

enum { LEAST_LINES_OF_AN_EMOTION = 2 };

typedef RP_LIST(rp_labelled_line) labelled_lines;

// With the names that corpora give two of them.
static rp_emotion read_label(rp_report *report, const rp_value *cell) {
    if (rp_value_says(cell, "happiness")) {
        return RP_EMOTION_JOY;
    }
    if (rp_value_says(cell, "neutral")) {
        return RP_EMOTION_CALM;
    }
    return rp_expect_choice(report, cell, rp_emotion_names, RP_EMOTION_CALM);
}

static bool measure(const char *path, rp_delivery *delivery, rp_report *report) {
    rp_arena arena = {0};
    rp_recording recording;
    bool is_known = rp_recording_read(&recording, path, &arena, report);
    if (is_known) {
        rp_prosody prosody = rp_prosody_measure(&recording, &arena);
        *delivery = rp_delivery_of(&prosody, 0, prosody.frame_count);
    }
    for (uint32_t trait = 0; is_known && trait < RP_TRAIT_COUNT; trait++) {
        if (isnan(delivery->traits[trait])) {
            rp_report_warning(report, (rp_place){path, 1, 1},
                              "it is left out: there is too little speech to tell its %s",
                              rp_trait_names[trait]);
            is_known = false;
        }
    }
    rp_arena_release(&arena);
    return is_known;
}

static void read_rows(const rp_table *table, const char *folder, rp_arena *arena,
                      labelled_lines *lines) {
    uint32_t emotion_column = rp_table_column(table, "emotion");
    uint32_t speaker_column = rp_table_column(table, "speaker");
    if (emotion_column == RP_NO_NAME) {
        rp_report_error(table->report, table->header->place,
                        "the table needs the columns \"file\" and \"emotion\"");
        return;
    }
    for (const rp_value *row = table->header->next; row != NULL; row = row->next) {
        const char *file = rp_sheet_file(table, row, arena);
        const rp_value *label = rp_table_cell(row, emotion_column);
        const rp_value *speaker = rp_table_cell(row, speaker_column);
        if (label != NULL && file[0] == '\0') {
            rp_report_error(table->report, row->place, "this row names no file");
        } else if (label != NULL) {
            rp_labelled_line line = {.emotion = read_label(table->report, label),
                                     .speaker = speaker != NULL ? speaker->text : ""};
            if (measure(rp_path_from(arena, folder, file), &line.delivery, table->report)) {
                *RP_LIST_PUSH(*lines) = line;
            }
        }
    }
}

static void read_lines(const char *path, rp_arena *arena, labelled_lines *lines,
                       rp_report *report) {
    rp_table table;
    if (rp_recording_list_read(&table, path, arena, report)) {
        read_rows(&table, rp_folder_of(arena, path), arena, lines);
    }
}

// NULL if there are enough lines to fit a model.
static const char *lacking_emotion(const labelled_lines *lines) {
    uint32_t counts[RP_EMOTION_COUNT] = {0};
    for (uint32_t index = 0; index < lines->count; index++) {
        counts[lines->items[index].emotion]++;
    }
    for (rp_emotion emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        if (counts[emotion] < LEAST_LINES_OF_AN_EMOTION && emotion != RP_EMOTION_EXCITEMENT) {
            return rp_emotion_names[emotion];
        }
    }
    return NULL;
}

// False if the other speakers are not enough.
static bool hear_as_stranger(const labelled_lines *lines, const rp_labelled_line *line,
                             rp_emotion *heard) {
    labelled_lines others = {0};
    for (uint32_t index = 0; index < lines->count; index++) {
        if (strcmp(lines->items[index].speaker, line->speaker) != 0) {
            *RP_LIST_PUSH(others) = lines->items[index];
        }
    }
    bool are_enough = lacking_emotion(&others) == NULL;
    if (are_enough) {
        rp_emotion_model model = rp_discriminant_fit(others.items, others.count);
        rp_emotion_scores scores = rp_emotion_scores_of(&model, &line->delivery);
        *heard = rp_likeliest_emotion(&scores);
    }
    rp_free(others.items);
    return are_enough;
}

typedef struct {
    uint32_t counts[RP_EMOTION_COUNT][RP_EMOTION_COUNT]; // by label, then by what was heard
} confusion;

static void write_confusion(const confusion *table, FILE *stream) {
    fprintf(stream, "%-12s", "heard as:");
    for (uint32_t heard = 0; heard < RP_EMOTION_COUNT; heard++) {
        fprintf(stream, "%11s", rp_emotion_names[heard]);
    }
    for (uint32_t label = 0; label < RP_EMOTION_COUNT; label++) {
        fprintf(stream, "\n%-12s", rp_emotion_names[label]);
        for (uint32_t heard = 0; heard < RP_EMOTION_COUNT; heard++) {
            fprintf(stream, "%11u", table->counts[label][heard]);
        }
    }
    fputc('\n', stream);
}

static void write_summary(const labelled_lines *lines, FILE *stream) {
    confusion table = {0};
    uint32_t right = 0;
    for (uint32_t index = 0; index < lines->count; index++) {
        const rp_labelled_line *line = &lines->items[index];
        rp_emotion heard;
        if (!hear_as_stranger(lines, line, &heard)) {
            fprintf(stream,
                    "Fitted to %u lines, and not measured: that needs a \"speaker\" column, and "
                    "each emotion from several speakers.\n",
                    lines->count);
            return;
        }
        table.counts[line->emotion][heard]++;
        right += heard == line->emotion;
    }
    fprintf(stream, "Leaving one speaker out at a time, %u of %u lines are right (%.0f%%).\n",
            right, lines->count, 100.0 * right / lines->count);
    write_confusion(&table, stream);
}

bool rp_emotion_fit(const char *csv_path, FILE *model, FILE *summary, rp_report *report) {
    uint32_t earlier_errors = report->error_count;
    rp_arena arena = {0};
    labelled_lines lines = {0};
    read_lines(csv_path, &arena, &lines, report);
    const char *lacking = lacking_emotion(&lines);
    if (report->error_count == earlier_errors && lacking != NULL) {
        rp_report_error(report, (rp_place){csv_path, 1, 1},
                        "the table needs at least %d lines whose emotion is \"%s\"",
                        LEAST_LINES_OF_AN_EMOTION, lacking);
    }
    bool can_fit = report->error_count == earlier_errors;
    if (can_fit) {
        rp_emotion_model fitted = rp_discriminant_fit(lines.items, lines.count);
        rp_emotion_model_write(&fitted, model);
        write_summary(&lines, summary);
    }
    rp_free(lines.items);
    rp_arena_release(&arena);
    return can_fit;
}

// riposte-voice, which `riposte voice` becomes.
#include "command/arguments.h"
#include "command/output.h"
#include "disk/walk.h"
#include "voice/batch.h"
#include "voice/emotion_fit.h"
#include "voice/mouth_table.h"
#include "voice/request.h"
#include "voice/values.h"

#include <string.h>

typedef struct {
    rp_batch_options batch;
    const char *text;
    const char *language;
    const char *emotion;
    bool prints_table;
    bool fits_emotion;
} voice_options;

static bool parse(rp_arguments *arguments, voice_options *options) {
    rp_batch_options *batch = &options->batch;
    const rp_flag flags[] = {
        {"--text", "TEXT", "What is said (default: LINE.txt, or none)", .text = &options->text},
        {"--language", "en|ja|fr|de", "The language of lines that name none",
         .text = &options->language},
        {"--emotion", "NAME[:LEVEL]", "Override what is heard, until it is set to auto",
         .text = &options->emotion},
        {"--out", "FILE", "The track; or a folder for tracks or pictures", .text = &batch->out},
        {"--json", NULL, "Print the phonemes, the emotion and whether the text fits",
         .is_given = &batch->is_json},
        {"--force", NULL, "Also make the tracks that are up to date",
         .is_given = &batch->is_forced},
        {"--trust-text", NULL, "Keep to the text, even if it does not seem to fit",
         .is_given = &batch->trusts_text},
        {"--check", NULL, "Write no tracks: list the lines that misfit, and draw all",
         .is_given = &batch->is_check},
        {"--tables", "DIR", "Where to look for LANGUAGE.mouth.json", .text = &batch->tables_folder},
        {"--print-table", NULL, "Print the language's table of mouth shapes",
         .is_given = &options->prints_table},
        {"--emotion-model", "FILE", "Hear emotion with this model", .text = &batch->emotion_model},
        {"--fit-emotion", NULL, "Print a model fitted to the emotions of a CSV file",
         .is_given = &options->fits_emotion},
        {0},
    };
    const rp_usage usage = {
        .command = "voice",
        .operands = "LINE.wav|FOLDER|LINES.csv",
        .about = "Finds the phonemes, mouth shapes, stresses and emotion in recorded speech, and "
                 "writes\n"
                 "them to LINE.voice.json, the track that moves the speaker's face. A folder, or a "
                 "CSV file\n"
                 "with the columns file, text, language and override, is a batch. Lines that are "
                 "up to date\n"
                 "are skipped. The status is 1 if a line fails, or if --check flags one.",
        .most_operands = 1,
        .flags = flags};
    return rp_arguments_parse(arguments, &usage);
}

static const rp_value *wish(rp_arena *arena, const char *text, const char *input) {
    return text != NULL ? rp_value_new_text(arena, text, strlen(text), (rp_place){input, 1, 1})
                        : NULL;
}

// What is wrong with the options, or NULL.
static const char *find_mistake(const voice_options *options, rp_arena *arena, rp_report *report) {
    const rp_batch_options *batch = &options->batch;
    if (batch->wishes.language != NULL) {
        rp_language_read(batch->wishes.language, report);
    }
    if (batch->wishes.override != NULL) {
        rp_override_read(batch->wishes.override, arena, report);
    }
    if (report->error_count > 0) {
        return report->findings.items[0].message;
    }
    if (batch->tables_folder != NULL && !rp_path_is_folder(batch->tables_folder)) {
        return rp_arena_format(arena, "--tables takes a folder, and \"%s\" is none",
                               batch->tables_folder);
    }
    if (options->prints_table) {
        return options->language == NULL ? "--print-table needs --language" : NULL;
    }
    if (batch->input[0] == '\0') {
        return "voice needs a recording, a folder or a CSV file";
    }
    if (options->text != NULL && strcmp(options->text, RP_NO_TEXT) != 0 &&
        rp_is_batch(batch->input)) {
        return "--text is for one recording; a batch has a column \"text\", or files LINE.txt";
    }
    return NULL;
}

static bool print_table(const rp_batch_options *batch, rp_arena *arena, rp_report *report) {
    const char *language = rp_language_read(batch->wishes.language, report);
    const char *folder = batch->tables_folder;
    const rp_value *table =
        rp_mouth_table_read(arena, report, language,
                            folder != NULL ? rp_mouth_table_find(arena, folder, language) : NULL);
    if (table != NULL) {
        puts(rp_value_print(arena, table));
    }
    return table != NULL;
}

static int run(voice_options *options, rp_arena *arena, rp_report *report) {
    rp_batch_options *batch = &options->batch;
    batch->wishes = (rp_line_wishes){.text = wish(arena, options->text, batch->input),
                                     .language = wish(arena, options->language, batch->input),
                                     .override = wish(arena, options->emotion, batch->input)};
    const char *mistake = find_mistake(options, arena, report);
    if (mistake != NULL) {
        return rp_usage_error("voice", "%s", mistake);
    }
    if (!options->prints_table && !options->fits_emotion) {
        return rp_batch_run(batch);
    }
    bool is_done = options->prints_table ? print_table(batch, arena, report)
                                         : rp_emotion_fit(batch->input, stdout, stderr, report);
    rp_print_findings(stderr, report);
    return is_done ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

int main(int count, char **words) {
    voice_options options = {0};
    rp_arguments arguments = {.words = words + 1, .count = (uint32_t)count - 1};
    if (!parse(&arguments, &options)) {
        return rp_finish_output(arguments.status);
    }
    options.batch.input = arguments.count > 0 ? arguments.words[0] : "";
    rp_arena arena = {0};
    rp_report report = {0};
    int status = run(&options, &arena, &report);
    rp_report_release(&report);
    rp_arena_release(&arena);
    return rp_finish_output(status);
}

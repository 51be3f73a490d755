#include "voice/batch.h"

#include "command/arguments.h"
#include "command/output.h"
#include "content/text.h"
#include "voice/checker.h"
#include "voice/draft.h"
#include "voice/track_file.h"
#include "voice/values.h"

#include <string.h>

#define PICTURE_FOLDER "voice-check"

typedef enum { MADE, UP_TO_DATE, CHECKED, FAILED, OUTCOME_COUNT } outcome;

static const char *const outcome_names[OUTCOME_COUNT] = {"made", "up to date", "checked", "failed"};

typedef struct {
    const rp_batch_options *options;
    rp_script script;
    rp_analyser analyser;
    rp_checker checker;
    uint32_t outcome_counts[OUTCOME_COUNT];
    uint32_t flagged_count;
} batch;

typedef struct {
    rp_script_line line;
    rp_arena arena;
    rp_report report;
    rp_line_request request;
    rp_analysis analysis;
    const rp_value *track; // NULL until there is one
} line_job;

static bool is_up_to_date(const batch *run, const line_job *job, const char *source) {
    return !run->options->is_forced && !run->options->is_check &&
           rp_value_says(rp_value_member(job->request.old_track, "source"), source);
}

static void reuse_old_track(line_job *job) {
    job->track = job->request.old_track;
    RP_EACH_VALUE (warning, rp_value_member(job->track, "warnings")) {
        rp_report_warning(&job->report, (rp_place){job->line.recording_path, 1, 1}, "%s",
                          warning->text);
    }
}

// NULL unless it is asked for now, or was for this very sound and text.
static const char *find_trust(const batch *run, line_job *job) {
    const rp_value *earlier = rp_value_member(job->request.old_track, "trusted");
    if (job->request.text == NULL || (earlier == NULL && !run->options->trusts_text)) {
        return NULL;
    }
    const char *mark = rp_trust_mark(job->line.recording_path, job->request.text, &job->arena);
    return run->options->trusts_text || rp_value_says(earlier, mark) ? mark : NULL;
}

static void find_track(batch *run, line_job *job) {
    const rp_batch_options *options = run->options;
    rp_arena *arena = &job->arena;
    bool keeps_text = run->script.is_batch || options->is_check || options->trusts_text ||
                      options->wishes.override != NULL;
    if (!rp_line_request_read(&job->request, &job->line, keeps_text, arena, &job->report)) {
        return;
    }
    job->request.trust = find_trust(run, job);
    const char *language = job->request.language;
    const char *folder = options->tables_folder != NULL
                             ? options->tables_folder
                             : rp_folder_of(arena, job->line.recording_path);
    const rp_analysis_input input = {
        job->line.recording_path, &job->request,
        rp_mouth_table_read(arena, &job->report, language,
                            rp_mouth_table_find(arena, folder, language))};
    if (input.table == NULL) {
        return;
    }
    const char *source = rp_analysis_source(&run->analyser, &input, arena);
    if (is_up_to_date(run, job, source)) {
        reuse_old_track(job);
    } else if (rp_analyse(&job->analysis, &run->analyser, &input, arena, &job->report)) {
        rp_report_tidy(&job->report);
        job->track = rp_track_file_make(&job->analysis, &job->request, source, &job->report, arena);
    }
}

static void write_text(const void *text, FILE *stream) {
    fputs(text, stream);
}

static outcome work_on(batch *run, line_job *job) {
    find_track(run, job);
    if (job->track == NULL) {
        if (run->options->is_check) {
            rp_checker_add_failure(&run->checker, job->line.name, &job->report);
        }
        return FAILED;
    }
    const rp_value *old_track = job->request.old_track;
    if (job->track == old_track &&
        rp_value_equal(job->request.override, rp_value_member(old_track, "override"))) {
        return UP_TO_DATE;
    }
    job->track = rp_track_file_override(job->track, job->request.override, old_track, &job->arena);
    if (run->options->is_check) {
        rp_checker_draw(&run->checker, job->line.name, &job->analysis, job->track, &job->report);
        return job->report.error_count == 0 ? CHECKED : FAILED;
    }
    const char *text = rp_track_file_print(job->track, &job->arena);
    return rp_replace_file(job->line.track_path, write_text, text, &job->report) ? MADE : FAILED;
}

static const rp_value *summarise(line_job *job, outcome result) {
    rp_arena *arena = &job->arena;
    rp_value *summary = rp_new_object(arena);
    rp_put(summary, "file", rp_new_text(arena, job->line.name));
    rp_put(summary, "status", rp_new_text(arena, outcome_names[result]));
    if (result == MADE || result == UP_TO_DATE) {
        rp_put(summary, "track", rp_new_text(arena, job->line.track_path));
    }
    rp_value *messages = RP_NEW_LIST(arena, NULL);
    for (uint32_t index = 0; index < job->report.findings.count; index++) {
        const char *message = rp_report_describe(&job->report, &job->report.findings.items[index]);
        rp_value_append(messages, rp_new_text(arena, message));
    }
    rp_put(summary, "messages", messages);
    if (job->track != NULL) {
        rp_track_file_summarise(job->track, summary, arena);
    }
    return summary;
}

static bool is_flagged(const rp_value *summary) {
    const rp_value *fits = rp_value_member(summary, "text_fits");
    return fits != NULL && !fits->flag;
}

static void print_progress(const batch *run, uint32_t index, const rp_value *summary,
                           rp_arena *arena) {
    const char *emotion = rp_text_in(summary, "emotion");
    const char *feeling =
        emotion != NULL ? rp_arena_format(arena, ", %s %s", emotion,
                                          rp_value_print(arena, rp_value_member(summary, "level")))
                        : "";
    rp_print_line(stderr, "[%u/%u] %s: %s%s%s", index + 1, run->script.lines.count,
                  rp_text_in(summary, "file"), rp_text_in(summary, "status"), feeling,
                  is_flagged(summary) ? ", flagged" : "");
}

static const rp_value *first_of(const rp_value *preferred, const rp_value *other) {
    return preferred != NULL ? preferred : other;
}

static void run_line(batch *run, uint32_t index) {
    line_job job = {.line = run->script.lines.items[index]};
    rp_line_wishes *wishes = &job.line.wishes;
    wishes->text = first_of(wishes->text, run->options->wishes.text);
    wishes->language = first_of(wishes->language, run->options->wishes.language);
    wishes->override = first_of(wishes->override, run->options->wishes.override);

    outcome result = work_on(run, &job);
    const rp_value *summary = summarise(&job, result);
    run->outcome_counts[result]++;
    run->flagged_count += is_flagged(summary);
    print_progress(run, index, summary, &job.arena);
    rp_print_findings(stderr, &job.report);
    if (run->options->is_json) {
        bool is_last = index + 1 == run->script.lines.count;
        printf("%s%s\n", rp_value_print(&job.arena, summary), is_last ? "" : ",");
    }
    rp_report_release(&job.report);
    rp_arena_release(&job.arena);
}

static void print_totals(const batch *run) {
    uint32_t count = run->script.lines.count;
    fprintf(stderr, "%u line%s:", count, count == 1 ? "" : "s");
    for (outcome result = 0; result < OUTCOME_COUNT; result++) {
        if (run->outcome_counts[result] > 0) {
            fprintf(stderr, " %u %s,", run->outcome_counts[result], outcome_names[result]);
        }
    }
    fprintf(stderr, " %u flagged\n", run->flagged_count);
}

static void run_lines(batch *run) {
    const rp_batch_options *options = run->options;
    bool is_list = options->is_json && run->script.is_batch;
    fputs(is_list ? "[\n" : "", stdout);
    for (uint32_t index = 0; index < run->script.lines.count; index++) {
        run_line(run, index);
    }
    fputs(is_list ? "]\n" : "", stdout);
    if (run->script.is_batch) {
        print_totals(run);
    }
}

static bool finish_check(batch *run) {
    rp_report report = {0};
    rp_checker_finish(&run->checker, run->options->is_json ? stderr : stdout, &report);
    rp_print_findings(stderr, &report);
    bool has_passed = report.error_count == 0 && run->flagged_count == 0;
    rp_report_release(&report);
    return has_passed;
}

int rp_batch_run(const rp_batch_options *options) {
    rp_arena arena = {0};
    rp_report report = {0};
    batch run = {.options = options};
    run.checker.folder = options->out != NULL ? options->out : PICTURE_FOLDER;
    if (rp_analyser_open(&run.analyser, options->emotion_model, &report)) {
        const char *out = options->is_check ? NULL : options->out;
        run.script = rp_script_read(options->input, out, &arena, &report);
    }
    rp_print_findings(stderr, &report);
    bool is_well = report.error_count == 0;
    if (!options->is_check) {
        rp_script_refuse_repeats(&run.script, &arena);
    }
    if (run.script.lines.count > 0) {
        run_lines(&run);
        is_well = (!options->is_check || finish_check(&run)) && is_well;
    }
    rp_analyser_close(&run.analyser);
    rp_free(run.script.lines.items);
    rp_report_release(&report);
    rp_arena_release(&arena);
    return is_well && run.outcome_counts[FAILED] == 0 ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

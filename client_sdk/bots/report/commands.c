#include "report/commands.h"

#include "content/text.h"
#include "draft/draft.h"
#include "report/comparison.h"
#include "report/file.h"
#include "report/merge.h"
#include "report/page.h"
#include "report/summary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { EXIT_USAGE = 2 };

typedef struct {
    RP_LIST(const char *) inputs;
    const char *json_path;
    const char *html_path;
} request;

typedef struct {
    const char *usage;
    uint32_t least_inputs;
    uint32_t most_inputs;
    bool takes_json;
    int (*run)(const request *asked);
} command;

static bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

static bool complain(const char *format, ...) {
    rp_arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "riposte-bots: %s\n", rp_arena_format_list(&arena, format, arguments));
    va_end(arguments);
    rp_arena_release(&arena);
    return false;
}

static bool finish_file(const rp_draft *draft) {
    return rp_draft_close(draft, true) ||
           complain("cannot write %s: %s", draft->path, strerror(errno));
}

static bool save_page(const rp_sheet *sheet, const rp_load_record *records, uint32_t count,
                      const char *path) {
    rp_draft draft = rp_draft_open(path);
    if (draft.stream != NULL) {
        rp_load_page_write(sheet, records, count, draft.stream);
    }
    return finish_file(&draft);
}

void rp_load_record_print(const rp_load_record *record, FILE *file) {
    rp_sheet sheet = rp_sheet_of_run(record);
    rp_sheet_print(&sheet, file);
    rp_sheet_release(&sheet);
}

bool rp_load_record_save_json(const rp_load_record *record, const char *path) {
    rp_draft draft = rp_draft_open(path);
    if (draft.stream != NULL) {
        rp_load_record_write_json(record, draft.stream);
    }
    return finish_file(&draft);
}

bool rp_load_record_save_html(const rp_load_record *record, const char *path) {
    rp_sheet sheet = rp_sheet_of_run(record);
    bool is_saved = save_page(&sheet, record, 1, path);
    rp_sheet_release(&sheet);
    return is_saved;
}

static bool read_file(const char *path, rp_text *text) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return complain("cannot read %s: %s", path, strerror(errno));
    }
    char chunk[BUFSIZ];
    do {
        rp_text_add_bytes(text, chunk, fread(chunk, 1, sizeof chunk, file));
    } while (!feof(file) && !ferror(file) && text->count <= RP_LOAD_MAX_FILE_BYTES);
    bool is_read = !ferror(file) || complain("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return is_read &&
           (text->count <= RP_LOAD_MAX_FILE_BYTES ||
            complain("%s: the file is larger than %d bytes", path, RP_LOAD_MAX_FILE_BYTES));
}

// Leaves the record as it was, or else empty, after saying what is wrong.
static bool load(rp_load_record *record, const char *path) {
    rp_text text = {0};
    rp_arena arena = {0};
    bool is_loaded = read_file(path, &text);
    if (is_loaded) {
        const char *fault = rp_load_record_read_json(record, &arena, path, text.items, text.count);
        is_loaded = fault == NULL || complain("%s", fault);
    }
    rp_arena_release(&arena);
    free(text.items);
    return is_loaded;
}

static bool merge_file(rp_load_record *record, const char *path) {
    rp_load_record other = {0};
    if (!load(&other, path)) {
        return false;
    }
    rp_arena arena = {0};
    const char *mismatch = rp_load_record_mismatch(&arena, record, &other);
    if (mismatch == NULL) {
        rp_load_record_merge(record, &other);
    } else {
        complain("cannot merge %s with what comes before it: %s", path, mismatch);
    }
    rp_arena_release(&arena);
    rp_load_record_release(&other);
    return mismatch == NULL;
}

static bool present(const rp_load_record *record, const request *asked) {
    rp_load_record_print(record, stdout);
    return (asked->json_path == NULL || rp_load_record_save_json(record, asked->json_path)) &&
           (asked->html_path == NULL || rp_load_record_save_html(record, asked->html_path));
}

static int run_report(const request *asked) {
    rp_load_record record = {0};
    bool is_done = load(&record, asked->inputs.items[0]) && present(&record, asked);
    int status = is_done ? rp_verdict_exit_status(rp_judge_run(&record)) : EXIT_USAGE;
    rp_load_record_release(&record);
    return status;
}

static int run_merge(const request *asked) {
    rp_load_record record = {0};
    bool is_merged = load(&record, asked->inputs.items[0]);
    for (uint32_t index = 1; is_merged && index < asked->inputs.count; index++) {
        is_merged = merge_file(&record, asked->inputs.items[index]);
    }
    record.was_merged = true;
    bool is_done = is_merged && present(&record, asked);
    int status = is_done ? rp_verdict_exit_status(rp_judge_run(&record)) : EXIT_USAGE;
    rp_load_record_release(&record);
    return status;
}

static int run_compare(const request *asked) {
    rp_load_record records[2] = {{0}, {0}};
    bool is_done =
        load(&records[0], asked->inputs.items[0]) && load(&records[1], asked->inputs.items[1]);
    if (is_done) {
        rp_sheet sheet = rp_sheet_of_comparison(records, asked->inputs.items);
        rp_sheet_print(&sheet, stdout);
        is_done = asked->html_path == NULL || save_page(&sheet, records, 2, asked->html_path);
        rp_sheet_release(&sheet);
    }
    rp_load_record_release(&records[0]);
    rp_load_record_release(&records[1]);
    return is_done ? EXIT_SUCCESS : EXIT_USAGE;
}

static bool read_request(request *asked, const command *kind, int count, char **arguments) {
    for (int index = 1; index < count; index++) {
        const char *word = arguments[index];
        bool is_json = kind->takes_json && strcmp(word, "--json") == 0;
        if (is_json || strcmp(word, "--html") == 0) {
            if (++index == count) {
                return complain("%s needs the name of a file", word);
            }
            *(is_json ? &asked->json_path : &asked->html_path) = arguments[index];
        } else if (word[0] == '-') {
            return complain("%s has no option %s", arguments[0], word);
        } else {
            *RP_LIST_PUSH(asked->inputs) = word;
        }
    }
    uint32_t given = asked->inputs.count;
    return (given >= kind->least_inputs && given <= kind->most_inputs) ||
           complain("%s was given too %s files", arguments[0],
                    given < kind->least_inputs ? "few" : "many");
}

static bool is_same_file(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    return first_path != NULL && stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

// A run may have taken hours.
static bool spares_inputs(const request *asked) {
    for (uint32_t index = 0; index < asked->inputs.count; index++) {
        const char *input = asked->inputs.items[index];
        if (is_same_file(asked->json_path, input) || is_same_file(asked->html_path, input)) {
            return complain("%s is to be read, and so cannot be written", input);
        }
    }
    return true;
}

static int run_command(const command *kind, int count, char **arguments) {
    bool wants_help = count == 2 && strcmp(arguments[1], "--help") == 0;
    request asked = {0};
    int status = wants_help ? EXIT_SUCCESS : EXIT_USAGE;
    if (wants_help || !read_request(&asked, kind, count, arguments)) {
        fprintf(wants_help ? stdout : stderr, "Usage: riposte-bots %s\n", kind->usage);
    } else if (spares_inputs(&asked)) {
        status = kind->run(&asked);
    }
    free(asked.inputs.items);
    return status;
}

int rp_report_command(int count, char **arguments) {
    static const command report = {"report RUN.json [--html FILE]", 1, 1, false, run_report};
    return run_command(&report, count, arguments);
}

int rp_compare_command(int count, char **arguments) {
    static const command compare = {"compare A.json B.json [--html FILE]", 2, 2, false,
                                    run_compare};
    return run_command(&compare, count, arguments);
}

int rp_merge_command(int count, char **arguments) {
    static const command merge = {"merge RUN.json... [--json FILE] [--html FILE]", 1,
                                  RP_LOAD_MAX_SHARDS, true, run_merge};
    return run_command(&merge, count, arguments);
}

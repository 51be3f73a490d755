#include "cli/check_cutscenes.h"
#include "cli/commands.h"
#include "cli/libraries.h"
#include "cli/opened_game.h"
#include "command/output.h"
#include "content/folder.h"
#include "content/text.h"
#include "cutscene/staleness.h"
#include "disk/reader.h"
#include "disk/walk.h"
#include "review/faces.h"
#include "review/families.h"
#include "review/recordings.h"
#include "review/warnings.h"

#include <cJSON.h>
#include <stdlib.h>

typedef void (*use_finder)(rp_ledger *uses, const rp_value *file);

// `uses` may be NULL, to find only the file's syntax errors.
static void read_use(const char *on_disk, use_finder add, rp_ledger *uses, rp_report *report) {
    rp_files files = {0};
    if (rp_file_has_extension(&(rp_file){.path = on_disk}, ".json") &&
        rp_disk_read_file(&files, RP_SCENARIO_FILE, on_disk, report)) {
        rp_content content = {.files = &files, .arena = &files.arena, .report = report};
        const rp_value *value = rp_content_json(&content, files.list.items);
        if (uses != NULL) {
            add(uses, value);
        }
    }
    rp_files_release(&files);
}

static void read_uses(const char *game_folder, const char *name, use_finder add, rp_ledger *uses,
                      rp_report *report) {
    rp_arena arena = {0};
    rp_paths paths = {0};
    const char *folder = rp_path_join(&arena, game_folder, name);
    if (rp_path_is_folder(folder)) {
        rp_disk_walk(&arena, folder, &paths, report);
    }
    for (uint32_t index = 0; index < paths.count; index++) {
        read_use(rp_path_join(&arena, folder, paths.items[index]), add, uses, report);
    }
    free((void *)paths.items);
    rp_arena_release(&arena);
}

// What is wrong in these files is for their build to tell.
static void read_cutscene_cues(const char *game_folder, rp_ledger *uses) {
    rp_report unheard = {0};
    read_uses(game_folder, "art/cutscenes", rp_ledger_add_cutscene, uses, &unheard);
    rp_report_release(&unheard);
}

// The files of a folder of the art, one at a time, since together they may be large.
typedef struct {
    const char *folder;
    bool (*takes)(const char *path);
    void (*review)(const rp_game *game, const rp_file *file, rp_report *report);
} art_review;

static bool is_table(const char *path) {
    return rp_file_has_extension(&(rp_file){.path = path}, ".json");
}

static void review_art(rp_opened_game *opened, const char *game_folder, art_review kind) {
    rp_arena arena = {0};
    rp_paths paths = {0};
    const char *folder = rp_path_join(&arena, game_folder, kind.folder);
    if (rp_path_is_folder(folder)) {
        rp_disk_walk(&arena, folder, &paths, &opened->report);
    }
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *path = paths.items[index];
        rp_files files = {0};
        if (kind.takes(path) &&
            rp_disk_read_file(&files, path, rp_path_join(&arena, folder, path), &opened->report)) {
            kind.review(opened->game, files.list.items, &opened->report);
        }
        rp_files_release(&files);
    }
    free((void *)paths.items);
    rp_arena_release(&arena);
}

// These need all the art at once.
static void review_display(rp_opened_game *opened, const char *folder) {
    rp_files art = {0};
    if (rp_path_is_folder(rp_path_join(&art.arena, folder, "art/cutscenes")) ||
        rp_path_is_folder(rp_path_join(&art.arena, folder, "art/faces"))) {
        rp_disk_read_art(&art, folder, &opened->report);
        rp_review_faces(&art, &opened->files, &opened->report);
        rp_check_cutscenes(folder, &opened->files, &art, &opened->report);
    }
    rp_files_release(&art);
}

static void review(rp_opened_game *opened, const char *folder) {
    if (opened->game == NULL) {
        read_uses(folder, RP_SCENARIO_FOLDER, NULL, NULL, &opened->report);
        return;
    }
    rp_ledger uses = rp_ledger_create(&opened->game->rules, &opened->files.arena);
    read_uses(folder, RP_SCENARIO_FOLDER, rp_ledger_add_scenario, &uses, &opened->report);
    read_cutscene_cues(folder, &uses);
    rp_review_game(opened->game, &uses, &opened->report);
    review_art(opened, folder, (art_review){"art/voices", rp_is_recording, rp_review_recording});
    review_art(opened, folder, (art_review){"art/subtitles", is_table, rp_review_subtitles});
    review_display(opened, folder);
}

static void add_families(cJSON *root, rp_families families) {
    cJSON *counts = cJSON_AddObjectToObject(root, "families");
    for (uint32_t index = 0; index < families.count; index++) {
        cJSON_AddNumberToObject(counts, families.items[index].name, families.items[index].count);
    }
}

static void print_families(rp_families families) {
    uint32_t total = 0;
    for (const rp_family *family = families.items; family < families.items + families.count;
         family++) {
        rp_print_line(stdout, "%5u  %*s%s", family->count, 2 * (int)family->depth, "",
                      family->name[0] != '\0' ? family->name : "without a label");
        total += family->depth == 0 ? family->count : 0;
    }
    printf("%5u  in all\n", total);
}

static void print_json(rp_report *report, bool has_passed, rp_families families) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddBoolToObject(root, "ok", has_passed);
    cJSON *errors = cJSON_AddArrayToObject(root, "errors");
    cJSON *warnings = cJSON_AddArrayToObject(root, "warnings");
    for (uint32_t index = 0; index < report->findings.count; index++) {
        const rp_finding *finding = &report->findings.items[index];
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "file", rp_text_mend(&report->arena, finding->place.file));
        cJSON_AddNumberToObject(entry, "line", finding->place.line);
        cJSON_AddNumberToObject(entry, "column", finding->place.column);
        cJSON_AddStringToObject(entry, "message", rp_text_mend(&report->arena, finding->message));
        cJSON_AddItemToArray(finding->is_warning ? warnings : errors, entry);
    }
    if (families.items != NULL) {
        add_families(root, families);
    }
    char *text = cJSON_Print(root);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(root);
}

static void print_text(rp_report *report, const char *folder, rp_families families) {
    if (families.items != NULL) {
        print_families(families);
    }
    rp_print_findings(stdout, report);
    uint32_t errors = report->error_count;
    uint32_t warnings = report->findings.count - errors;
    if (report->findings.count == 0) {
        rp_print_line(stdout, "%s: ok", folder);
    } else {
        printf("%u error%s, %u warning%s\n", errors, errors == 1 ? "" : "s", warnings,
               warnings == 1 ? "" : "s");
    }
}

int rp_run_check(rp_arguments arguments) {
    bool is_json = false;
    bool is_strict = false;
    bool wants_families = false;
    const char *libraries = NULL;
    const rp_flag flags[] = {
        {.name = "--json", .help = "Print the findings as JSON", .is_given = &is_json},
        {.name = "--strict", .help = "Fail on a warning too", .is_given = &is_strict},
        {.name = "--families",
         .help = "Count the abilities by their first labels",
         .is_given = &wants_families},
        rp_module_flag(&libraries),
        {0},
    };
    const rp_usage usage = {.command = "check",
                            .operands = "GAME",
                            .about = "Reports every error in the game folder GAME, and warns of "
                                     "likely mistakes.",
                            .fewest_operands = 1,
                            .most_operands = 1,
                            .flags = flags};
    rp_modules modules = {0};
    if (!rp_arguments_parse_with_modules(&arguments, &usage, &libraries, &modules)) {
        return arguments.status;
    }
    rp_opened_game opened = rp_open_game(arguments.words[0], &modules);
    review(&opened, arguments.words[0]);
    rp_review_cutscene_builds(arguments.words[0], &opened.report);
    rp_report_tidy(&opened.report);
    bool has_passed = (is_strict ? opened.report.findings.count : opened.report.error_count) == 0;
    rp_families families = wants_families && opened.game != NULL
                               ? rp_count_families(&opened.game->rules, &opened.files.arena)
                               : (rp_families){0};
    if (is_json) {
        print_json(&opened.report, has_passed, families);
    } else {
        print_text(&opened.report, arguments.words[0], families);
    }
    rp_close_game(&opened);
    return has_passed ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

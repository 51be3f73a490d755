#include "character/game.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "content/folder.h"
#include "disk/reader.h"
#include "disk/walk.h"
#include "scenario/scenario.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    rp_arena arena;
    bool is_tracing;
    uint32_t passed;
    uint32_t failed;
} tester;

typedef struct {
    const char *game; // the folder, or NULL
    bool is_in_scenarios;
} whereabouts;

// By the path as it was given, as far as that goes, so that errors name files in the same way.
static const char *folder_above(rp_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || name[0] == '\0') {
        return rp_path_join(arena, path, "..");
    }
    if (slash == NULL) {
        return ".";
    }
    return slash == path ? "/" : rp_arena_copy(arena, path, (size_t)(slash - path));
}

static bool is_same_file(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static whereabouts locate(rp_arena *arena, const char *path) {
    for (;;) {
        const char *folder = folder_above(arena, path);
        if (access(rp_path_join(arena, folder, RP_GAME_FILE), F_OK) == 0) {
            return (whereabouts){folder,
                                 is_same_file(path, rp_path_join(arena, folder, "scenarios"))};
        }
        if (!rp_path_is_folder(folder) || is_same_file(folder, "/")) {
            return (whereabouts){0};
        }
        path = folder;
    }
}

static void run_file(tester *tests, const char *path, const char *game) {
    rp_files files = {0};
    rp_report report = {0};
    if (tests->is_tracing) {
        rp_print_line(stdout, "%s", path);
    }
    bool has_passed = rp_disk_read_file(&files, RP_SCENARIO_FILE, path, &report) &&
                      (game == NULL || rp_disk_read_game(&files, game, &report)) &&
                      rp_scenario_run(&files, tests->is_tracing, stdout);
    if (has_passed) {
        tests->passed++;
    } else {
        rp_print_findings(stdout, &report);
        rp_print_line(stdout, "FAILED %s", path);
        tests->failed++;
    }
    rp_report_release(&report);
    rp_files_release(&files);
}

static void run_folder(tester *tests, const char *folder) {
    rp_paths paths = {0};
    rp_report report = {0};
    uint32_t earlier = tests->passed + tests->failed;
    rp_disk_walk(&tests->arena, folder, &paths, &report);
    for (uint32_t index = 0; index < paths.count; index++) {
        rp_file file = {.path = rp_path_join(&tests->arena, folder, paths.items[index])};
        if (!rp_file_has_extension(&file, ".json")) {
            continue;
        }
        whereabouts place = locate(&tests->arena, file.path);
        if (place.game == NULL || place.is_in_scenarios) {
            run_file(tests, file.path, place.game);
        }
    }
    rp_print_findings(stdout, &report);
    tests->failed += report.error_count;
    if (tests->passed + tests->failed == earlier) {
        rp_print_line(stdout, "FAILED %s: no scenarios here; a game keeps them in scenarios/",
                      folder);
        tests->failed++;
    }
    free((void *)paths.items);
    rp_report_release(&report);
}

int rp_run_test(rp_arguments arguments) {
    tester tests = {0};
    const rp_flag flags[] = {
        {.name = "--trace",
         .help = "Print each tick's activations, refusals, effects, events and cues",
         .is_given = &tests.is_tracing},
        {0},
    };
    const rp_usage usage = {.command = "test",
                            .operands = "PATH...",
                            .about = "Runs scenario files, and the scenarios in folders and games.",
                            .fewest_operands = 1,
                            .most_operands = UINT32_MAX,
                            .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    for (uint32_t index = 0; index < arguments.count; index++) {
        const char *path = arguments.words[index];
        if (rp_path_is_folder(path)) {
            run_folder(&tests, path);
        } else {
            run_file(&tests, path, locate(&tests.arena, path).game);
        }
    }
    printf("%u passed, %u failed\n", tests.passed, tests.failed);
    rp_arena_release(&tests.arena);
    return tests.failed == 0 ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

#include "character/game.h"
#include "cli/commands.h"
#include "cli/libraries.h"
#include "command/output.h"
#include "content/folder.h"
#include "disk/reader.h"
#include "disk/walk.h"
#include "game/load.h"
#include "scenario/scenario.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// It is read and compiled once, for all its scenarios.
typedef struct {
    const char *folder; // NULL for the scenarios that lie in no game
    rp_files files;
    rp_report reading;
    bool is_readable;
    rp_game *compiled; // or NULL
    rp_coverage coverage;
    rp_theatre theatre;
} shared_game;

typedef struct {
    rp_arena arena;
    RP_LIST(shared_game *) games;
    rp_modules modules;
    bool is_tracing;
    bool wants_coverage;
    uint32_t passed;
    uint32_t failed;
    uint32_t skipped;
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

static shared_game *open_game(const tester *tests, const char *folder) {
    shared_game *game = rp_allocate(1, sizeof *game);
    game->folder = folder;
    game->is_readable = folder == NULL || rp_disk_read_game(&game->files, folder, &game->reading);
    rp_modules_attach(&tests->modules, &game->files);
    if (folder != NULL && game->is_readable) {
        rp_report report = {0}; // each scenario reports these errors, or expects them
        game->compiled = rp_game_load(&game->files, &report);
        rp_report_release(&report);
    }
    game->theatre = (rp_theatre){.repertoire = {.files = &game->files, .game = game->compiled},
                                 .out = stdout,
                                 .is_tracing = tests->is_tracing};
    if (tests->wants_coverage && game->compiled != NULL) {
        game->coverage = rp_coverage_create(&game->compiled->rules, &game->files.arena);
        game->theatre.coverage = &game->coverage;
    }
    return game;
}

static void close_game(shared_game *game) {
    rp_repertoire_release(&game->theatre.repertoire);
    rp_game_destroy(game->compiled);
    rp_report_release(&game->reading);
    rp_files_release(&game->files);
    free(game);
}

static shared_game *game_in(tester *tests, const char *folder) {
    for (uint32_t index = 0; index < tests->games.count; index++) {
        const char *known = tests->games.items[index]->folder;
        if (known == NULL || folder == NULL ? known == folder : is_same_file(known, folder)) {
            return tests->games.items[index];
        }
    }
    shared_game *game = open_game(tests, folder);
    *RP_LIST_PUSH(tests->games) = game;
    return game;
}

static void run_file(tester *tests, const char *path, const char *folder) {
    rp_files files = {0};
    rp_report report = {0};
    shared_game *game = game_in(tests, folder);
    if (tests->is_tracing) {
        rp_print_line(stdout, "%s", path);
    }
    bool is_read = rp_disk_read_file(&files, RP_SCENARIO_FILE, path, &report) && game->is_readable;
    const char *lacking =
        is_read ? rp_scenario_lacking_module(&game->theatre, files.list.items) : NULL;
    if (lacking != NULL) {
        rp_print_line(stdout, "skipped %s: it needs the module \"%s\"", path, lacking);
        tests->skipped++;
    } else if (is_read && rp_scenario_run(&game->theatre, files.list.items)) {
        tests->passed++;
    } else {
        rp_print_findings(stdout, &report);
        rp_print_findings(stdout, &game->reading);
        rp_print_line(stdout, "FAILED %s", path);
        tests->failed++;
    }
    rp_report_release(&report);
    rp_files_release(&files);
}

// Returns whether the scenarios ran everything.
static bool print_coverage(const shared_game *game) {
    rp_report report = {0};
    const char *summary = rp_coverage_report(&game->coverage, &report);
    bool is_complete = report.error_count == 0;
    rp_print_findings(stdout, &report);
    rp_print_line(stdout, "%s: %s", game->folder, summary);
    rp_report_release(&report);
    return is_complete;
}

static bool conclude(tester *tests) {
    bool is_covered = true;
    for (uint32_t index = 0; index < tests->games.count; index++) {
        shared_game *game = tests->games.items[index];
        if (game->theatre.coverage != NULL && !print_coverage(game)) {
            is_covered = false;
        }
        close_game(game);
    }
    printf("%u passed, %u failed\n", tests->passed, tests->failed);
    free((void *)tests->games.items);
    rp_arena_release(&tests->arena);
    return is_covered && tests->failed == 0;
}

static void run_folder(tester *tests, const char *folder) {
    rp_paths paths = {0};
    rp_report report = {0};
    uint32_t earlier = tests->passed + tests->failed + tests->skipped;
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
    if (tests->passed + tests->failed + tests->skipped == earlier) {
        rp_print_line(stdout, "FAILED %s: no scenarios here; a game keeps them in scenarios/",
                      folder);
        tests->failed++;
    }
    free((void *)paths.items);
    rp_report_release(&report);
}

int rp_run_test(rp_arguments arguments) {
    tester tests = {0};
    const char *libraries = NULL;
    const rp_flag flags[] = {
        {.name = "--trace",
         .help = "Print each tick's activations, refusals, effects, events and cues",
         .is_given = &tests.is_tracing},
        {.name = "--coverage",
         .help = "List the game's abilities and effects that no scenario ran, and fail if any",
         .is_given = &tests.wants_coverage},
        rp_module_flag(&libraries),
        {0},
    };
    const rp_usage usage = {.command = "test",
                            .operands = "PATH...",
                            .about = "Runs scenario files, and the scenarios in folders and games.",
                            .fewest_operands = 1,
                            .most_operands = UINT32_MAX,
                            .flags = flags};
    if (!rp_arguments_parse_with_modules(&arguments, &usage, &libraries, &tests.modules)) {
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
    return conclude(&tests) ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

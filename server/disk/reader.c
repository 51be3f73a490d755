#include "disk/reader.h"

#include "character/game.h"
#include "content/folder.h"
#include "disk/walk.h"
#include "game/load.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEAR_MISS_EDITS = 2, SHORT_NAME_LENGTH = 6 };

typedef struct {
    rp_files *files;
    rp_report *report;
    rp_arena arena;
    const char *folder;
    size_t total_bytes;
    bool is_full;
} game_reader;

// These two give the cause of a failure, or NULL.
static const char *read_bytes(int descriptor, uint8_t *bytes, size_t *size) {
    size_t done = 0;
    while (done < *size) {
        ssize_t count = read(descriptor, bytes + done, *size - done);
        if (count < 0 && errno != EINTR) {
            return strerror(errno);
        }
        if (count == 0) {
            *size = done;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return NULL;
}

static const char *add_file(rp_files *files, const char *path, const char *on_disk, size_t size) {
    // Opening must not wait, even if a pipe has just taken the file's place.
    int descriptor = open(on_disk, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    uint8_t *bytes = rp_allocate(size + 1, 1);
    const char *failure = read_bytes(descriptor, bytes, &size);
    if (failure == NULL) {
        rp_files_add(files, path, on_disk, bytes, size);
    }
    free(bytes);
    close(descriptor);
    return failure;
}

bool rp_disk_read_file(rp_files *files, const char *path, const char *on_disk, rp_report *report) {
    rp_place place = {on_disk, 1, 1};
    struct stat status;
    const char *failure = NULL;
    if (stat(on_disk, &status) != 0) {
        failure = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        failure = S_ISDIR(status.st_mode) ? "it is a folder" : "it is a pipe, socket or device";
    } else if (status.st_size > RP_MAX_FILE_BYTES) {
        rp_report_error(report, place, "this file is larger than %d MiB", RP_MAX_FILE_BYTES >> 20);
        return false;
    } else if (strlen(path) > RP_MAX_PATH_BYTES) {
        rp_report_error(report, place, "this file's path is longer than %d bytes",
                        RP_MAX_PATH_BYTES);
        return false;
    } else {
        failure = add_file(files, path, on_disk, (size_t)status.st_size);
    }
    if (failure != NULL) {
        rp_report_error(report, place, "cannot read this file: %s", failure);
    }
    return failure == NULL;
}

static void read_game_file(game_reader *reader, const char *path) {
    const char *on_disk = rp_path_join(&reader->arena, reader->folder, path);
    if (reader->is_full || !rp_disk_read_file(reader->files, path, on_disk, reader->report)) {
        return;
    }
    uint32_t count = reader->files->list.count;
    reader->total_bytes += reader->files->list.items[count - 1].size;
    if (count > RP_MAX_FILES || reader->total_bytes > RP_MAX_GAME_BYTES) {
        reader->is_full = true;
        rp_report_error(reader->report, (rp_place){on_disk, 1, 1},
                        "with this file the game exceeds its limit of %d files and %d MiB",
                        RP_MAX_FILES, RP_MAX_GAME_BYTES >> 20);
    }
}

// Artists keep their sources beside what they export, and those are not for players.
static bool is_art(const rp_file *file) {
    static const char *const extensions[] = {".json", ".gltf", ".glb", ".bin", ".png",
                                             ".jpg",  ".jpeg", ".wav", ".ogg", ".mp4"};
    for (size_t index = 0; index < sizeof extensions / sizeof extensions[0]; index++) {
        if (rp_file_has_extension(file, extensions[index])) {
            return true;
        }
    }
    return false;
}

static bool belongs_in(const rp_file *file, const char *folder) {
    if (strcmp(folder, RP_ART_FOLDER) == 0) {
        return is_art(file);
    }
    if (strcmp(folder, "models") == 0) {
        return rp_file_has_extension(file, ".gltf") || rp_file_has_extension(file, ".glb") ||
               rp_file_has_extension(file, ".bin");
    }
    return rp_file_has_extension(file, ".json") || rp_file_has_extension(file, ".ini") ||
           rp_file_has_extension(file, ".csv");
}

static void read_folder(game_reader *reader, const char *name) {
    rp_paths paths = {0};
    rp_disk_walk(&reader->arena, rp_path_join(&reader->arena, reader->folder, name), &paths,
                 reader->report);
    for (uint32_t index = 0; index < paths.count; index++) {
        rp_file file = {.path = rp_path_join(&reader->arena, name, paths.items[index])};
        if (belongs_in(&file, name)) {
            read_game_file(reader, file.path);
        }
    }
    free((void *)paths.items);
}

static bool is_near_miss(const char *name, const char *known) {
    size_t allowed = strlen(known) <= SHORT_NAME_LENGTH ? 1 : NEAR_MISS_EDITS;
    return rp_name_distance(name, known) <= allowed ||
           (strcmp(known, "abilities") == 0 && rp_name_compare(name, "ability") == 0);
}

static bool is_game_folder(const char *name) {
    const char *const *known = rp_game_folders;
    while (*known != NULL && strcmp(name, *known) != 0) {
        known++;
    }
    return *known != NULL;
}

static void warn_if_near_miss(game_reader *reader, const char *name, const char *known) {
    const char *on_disk = rp_path_join(&reader->arena, reader->folder, name);
    if (strcmp(name, known) != 0 && !is_game_folder(name) && is_near_miss(name, known) &&
        rp_path_is_folder(on_disk)) {
        rp_report_warning(reader->report, (rp_place){on_disk, 1, 1},
                          "this folder is not read; did you mean \"%s\"?", known);
    }
}

static void read_entry(game_reader *reader, const char *name) {
    for (const char *const *known = rp_game_folders; *known != NULL; known++) {
        if (strcmp(name, *known) == 0) {
            read_folder(reader, name);
        }
        warn_if_near_miss(reader, name, *known);
    }
    warn_if_near_miss(reader, name, RP_SCENARIO_FOLDER);
}

bool rp_disk_read_game(rp_files *files, const char *folder, rp_report *report) {
    uint32_t earlier_errors = report->error_count;
    game_reader reader = {.files = files, .report = report, .folder = folder};
    rp_paths names = {0};
    if (rp_disk_list(&reader.arena, folder, &names, report)) {
        read_game_file(&reader, RP_GAME_FILE);
    }
    for (uint32_t index = 0; index < names.count; index++) {
        read_entry(&reader, names.items[index]);
    }
    free((void *)names.items);
    rp_arena_release(&reader.arena);
    return report->error_count == earlier_errors;
}

bool rp_disk_read_art(rp_files *files, const char *folder, rp_report *report) {
    uint32_t earlier_errors = report->error_count;
    game_reader reader = {.files = files, .report = report, .folder = folder};
    if (rp_path_is_folder(rp_path_join(&reader.arena, folder, RP_ART_FOLDER))) {
        read_folder(&reader, RP_ART_FOLDER);
    }
    rp_arena_release(&reader.arena);
    return report->error_count == earlier_errors;
}

#include "disk/walk.h"

#include "base/limits.h"
#include "content/names.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    rp_arena *arena;
    rp_report *report;
    const char *root;
    rp_paths *files;
    rp_paths folders;    // within the root, in the order in which they are read
    rp_names identities; // of those folders
} walker;

const char *rp_path_join(rp_arena *arena, const char *folder, const char *name) {
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/') {
        length--;
    }
    if (folder[0] == '\0' || (length == 1 && folder[0] == '.')) {
        return rp_arena_copy(arena, name, strlen(name));
    }
    return rp_arena_format(arena, "%.*s/%s", (int)length, folder, name);
}

const char *rp_folder_of(rp_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? rp_arena_copy(arena, path, (size_t)(slash - path) + (slash == path))
                         : ".";
}

const char *rp_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *rp_with_extension(rp_arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(rp_last_name(path), '.');
    size_t length = dot != NULL ? (size_t)(dot - path) : strlen(path);
    return rp_arena_format(arena, "%.*s%s", (int)length, path, extension);
}

const char *rp_with_forward_slashes(rp_arena *arena, const char *text) {
    char *path = rp_arena_copy(arena, text, strlen(text));
    for (char *mark = strchr(path, '\\'); mark != NULL; mark = strchr(mark, '\\')) {
        *mark = '/';
    }
    return path + (strncmp(path, "./", 2) == 0 ? 2 : 0);
}

const char *rp_path_from(rp_arena *arena, const char *folder, const char *name) {
    return name[0] == '/' ? name : rp_path_join(arena, folder, name);
}

char *rp_make_scratch_folder(rp_arena *arena) {
    const char *parent = getenv("TMPDIR");
    return mkdtemp(rp_arena_format(arena, "%s/riposte-XXXXXX",
                                   parent != NULL && parent[0] == '/' ? parent : "/tmp"));
}

const char *rp_disk_stamp(rp_arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return NULL;
    }
    return rp_arena_format(arena, "%jx-%jx-%jx.%lx-%jx.%lx", (uintmax_t)status.st_ino,
                           (uintmax_t)status.st_size, (uintmax_t)status.st_mtim.tv_sec,
                           (unsigned long)status.st_mtim.tv_nsec, (uintmax_t)status.st_ctim.tv_sec,
                           (unsigned long)status.st_ctim.tv_nsec);
}

bool rp_path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Spreadsheets' lock files start with "~$", and Emacs saves "#name#".
static bool is_clutter(const char *name) {
    return strchr(".#~", name[0]) != NULL || name[strlen(name) - 1] == '~' ||
           strcmp(name, "__MACOSX") == 0;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

bool rp_disk_list(rp_arena *arena, const char *folder, rp_paths *names, rp_report *report) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        rp_report_error(report, (rp_place){folder, 1, 1}, "cannot read this folder: %s",
                        strerror(errno));
        return false;
    }
    uint32_t first = names->count;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        if (!is_clutter(entry->d_name)) {
            *RP_LIST_PUSH(*names) = rp_arena_copy(arena, entry->d_name, strlen(entry->d_name));
        }
    }
    closedir(listing);
    if (names->count > first) {
        qsort((void *)(names->items + first), names->count - first, sizeof(char *), compare_names);
    }
    return true;
}

static bool holds(const char *outer, const char *inner) {
    char real_outer[PATH_MAX];
    char real_inner[PATH_MAX];
    if (realpath(outer, real_outer) == NULL || realpath(inner, real_inner) == NULL) {
        return false;
    }
    size_t length = strcmp(real_outer, "/") == 0 ? 0 : strlen(real_outer);
    return strncmp(real_outer, real_inner, length) == 0 &&
           (real_inner[length] == '/' || real_inner[length] == '\0');
}

static bool is_new_folder(walker *walk, const struct stat *status) {
    const char *identity = rp_arena_format(walk->arena, "%ju:%ju", (uintmax_t)status->st_dev,
                                           (uintmax_t)status->st_ino);
    uint32_t known = walk->identities.list.count;
    return rp_names_add(&walk->identities, identity) == known;
}

static void visit(walker *walk, const char *parent_on_disk, const char *path) {
    const char *on_disk = rp_path_join(walk->arena, walk->root, path);
    struct stat status;
    if (stat(on_disk, &status) != 0 || !S_ISDIR(status.st_mode)) {
        *RP_LIST_PUSH(*walk->files) = path;
    } else if (holds(on_disk, parent_on_disk)) {
        rp_report_warning(walk->report, (rp_place){on_disk, 1, 1},
                          "this link leads to a folder that holds it, and is not followed");
    } else if (is_new_folder(walk, &status)) {
        *RP_LIST_PUSH(walk->folders) = path;
    }
}

void rp_disk_walk(rp_arena *arena, const char *folder, rp_paths *paths, rp_report *report) {
    walker walk = {.arena = arena, .report = report, .root = folder, .files = paths};
    rp_paths names = {0};
    *RP_LIST_PUSH(walk.folders) = ".";
    for (uint32_t next = 0; next < walk.folders.count; next++) {
        const char *within = walk.folders.items[next];
        const char *on_disk = next == 0 ? folder : rp_path_join(arena, folder, within);
        names.count = 0;
        rp_disk_list(arena, on_disk, &names, report);
        for (uint32_t index = 0; index < names.count; index++) {
            visit(&walk, on_disk, rp_path_join(arena, within, names.items[index]));
        }
        if (paths->count + walk.folders.count > RP_MAX_FILES) {
            rp_report_error(report, (rp_place){folder, 1, 1},
                            "this folder holds more than %d files and folders", RP_MAX_FILES);
            break;
        }
    }
    free((void *)names.items);
    free((void *)walk.folders.items);
    rp_names_release(&walk.identities);
}

#include "app/art_folder.h"

#include "scene/say.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

// It also ends a loop of links.
enum { MOST_DEPTH = 8 };

typedef void file_visitor(void *context, const char *path, const char *on_disk,
                          const struct stat *status);

static void walk(const char *folder, const char *path, int depth, file_visitor *visit,
                 void *context) {
    char on_disk[PATH_MAX];
    struct stat status;
    if (snprintf(on_disk, sizeof on_disk, "%s/%s", folder, path) >= PATH_MAX ||
        stat(on_disk, &status) != 0) {
        return;
    }
    if (S_ISREG(status.st_mode)) {
        visit(context, path, on_disk, &status);
        return;
    }
    DIR *listing = depth < MOST_DEPTH ? opendir(on_disk) : NULL;
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        char inner[PATH_MAX];
        if (entry->d_name[0] != '.' &&
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) < PATH_MAX) {
            walk(folder, inner, depth + 1, visit, context);
        }
    }
    if (listing != NULL) {
        closedir(listing);
    }
}

bool rp_art_folder_check(const char *folder) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return rp_say_failure("cannot read the folder \"%s\": %s", folder, strerror(errno));
    }
    closedir(listing);
    return true;
}

static void add_file(void *art, const char *path, const char *on_disk, const struct stat *status) {
    (void)status;
    size_t size = 0;
    void *bytes = SDL_LoadFile(on_disk, &size);
    rp_art_add(art, path, bytes, size);
    SDL_free(bytes);
}

void rp_art_folder_read(rp_art *art, const char *folder, const char *path) {
    walk(folder, path, 0, add_file, art);
}

// A sum, since the order of a folder's entries is not fixed.
static void add_stamp(void *sum, const char *path, const char *on_disk, const struct stat *status) {
    (void)on_disk;
    const uint64_t facts[] = {SDL_crc32(0, path, strlen(path)), status->st_ino,
                              (uint64_t)status->st_size, (uint64_t)status->st_ctim.tv_sec,
                              (uint64_t)status->st_ctim.tv_nsec};
    *(uint64_t *)sum += SDL_crc32(0, facts, sizeof facts);
}

uint64_t rp_art_folder_stamp(const char *folder, const char *path) {
    uint64_t sum = 0;
    walk(folder, path, 0, add_stamp, &sum);
    return sum;
}

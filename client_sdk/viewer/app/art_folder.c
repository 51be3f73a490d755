#include "app/art_folder.h"

#include "app/say.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

// It also ends a loop of links.
enum { MOST_DEPTH = 8 };

static void read_entry(rp_art *art, const char *folder, const char *path, int depth) {
    char on_disk[PATH_MAX];
    struct stat status;
    if (snprintf(on_disk, sizeof on_disk, "%s/%s", folder, path) >= PATH_MAX ||
        stat(on_disk, &status) != 0) {
        return;
    }
    if (S_ISREG(status.st_mode)) {
        size_t size = 0;
        void *bytes = SDL_LoadFile(on_disk, &size);
        rp_art_add(art, path, bytes, size);
        SDL_free(bytes);
        return;
    }
    DIR *listing = depth < MOST_DEPTH ? opendir(on_disk) : NULL;
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        char inner[PATH_MAX];
        if (entry->d_name[0] != '.' &&
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) < PATH_MAX) {
            read_entry(art, folder, inner, depth + 1);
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

void rp_art_folder_read(rp_art *art, const char *folder) {
    read_entry(art, folder, "art", 0);
}

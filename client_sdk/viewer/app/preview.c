#include "app/preview.h"

#include "app/art_folder.h"
#include "scene/say.h"
#include "stage/reading.h"

#include <errno.h>
#include <unistd.h>

static const double watching_seconds = 0.25;

static bool has_game(const char *folder, size_t length) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%.*s/game.json", (int)length, folder) < PATH_MAX &&
           access(path, F_OK) == 0;
}

bool rp_preview_find(rp_preview *preview, const char *folder) {
    char whole[PATH_MAX];
    if (!rp_art_folder_check(folder)) {
        return false;
    }
    if (realpath(folder, whole) == NULL) {
        return rp_say_failure("cannot find the folder \"%s\": %s", folder, strerror(errno));
    }
    const char *name = strrchr(whole, '/');
    const char *end = name;
    while (end > whole && !(*end == '/' && has_game(whole, (size_t)(end - whole)))) {
        end--;
    }
    preview->is_in_game = end > whole;
    end = preview->is_in_game ? end : name;
    snprintf(preview->root, PATH_MAX, "%.*s", (int)(end - whole), whole);
    snprintf(preview->folder, PATH_MAX, "%s", end + 1);
    if (preview->is_in_game) {
        snprintf(preview->rules, PATH_MAX, "cutscenes%.255s.json", name);
    }
    return name[1] != '\0' || rp_say_failure("\"%s\" cannot be a cutscene's folder", folder);
}

enum { MOST_PATHS = 4 };

// Gives how many there are.
static size_t list_art(const rp_preview *preview, const char *paths[MOST_PATHS]) {
    size_t count = 0;
    if (preview->is_in_game) {
        paths[count++] = "art";
        paths[count++] = "models";
        paths[count++] = preview->rules;
    }
    if (!preview->is_in_game || strncmp(preview->folder, "art/", strlen("art/")) != 0) {
        paths[count++] = preview->folder;
    }
    return count;
}

rp_preview_stamps rp_preview_stamp(const rp_preview *preview) {
    rp_preview_stamps stamps = {0};
    const char *paths[MOST_PATHS];
    for (size_t index = list_art(preview, paths); index-- > 0;) {
        stamps.art += rp_art_folder_stamp(preview->root, paths[index]);
    }
    for (const char *const *path =
             RP_KEYS("game.json", "levels", "structures", "materials", "models");
         preview->is_in_game && *path != NULL; path++) {
        stamps.level += rp_art_folder_stamp(preview->root, *path);
    }
    return stamps;
}

rp_art *rp_preview_read(const rp_preview *preview) {
    rp_art *art = rp_art_create(NULL);
    const char *paths[MOST_PATHS];
    for (size_t index = list_art(preview, paths); art != NULL && index-- > 0;) {
        rp_art_folder_read(art, preview->root, paths[index]);
    }
    return art;
}

static bool are_same(rp_preview_stamps first, rp_preview_stamps second) {
    return first.art == second.art && first.level == second.level;
}

bool rp_preview_has_changed(rp_preview *preview, double now_seconds) {
    if (now_seconds < preview->seen_seconds + watching_seconds) {
        return false;
    }
    rp_preview_stamps before = preview->seen;
    preview->seen = rp_preview_stamp(preview);
    preview->seen_seconds = now_seconds;
    return are_same(preview->seen, before) && !are_same(preview->seen, preview->loaded);
}

void rp_preview_release(rp_preview *preview) {
    rp_level_file_close(preview->location.file);
    preview->location.file = NULL;
}

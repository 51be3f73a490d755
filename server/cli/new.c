#include "character/game.h"
#include "cli/commands.h"
#include "cli/embedded.h"
#include "command/output.h"
#include "content/text.h"
#include "disk/walk.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#define STARTER_NAME "\"starter\""

typedef struct {
    rp_arena arena;
    const char *folder;
    rp_paths made; // in order, so that a failure can take them away again
} builder;

static bool is_free(const char *folder) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        if (errno == ENOENT) {
            return true;
        }
        rp_complain("cannot make a game in %s: %s", folder, strerror(errno));
        return false;
    }
    bool is_empty = true;
    for (const struct dirent *entry; is_empty && (entry = readdir(listing)) != NULL;) {
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    }
    closedir(listing);
    if (!is_empty) {
        rp_complain("%s is not empty; a new game needs a new or an empty folder", folder);
    }
    return is_empty;
}

static bool make_parents(builder *build, const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        const char *parent = rp_arena_copy(&build->arena, path, (size_t)(slash - path));
        if (mkdir(parent, 0777) == 0) {
            *RP_LIST_PUSH(build->made) = parent;
        } else if (errno != EEXIST) {
            rp_complain("cannot make the folder %s: %s", parent, strerror(errno));
            return false;
        }
    }
    return true;
}

// The game takes its folder's name.
static const char *named_settings(builder *build, const char *settings) {
    char real_path[PATH_MAX];
    const char *placeholder = strstr(settings, STARTER_NAME);
    if (placeholder == NULL || realpath(build->folder, real_path) == NULL) {
        return settings;
    }
    rp_text text = {0};
    rp_text_add_bytes(&text, settings, (size_t)(placeholder - settings) + 1);
    rp_text_add_escaped(&text, rp_text_mend(&build->arena, strrchr(real_path, '/') + 1), "\"\\");
    rp_text_add(&text, placeholder + strlen(STARTER_NAME) - 1);
    return rp_text_finish(&text, &build->arena);
}

static bool write_file(builder *build, const char *path, const char *text) {
    FILE *stream = fopen(path, "wx");
    bool is_written = stream != NULL;
    if (stream != NULL) {
        *RP_LIST_PUSH(build->made) = path;
        is_written = fputs(text, stream) >= 0;
        is_written = fclose(stream) == 0 && is_written;
    }
    if (!is_written) {
        rp_complain("cannot write %s: %s", path, strerror(errno));
    }
    return is_written;
}

static bool write_files(builder *build, const char *folder, const rp_file *files) {
    for (const rp_file *file = files; file->path != NULL; file++) {
        const char *path = rp_path_join(&build->arena, folder, file->path);
        const char *text = (const char *)file->bytes;
        if (!make_parents(build, path)) {
            return false;
        }
        if (strcmp(file->path, RP_GAME_FILE) == 0) {
            text = named_settings(build, text);
        }
        if (!write_file(build, path, text)) {
            return false;
        }
    }
    return true;
}

static bool make_game(const char *folder) {
    builder build = {.folder = folder};
    bool is_made =
        write_files(&build, folder, rp_starter_files) &&
        write_files(&build, rp_path_join(&build.arena, folder, "schemas"), rp_schema_files);
    while (!is_made && build.made.count > 0) {
        remove(build.made.items[--build.made.count]);
    }
    free((void *)build.made.items);
    rp_arena_release(&build.arena);
    return is_made;
}

int rp_run_new(rp_arguments arguments) {
    const rp_usage usage = {.command = "new",
                            .operands = "DIR",
                            .about = "Makes a small working game, with a scenario and the schemas "
                                     "for editors, in a new or\nempty folder.",
                            .fewest_operands = 1,
                            .most_operands = 1};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    const char *folder = arguments.words[0];
    if (!is_free(folder) || !make_game(folder)) {
        return RP_EXIT_FAILURE;
    }
    rp_print_line(stdout, "Made a game in %s. From that folder:", folder);
    printf("  riposte check .    finds mistakes\n"
           "  riposte test .     runs its scenario\n"
           "  riposte serve .    hosts it, for riposte-view and riposte-bots\n");
    return RP_EXIT_SUCCESS;
}

// Where a cutscene's folder stands. It need not exist yet.
#include "cutscene/build.h"

#include "character/game.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

// Links are not followed, since a game's art may be one.
static const char *absolute_folder(rp_transaction *transaction) {
    rp_arena *arena = &transaction->arena;
    char current[PATH_MAX];
    const char *path =
        transaction->folder[0] != '/' && getcwd(current, sizeof current) != NULL ? current : "/";
    for (const char *part = transaction->folder; *part != '\0';) {
        const char *name = rp_arena_copy(arena, part, strcspn(part, "/"));
        if (strcmp(name, "..") == 0) {
            path = rp_folder_of(arena, path);
        } else if (name[0] != '\0' && strcmp(name, ".") != 0) {
            path = rp_path_join(arena, path, name);
        }
        part += strlen(name) + (part[strlen(name)] == '/');
    }
    return rp_arena_copy(arena, path, strlen(path));
}

const char *rp_cutscene_name(rp_transaction *transaction) {
    return rp_last_name(absolute_folder(transaction));
}

const char *rp_cutscene_game(rp_transaction *transaction) {
    rp_arena *arena = &transaction->arena;
    for (const char *folder = absolute_folder(transaction); strcmp(folder, "/") != 0;) {
        bool is_art = strcmp(rp_last_name(folder), RP_ART_FOLDER) == 0;
        folder = rp_folder_of(arena, folder);
        if (is_art && access(rp_path_join(arena, folder, RP_GAME_FILE), F_OK) == 0) {
            return folder;
        }
    }
    return NULL;
}

const char *rp_cutscene_rules_path(rp_transaction *transaction) {
    const char *game = rp_cutscene_game(transaction);
    return game != NULL ? rp_arena_format(&transaction->arena, "%s/cutscenes/%s.json", game,
                                          rp_cutscene_name(transaction))
                        : NULL;
}

const char *rp_cutscene_path_in_game(rp_transaction *transaction) {
    const char *game = rp_cutscene_game(transaction);
    const char *within = game != NULL ? absolute_folder(transaction) + strlen(game) : "";
    return within + (*within == '/');
}

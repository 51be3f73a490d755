#include "cli/opened_model.h"

#include "character/game.h"
#include "command/arguments.h"
#include "command/output.h"
#include "disk/reader.h"
#include "disk/walk.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const rp_file *fetch_buffer(void *context, const char *path) {
    rp_opened_model *opened = context;
    const char *on_disk = rp_path_join(&opened->arena, opened->folder, path);
    if (access(on_disk, F_OK) == 0) {
        rp_disk_read_file(&opened->files, path, on_disk, &opened->report);
    }
    return rp_files_find(&opened->files, path);
}

// Sets the folder to that of the game that holds the file, or else to the file's own. Gives the
// file's path within it.
static const char *find_folder(rp_opened_model *opened, const char *on_disk) {
    rp_arena *arena = &opened->arena;
    const char *slash = strrchr(on_disk, '/');
    const char *name = slash != NULL ? slash + 1 : on_disk;
    opened->folder = rp_arena_format(arena, "%.*s.", (int)(name - on_disk), on_disk);
    char real[PATH_MAX];
    if (realpath(opened->folder, real) == NULL) {
        return name;
    }
    const char *whole = rp_path_join(arena, real, name);
    for (size_t length = strlen(whole); length-- > 0;) {
        const char *folder = whole[length] == '/' ? rp_arena_copy(arena, whole, length + 1) : NULL;
        if (folder != NULL && access(rp_path_join(arena, folder, RP_GAME_FILE), F_OK) == 0) {
            opened->folder = folder;
            opened->is_in_game = true;
            return whole + length + 1;
        }
    }
    return name;
}

bool rp_opened_model_read(rp_opened_model *opened, const char *on_disk) {
    opened->shelf = (rp_model_shelf){.fetch = fetch_buffer, .context = opened};
    opened->content = (rp_content){.files = &opened->files,
                                   .arena = &opened->arena,
                                   .report = &opened->report,
                                   .models = &opened->shelf};
    opened->place = (rp_place){on_disk, 1, 1};
    opened->path = find_folder(opened, on_disk);
    return rp_disk_read_file(&opened->files, opened->path, on_disk, &opened->report);
}

int rp_opened_model_close(rp_opened_model *opened) {
    int status = opened->report.error_count == 0 ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
    rp_print_findings(stderr, &opened->report);
    rp_report_release(&opened->report);
    rp_files_release(&opened->files);
    rp_arena_release(&opened->arena);
    return status;
}

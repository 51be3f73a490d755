#include "cli/opened_game.h"

#include "cli/embedded.h"
#include "disk/reader.h"
#include "game/load.h"
#include "module/modules.h"

#include <sys/mman.h>
#include <unistd.h>

static bool is_in(const rp_file *file, const char *prefix) {
    return strncmp(file->path, prefix, strlen(prefix)) == 0;
}

void rp_add_sample_rules(rp_files *files) {
    for (const rp_file *file = rp_sample_files; file->path != NULL; file++) {
        if (!is_in(file, RP_SCENARIO_FOLDER "/") && !is_in(file, RP_ART_FOLDER "/")) {
            rp_files_add(files, file->path, NULL, file->bytes, file->size);
        }
    }
}

void rp_add_sample_art(rp_files *files) {
    for (const rp_file *file = rp_sample_files; file->path != NULL; file++) {
        if (is_in(file, RP_ART_FOLDER "/")) {
            rp_files_add(files, file->path, NULL, file->bytes, file->size);
        }
    }
}

// The files follow each other in the program's read-only data.
void rp_page_out_sample(void) {
    const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    const uint8_t *start = rp_sample_files->bytes;
    uintptr_t end = 0;
    for (const rp_file *file = rp_sample_files; file->path != NULL; file++) {
        end = (uintptr_t)file->bytes + file->size;
    }
    start += -(uintptr_t)start % page_bytes;
    if (end > (uintptr_t)start) {
        madvise((void *)start, (end - (uintptr_t)start) / page_bytes * page_bytes, MADV_DONTNEED);
    }
}

rp_opened_game rp_open_game(const char *folder, const rp_modules *modules) {
    return rp_open_game_with(folder, modules, (rp_files){0});
}

rp_opened_game rp_open_game_with(const char *folder, const rp_modules *modules,
                                 rp_files additions) {
    rp_opened_game opened = {.files = additions};
    if (folder != NULL) {
        rp_disk_read_game(&opened.files, folder, &opened.report);
    } else {
        rp_add_sample_rules(&opened.files);
    }
    rp_modules_attach(modules, &opened.files);
    // One unreadable file does not hide the mistakes in the others.
    if (rp_files_find(&opened.files, RP_GAME_FILE) != NULL) {
        opened.game = rp_game_load(&opened.files, &opened.report);
    }
    if (opened.report.error_count > 0) {
        rp_game_destroy(opened.game);
        opened.game = NULL;
    }
    return opened;
}

void rp_close_game(rp_opened_game *opened) {
    rp_game_destroy(opened->game);
    rp_report_release(&opened->report);
    rp_files_release(&opened->files);
}

#include "voice/draft.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool make_folders_for(const char *path, rp_report *report) {
    rp_arena arena = {0};
    bool is_made = true;
    for (const char *slash = strchr(path + 1, '/'); is_made && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        const char *folder = rp_arena_copy(&arena, path, (size_t)(slash - path));
        is_made = mkdir(folder, 0777) == 0 || errno == EEXIST;
        if (!is_made) {
            rp_report_error(report, (rp_place){folder, 1, 1}, "cannot make this folder: %s",
                            strerror(errno));
        }
    }
    rp_arena_release(&arena);
    return is_made;
}

static bool write_file(const char *path, rp_file_writer *writer, const void *subject) {
    FILE *file = fopen(path, "we");
    if (file == NULL) {
        return false;
    }
    writer(subject, file);
 bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

bool rp_replace_file(const char *path, rp_file_writer *writer, const void *subject, rp_report *report) {
    if (!make_folders_for(path, report)) {
        return false;
    }
    rp_arena arena = {0};
    const char *draft = rp_arena_format(&arena, "%s.%d~", path, (int)getpid());
    bool is_replaced = write_file(draft, writer, subject) && rename(draft, path) == 0;
    if (!is_replaced) {
        rp_report_error(report, (rp_place){path, 1, 1}, "cannot write this file: %s",
                        strerror(errno));
        unlink(draft);
    }
    rp_arena_release(&arena);
    return is_replaced;
}

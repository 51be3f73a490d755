#include "voice/draft.h"

#include "draft/draft.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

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

bool rp_replace_file(const char *path, rp_file_writer *writer, const void *subject,
                     rp_report *report) {
    if (!make_folders_for(path, report)) {
        return false;
    }
    rp_draft draft = rp_draft_open(path);
    if (draft.stream != NULL) {
        writer(subject, draft.stream);
    }
    bool is_replaced = rp_draft_close(&draft, true);
    if (!is_replaced) {
        rp_report_error(report, (rp_place){path, 1, 1}, "cannot write this file: %s",
                        strerror(errno));
    }
    return is_replaced;
}

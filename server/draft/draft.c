#include "draft/draft.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool rp_make_folders_for(const char *path, rp_report *report) {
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

rp_draft rp_draft_open(const char *path) {
    rp_draft draft = {.path = path};
    struct stat former;
    bool exists = lstat(path, &former) == 0;
    if (!exists || (S_ISREG(former.st_mode) && access(path, W_OK) == 0)) {
        int length = snprintf(draft.twin, sizeof draft.twin, "%s.%d~", path, (int)getpid());
        errno = ENAMETOOLONG;
        draft.stream = length < PATH_MAX ? fopen(draft.twin, "we") : NULL;
        if (draft.stream != NULL && exists) {
            fchmod(fileno(draft.stream), former.st_mode & 0777);
        }
        if (draft.stream != NULL || (errno != EACCES && errno != ENAMETOOLONG)) {
            return draft;
        }
    }
    return (rp_draft){.stream = fopen(path, "we"), .path = path};
}

bool rp_draft_close(const rp_draft *draft, bool is_wanted) {
    if (draft->stream == NULL) {
        return false;
    }
    bool is_whole = ferror(draft->stream) == 0;
    bool is_kept = fclose(draft->stream) == 0 && is_whole && is_wanted;
    if (draft->twin[0] == '\0' || (is_kept && rename(draft->twin, draft->path) == 0)) {
        return is_kept;
    }
    int cause = errno;
    unlink(draft->twin);
    errno = cause;
    return false;
}

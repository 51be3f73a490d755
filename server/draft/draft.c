#include "draft/draft.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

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

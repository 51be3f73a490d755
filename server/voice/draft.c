#include "voice/draft.h"

#include "draft/draft.h"

#include <errno.h>
#include <string.h>

bool rp_replace_file(const char *path, rp_file_writer *writer, const void *subject,
                     rp_report *report) {
    if (!rp_make_folders_for(path, report)) {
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

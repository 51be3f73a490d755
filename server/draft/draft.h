// Writes a file so that a full disk, or a run that is cut short, leaves either the old or the new.
#ifndef RP_DRAFT_DRAFT_H
#define RP_DRAFT_DRAFT_H

#include "content/report.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    FILE *stream; // NULL if it did not open, with the cause in errno
    const char *path;
    char twin[PATH_MAX]; // where it is written meanwhile; "" for the path itself
} rp_draft;

// Those that lead to a file. False after reporting a failure.
bool rp_make_folders_for(const char *path, rp_report *report);

// The path must outlast it. A link, a device, a pipe or a file in a folder that is not writable
// is written in place.
rp_draft rp_draft_open(const char *path);

// Gives it its name if it is wanted and whole. Otherwise it is removed, and this gives false with
// the cause in errno. Accepts one that did not open.
bool rp_draft_close(const rp_draft *draft, bool is_wanted);

#endif

// Writes a file so that a reader, or a run that is cut short, finds either the old or the new.
#ifndef RP_VOICE_DRAFT_H
#define RP_VOICE_DRAFT_H

#include "content/report.h"

#include <stdio.h>

typedef void rp_file_writer(const void *subject, FILE *stream);

// Makes the folders that lead to it. False after reporting a failure.
bool rp_replace_file(const char *path, rp_file_writer *writer, const void *subject,
                     rp_report *report);

#endif

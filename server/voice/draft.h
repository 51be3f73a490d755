// Writes a file so that a reader, or a run that is cut short, finds either the old or the new.
#ifndef RP_VOICE_DRAFT_H
#define RP_VOICE_DRAFT_H

#include "content/report.h"

// Makes the folders that lead to a file. False after reporting why not.
bool rp_make_folders_for(const char *path, rp_report *report);

// False after reporting why not.
bool rp_replace_file(const char *path, const char *text, rp_report *report);

#endif

// A CSV file that lists recordings in its column "file".
#ifndef RP_VOICE_SHEET_H
#define RP_VOICE_SHEET_H

#include "content/csv.h"
#include "disk/walk.h"

// Its header is the first row with that heading, since a sheet may have a title. False after
// reporting why it cannot be read.
bool rp_recording_list_read(rp_table *table, const char *path, rp_arena *arena, rp_report *report);

// With forward slashes, and empty if the row names none.
const char *rp_sheet_file(const rp_table *table, const rp_value *row, rp_arena *arena);

#endif

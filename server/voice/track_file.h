// A track as JSON: made from an analysis, read back, and printed.
#ifndef RP_VOICE_TRACK_FILE_H
#define RP_VOICE_TRACK_FILE_H

#include "voice/analysis.h"

// It keeps the report's warnings, for runs that skip the line.
const rp_value *rp_track_file_make(const rp_analysis *analysis, const rp_line_request *request,
                                   const char *source, const rp_report *report, rp_arena *arena);

// Also checks what the SDK does not read. NULL after reporting a mistake.
const rp_value *rp_track_file_read(const char *path, rp_arena *arena, rp_report *report);

// A copy with another override, which may be NULL, and with the "about" of `old_track`.
const rp_value *rp_track_file_override(const rp_value *track, const rp_value *override,
                                       const rp_value *old_track, rp_arena *arena);

const char *rp_track_file_print(const rp_value *track, rp_arena *arena);

// Adds to `summary` what --json says of a track.
void rp_track_file_summarise(const rp_value *track, rp_value *summary, rp_arena *arena);

#endif

// What one line is made from, once its wishes, the files beside it and its old track are weighed.
#ifndef RP_VOICE_REQUEST_H
#define RP_VOICE_REQUEST_H

#include "voice/script.h"

// Stands for the text of a line that has none.
#define RP_NO_TEXT "-"

typedef struct {
    const char *language;
    const char *text;          // or NULL
    const char *trust;         // from rp_trust_mark, if the text is trusted; else NULL
    const rp_value *override;  // as the track has it, or NULL
    const rp_value *old_track; // or NULL
} rp_line_request;

// The language's own code, or NULL after reporting that it is unknown.
const char *rp_language_read(const rp_value *name, rp_report *report);

// From "anger" or "anger 7" to a track's "override". NULL for "auto", and after a mistake.
const rp_value *rp_override_read(const rp_value *words, rp_arena *arena, rp_report *report);

// With `keeps_text`, a line that is given no text has that of its old track. False after reporting
// a mistake.
bool rp_line_request_read(rp_line_request *request, const rp_script_line *line, bool keeps_text,
                          rp_arena *arena, rp_report *report);

#endif

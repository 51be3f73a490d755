// The lines that one run works on: a recording, those under a folder, or the rows of a CSV file.
#ifndef RP_VOICE_SCRIPT_H
#define RP_VOICE_SCRIPT_H

#include "voice/sheet.h"

// What was said of a line, each as a string with its place; NULL where nothing was. Nothing has
// been checked, so that a mistake fails only its own line.
typedef struct {
    const rp_value *text;
    const rp_value *language;
    const rp_value *override; // "anger", "anger 7" or "auto"
} rp_line_wishes;

typedef struct {
    const char *name; // for messages: its path within the batch
    rp_place place;   // of its row, or else of its recording
    const char *recording_path;
    const char *track_path;
    rp_line_wishes wishes;
    const char *fault; // why it cannot be made, or NULL
} rp_script_line;

typedef struct {
    RP_LIST(rp_script_line) lines; // for rp_free()
    bool is_batch;
} rp_script;

bool rp_is_batch(const char *path);

// `out` is where the tracks go, or NULL for beside their recordings. Reports what cannot be read.
rp_script rp_script_read(const char *path, const char *out, rp_arena *arena, rp_report *report);

// Gives a fault to each line whose track an earlier one has.
void rp_script_refuse_repeats(rp_script *script, rp_arena *arena);

#endif

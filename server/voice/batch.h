// One run of the tool over its lines. A line that fails does not stop it.
#ifndef RP_VOICE_BATCH_H
#define RP_VOICE_BATCH_H

#include "voice/script.h"

// A path is NULL unless it was given.
typedef struct {
    const char *input;
    const char *out;
    const char *tables_folder;
    const char *emotion_model;
    rp_line_wishes wishes; // for the lines that have none of their own
    bool is_forced;
    bool trusts_text;
    bool is_check;
    bool is_json;
} rp_batch_options;

// Returns the exit status.
int rp_batch_run(const rp_batch_options *options);

#endif

// All that the tool finds in one recording.
#ifndef RP_VOICE_ANALYSIS_H
#define RP_VOICE_ANALYSIS_H

#include "voice/emotion.h"
#include "voice/mouth_table.h"
#include "voice/request.h"

// What the lines of a batch share.
typedef struct {
    rp_arena arena;
    rp_aligner *aligner; // made when a line first needs it
    const rp_emotion_model *emotion_model;
    uint64_t emotion_model_hash;
} rp_analyser;

typedef struct {
    rp_recording recording;
    rp_prosody prosody;
    rp_alignment alignment;
    rp_heard_emotions emotions;
    rp_track_keys shapes;
} rp_analysis;

// `emotion_model_path` is NULL for the built-in model. Even after false, it must be closed.
bool rp_analyser_open(rp_analyser *analyser, const char *emotion_model_path, rp_report *report);
void rp_analyser_close(rp_analyser *analyser);

typedef struct {
    const char *recording_path;
    const rp_line_request *request;
    const rp_value *table;
} rp_analysis_input;

// A hash of a recording and its text, in hexadecimal. A text is trusted for as long as that holds.
const char *rp_trust_mark(const char *recording_path, const char *text, rp_arena *arena);

// A hash of all that an analysis depends on, in hexadecimal.
const char *rp_analysis_source(const rp_analyser *analyser, const rp_analysis_input *input,
                               rp_arena *arena);

// False after reporting why not. A text that does not fit is a warning.
bool rp_analyse(rp_analysis *analysis, rp_analyser *analyser, const rp_analysis_input *input,
                rp_arena *arena, rp_report *report);

#endif

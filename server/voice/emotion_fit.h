// `riposte voice --fit-emotion`: a model of emotions from a table of labelled recordings.
#ifndef RP_VOICE_EMOTION_FIT_H
#define RP_VOICE_EMOTION_FIT_H

#include "content/report.h"

#include <stdio.h>

// Writes the model's JSON, and a summary of how it does when one speaker is left out at a time.
// False, with nothing written, after reporting what is wrong.
bool rp_emotion_fit(const char *csv_path, FILE *model, FILE *summary, rp_report *report);

#endif

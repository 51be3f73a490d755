// What the checker draws of a line, and the page that gathers a batch's pictures.
#ifndef RP_VOICE_PICTURE_H
#define RP_VOICE_PICTURE_H

#include "voice/emotion.h"

#include <stdio.h>

typedef struct {
    float start_seconds;
    float end_seconds;
    const char *label;
} rp_picture_span;

typedef struct {
    const char *name;
    const float *values; // 0 to 1, evenly spread from the recording's start to its end
    uint32_t count;
} rp_picture_curve;

// Any text is safe here. The lists may be empty.
typedef struct {
    const char *title;
    const char *text; // NULL if the line has none
    const char *flag; // why the checker flags it, or NULL
    const rp_recording *recording;
    const rp_prosody *prosody;
    const rp_heard_emotions *emotions;
    const rp_picture_span *phonemes;
    uint32_t phoneme_count;
    const rp_picture_span *doubts; // the stretches that do not fit the text; labels may be NULL
    uint32_t doubt_count;
    const rp_picture_curve *mouth_curves; // the jaw's first; others that stay at 0 are left out
    uint32_t mouth_curve_count;
} rp_line_picture;

void rp_line_picture_write_svg(const rp_line_picture *picture, FILE *stream);

typedef struct {
    const char *title;
    const char *text;         // or NULL
    const char *flag;         // why it is flagged or has failed, or NULL
    const char *picture_path; // of its SVG, from the page's folder; or NULL
} rp_page_line;

// The flagged lines come first.
void rp_checker_page_write_html(const rp_page_line *lines, uint32_t count, FILE *stream);

#endif

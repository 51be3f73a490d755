// The mistakes that a preview has met since its files were last read.
#ifndef RP_VIEWER_CUTSCENE_PROBLEMS_H
#define RP_VIEWER_CUTSCENE_PROBLEMS_H

#include "hud/canvas.h"

enum { RP_SHOWN_PROBLEMS = 5, RP_PROBLEM_BYTES = 512 };

// It is empty when zeroed.
typedef struct {
    size_t count; // only the first are kept
    char texts[RP_SHOWN_PROBLEMS][RP_PROBLEM_BYTES];
} rp_problems;

void rp_problems_add(rp_problems *problems, const char *text);

// At the top of the canvas, under a headline. Nothing if there are none.
void rp_problems_draw(const rp_problems *problems, rp_canvas *canvas, const char *headline);

#endif

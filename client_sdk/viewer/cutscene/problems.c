#include "cutscene/problems.h"

#include <SDL.h>

enum { MARGIN = 16, PADDING = 12, HEADLINE_HEIGHT = 28, GAP = 8, SIZE = 16 };

void rp_problems_add(rp_problems *problems, const char *text) {
    if (problems->count < RP_SHOWN_PROBLEMS) {
        SDL_utf8strlcpy(problems->texts[problems->count], text, RP_PROBLEM_BYTES);
    }
    problems->count++;
}

void rp_problems_draw(const rp_problems *problems, rp_canvas *canvas, const char *headline) {
    size_t count = rp_at_most(problems->count, RP_SHOWN_PROBLEMS);
    if (count == 0) {
        return;
    }
    rp_rectangle box = {MARGIN + PADDING, MARGIN + PADDING, canvas->width - 2 * (MARGIN + PADDING),
                        HEADLINE_HEIGHT - GAP};
    rp_pen pen = {SIZE, RP_INK, RP_ALIGN_LEFT, box.width};
    float tops[RP_SHOWN_PROBLEMS];
    for (size_t index = 0; index < count; index++) {
        tops[index] = box.y + box.height + GAP;
        box.height += GAP + rp_canvas_measure_paragraph(canvas, pen, problems->texts[index]).y;
    }
    rp_canvas_panel(canvas, rp_grown(box, PADDING), 8, rp_faded(rp_rgb(0x4a1016), 0.9F));
    rp_canvas_text(canvas, box.x, box.y + GAP, (rp_pen){18, RP_INK_ALARM, RP_ALIGN_LEFT, box.width},
                   "%s: %zu %s%s", headline, problems->count,
                   problems->count == 1 ? "problem" : "problems",
                   count < problems->count ? ", all listed in the terminal" : "");
    for (size_t index = 0; index < count; index++) {
        rp_canvas_paragraph(canvas, box.x, tops[index] + RP_LINE_SPACING * SIZE / 2, pen,
                            problems->texts[index]);
    }
}

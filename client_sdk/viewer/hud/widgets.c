// The parts that the HUD and the menus share, made of the canvas's panels and text.
#include "hud/canvas.h"

#include <stdio.h>
#include <string.h>

enum { KEY_HEIGHT = 19, KEY_GAP = 7, HINT_GAP = 20, PARAGRAPH_LINES = 4 };

#define KEY_PEN ((rp_pen){13, RP_INK_DARK, RP_ALIGN_CENTRE, 110})
#define HINT_PEN ((rp_pen){15, RP_INK, RP_ALIGN_LEFT, 0})

// At least one word.
static int fitting_length(rp_canvas *canvas, rp_pen pen, const char *text) {
    float most_width = pen.most_width;
    pen.most_width = 0;
    size_t fitting = strcspn(text, " ");
    while (text[fitting] != '\0') {
        size_t longer = fitting + 1 + strcspn(text + fitting + 1, " ");
        char line[RP_CANVAS_TEXT_BYTES];
        snprintf(line, sizeof line, "%.*s", (int)longer, text);
        if (rp_canvas_measure(canvas, pen, line) > most_width) {
            break;
        }
        fitting = longer;
    }
    return (int)fitting;
}

void rp_canvas_paragraph(rp_canvas *canvas, float x, float y, rp_pen pen, const char *text) {
    for (int line = 0; line < PARAGRAPH_LINES && *text != '\0'; line++) {
        int length =
            line + 1 < PARAGRAPH_LINES ? fitting_length(canvas, pen, text) : (int)strlen(text);
        rp_canvas_text(canvas, x, y + 1.15F * pen.size * (float)line, pen, "%.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
}

void rp_canvas_board(rp_canvas *canvas, rp_rectangle box) {
    rp_canvas_shape(canvas, box, (rp_finish){.corner_radius = 14, .shade = 0.5F},
                    rp_faded(rp_rgb(0x1b2640), 0.96F));
    rp_canvas_panel(canvas, (rp_rectangle){box.x + 14, box.y, box.width - 28, 3}, 1.5F,
                    RP_INK_GOLD);
}

float rp_canvas_key_width(rp_canvas *canvas, const char *label) {
    return fmaxf(rp_canvas_measure(canvas, KEY_PEN, label) + 10, KEY_HEIGHT + 1);
}

void rp_canvas_key(rp_canvas *canvas, vec2s middle, const char *label, rp_colour colour) {
    float width = rp_canvas_key_width(canvas, label);
    rp_rectangle cap = {middle.x - width / 2, middle.y - KEY_HEIGHT / 2.0F, width, KEY_HEIGHT};
    rp_canvas_shape(canvas, cap, (rp_finish){.corner_radius = 5, .shade = 0.18F}, colour);
    rp_canvas_text(canvas, middle.x, middle.y, KEY_PEN, "%s", label);
}

float rp_canvas_hint_width(rp_canvas *canvas, const char *key, const char *deed) {
    return rp_canvas_key_width(canvas, key) + KEY_GAP + rp_canvas_measure(canvas, HINT_PEN, deed) +
           HINT_GAP;
}

float rp_canvas_hint(rp_canvas *canvas, float x, float y, const char *key, const char *deed) {
    float width = rp_canvas_key_width(canvas, key);
    rp_canvas_key(canvas, (vec2s){{x + width / 2, y}}, key, RP_INK);
    rp_canvas_text(canvas, x + width + KEY_GAP, y, HINT_PEN, "%s", deed);
    return x + rp_canvas_hint_width(canvas, key, deed);
}

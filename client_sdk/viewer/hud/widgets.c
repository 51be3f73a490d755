// The parts that the HUD and the menus share, made of the canvas's panels and text.
#include "hud/canvas.h"
#include "hud/utf8.h"

#include <stdio.h>
#include <string.h>

enum { KEY_HEIGHT = 19, KEY_GAP = 7, HINT_GAP = 20, PARAGRAPH_LINES = 4 };
enum { FIRST_KANA = 0x3041, LONG_VOWEL_MARK = 0x30fc, LAST_IDEOGRAPH = 0x9fff };

#define KEY_PEN ((rp_pen){13, RP_INK_DARK, RP_ALIGN_CENTRE, 110})
#define HINT_PEN ((rp_pen){15, RP_INK, RP_ALIGN_LEFT, 0})

static float width_of(rp_canvas *canvas, rp_pen pen, const char *text, size_t length) {
    char line[RP_CANVAS_TEXT_BYTES];
    snprintf(line, sizeof line, "%.*s", (int)length, text);
    return rp_canvas_measure(canvas, pen, line);
}

// Japanese and Chinese have no spaces, and break before any character but a mark such as a comma.
static bool may_break_before(const char *text) {
    uint32_t code = *text != '\0' ? rp_utf8_take_printable(&text) : ' ';
    return code == ' ' || (code >= FIRST_KANA && code <= LAST_IDEOGRAPH && code != LONG_VOWEL_MARK);
}

// At least one word.
static size_t fitting_length(rp_canvas *canvas, rp_pen pen, const char *text) {
    float most_width = pen.most_width;
    pen.most_width = 0;
    size_t fitting = 0;
    for (const char *end = text; *end != '\0';) {
        rp_utf8_take_printable(&end);
        size_t longer = (size_t)(end - text);
        if (!may_break_before(end)) {
            continue;
        }
        if (fitting > 0 &&
            (longer >= RP_CANVAS_TEXT_BYTES || width_of(canvas, pen, text, longer) > most_width)) {
            break;
        }
        fitting = longer;
    }
    return fitting;
}

// Gives its length, and moves on to the next.
static size_t take_line(rp_canvas *canvas, rp_pen pen, const char **text, int line) {
    size_t length = line + 1 < PARAGRAPH_LINES ? fitting_length(canvas, pen, *text) : strlen(*text);
    *text += length + strspn(*text + length, " ");
    return length;
}

void rp_canvas_paragraph(rp_canvas *canvas, float x, float y, rp_pen pen, const char *text) {
    for (int line = 0; *text != '\0'; line++) {
        const char *start = text;
        int length = (int)take_line(canvas, pen, &text, line);
        rp_canvas_text(canvas, x, y + RP_LINE_SPACING * pen.size * (float)line, pen, "%.*s", length,
                       start);
    }
}

vec2s rp_canvas_measure_paragraph(rp_canvas *canvas, rp_pen pen, const char *text) {
    vec2s extent = {0};
    for (int line = 0; *text != '\0'; line++) {
        const char *start = text;
        size_t length = take_line(canvas, pen, &text, line);
        extent.x = fmaxf(extent.x, width_of(canvas, pen, start, length));
        extent.y += RP_LINE_SPACING * pen.size;
    }
    return extent;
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

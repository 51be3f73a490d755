#include "hud/canvas.h"

#include "hud/utf8.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LEAST_WIDTH = 1152, LEAST_HEIGHT = 720, DOTS = 3 };

typedef struct {
    rp_glyph glyphs[RP_CANVAS_TEXT_BYTES + DOTS];
    size_t count;
    float texels;
} line;

void rp_canvas_begin(rp_canvas *canvas, float aspect) {
    canvas->width = fmaxf(LEAST_WIDTH, LEAST_HEIGHT * aspect);
    canvas->height = canvas->width / aspect;
    canvas->quad_count = 0;
    rp_font_begin_frame(canvas->font);
}

static void add_quad(rp_canvas *canvas, rp_quad quad) {
    if (canvas->quad_count < RP_CANVAS_QUADS && quad.box.width > 0 && quad.box.height > 0) {
        canvas->quads[canvas->quad_count++] = quad;
    }
}

void rp_canvas_shape(rp_canvas *canvas, rp_rectangle box, rp_finish shape, rp_colour colour) {
    shape.corner_radius = fminf(shape.corner_radius, fminf(box.width, box.height) / 2);
    if (shape.cut < 1 && colour.alpha > 0) {
        add_quad(canvas, (rp_quad){.box = box, .colour = colour, .shape = shape});
    }
}

void rp_canvas_panel(rp_canvas *canvas, rp_rectangle box, float corner_radius, rp_colour colour) {
    rp_canvas_shape(canvas, box, (rp_finish){.corner_radius = corner_radius}, colour);
}

void rp_canvas_bar(rp_canvas *canvas, rp_rectangle box, float fraction, rp_colour colour) {
    float border = box.height > 10 ? 2 : 1;
    rp_rectangle filled = {box.x + border, box.y + border,
                           (box.width - 2 * border) * glm_clamp_zo(fraction),
                           box.height - 2 * border};
    rp_canvas_panel(canvas, box, 3 + border, rp_faded(RP_BACKING, colour.alpha));
    rp_canvas_panel(canvas, filled, 3, colour);
}

static void append(line *laid, rp_glyph glyph) {
    laid->glyphs[laid->count++] = glyph;
    laid->texels += glyph.advance;
}

static void lay_out(line *laid, rp_font *font, rp_pen pen, const char *text) {
    laid->count = 0;
    laid->texels = 0;
    while (*text != '\0' && laid->count < RP_CANVAS_TEXT_BYTES) {
        append(laid, rp_font_glyph(font, rp_utf8_take_printable(&text)));
    }
    float most = pen.most_width * RP_FONT_LINE_TEXELS / pen.size;
    if (most > 0 && laid->texels > most) {
        rp_glyph dot = rp_font_glyph(font, '.');
        while (laid->count > 0 && laid->texels + DOTS * dot.advance > most) {
            laid->texels -= laid->glyphs[--laid->count].advance;
        }
        for (int index = 0; index < DOTS; index++) {
            append(laid, dot);
        }
    }
}

float rp_canvas_measure(rp_canvas *canvas, rp_pen pen, const char *text) {
    line laid;
    lay_out(&laid, canvas->font, pen, text);
    return laid.texels * pen.size / RP_FONT_LINE_TEXELS;
}

void rp_canvas_text(rp_canvas *canvas, float x, float y, rp_pen pen, const char *format, ...) {
    char text[RP_CANVAS_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    line laid;
    lay_out(&laid, canvas->font, pen, text);
    float scale = pen.size / RP_FONT_LINE_TEXELS;
    float baseline = roundf(y + 0.31F * pen.size);
    x -= laid.texels * scale * (float)pen.alignment / RP_ALIGN_RIGHT;
    for (const rp_glyph *glyph = laid.glyphs; glyph < laid.glyphs + laid.count; glyph++) {
        rp_rectangle source = {(float)glyph->atlas_x, (float)glyph->atlas_y, (float)glyph->width,
                               (float)glyph->height};
        rp_rectangle box = {x + scale * (float)glyph->left, baseline + scale * (float)glyph->top,
                            scale * source.width, scale * source.height};
        add_quad(canvas, (rp_quad){.box = box, .atlas_box = source, .colour = pen.colour});
        x += scale * glyph->advance;
    }
}

rp_title rp_title_of(const char *name) {
    rp_title title = {0};
    for (size_t index = 0; name[index] != '\0' && index + 1 < sizeof title.text; index++) {
        int letter = name[index] == '_' ? ' ' : (unsigned char)name[index];
        title.text[index] = (char)(index == 0 ? toupper(letter) : letter);
    }
    return title;
}

rp_title rp_title_of_tag(const char *name) {
    const char *dot = strrchr(name, '.');
    return rp_title_of(dot != NULL ? dot + 1 : name);
}

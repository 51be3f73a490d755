// Panels and text, collected as quads. Its units scale with the window: it is at least 1,152 wide
// and 720 high, with y downwards.
#ifndef RP_VIEWER_HUD_CANVAS_H
#define RP_VIEWER_HUD_CANVAS_H

#include "hud/font.h"
#include "scene/space.h"

enum { RP_CANVAS_QUADS = 16384, RP_CANVAS_TEXT_BYTES = 256 };

typedef struct {
    float x, y, width, height;
} rp_rectangle;

static inline rp_rectangle rp_grown(rp_rectangle box, float margin) {
    return (rp_rectangle){box.x - margin, box.y - margin, box.width + 2 * margin,
                          box.height + 2 * margin};
}

// Zeroed, a plain rectangle.
typedef struct {
    float corner_radius;
    float rim;   // only an edge of this width is drawn
    float cut;   // this share of a turn is left out, clockwise from the top
    float shade; // the bottom is darker by this share
} rp_finish;

typedef struct {
    rp_rectangle box;
    rp_rectangle atlas_box;
    rp_colour colour;
    rp_finish shape;
} rp_quad;

typedef struct {
    rp_font *font;
    float width, height;
    size_t quad_count;
    rp_quad quads[RP_CANVAS_QUADS];
} rp_canvas;

typedef enum { RP_ALIGN_LEFT, RP_ALIGN_CENTRE, RP_ALIGN_RIGHT } rp_alignment;

typedef struct {
    float size;
    rp_colour colour;
    rp_alignment alignment;
    float most_width; // longer text is cut short with dots; 0 for no limit
} rp_pen;

#define RP_LINE_SPACING 1.15F

#define RP_INK rp_rgb(0xf4f6fa)
#define RP_INK_DIM rp_rgb(0xaeb7c6)
#define RP_INK_GOLD rp_rgb(0xffd166)
#define RP_INK_ALARM rp_rgb(0xff8577)
#define RP_INK_DARK rp_rgb(0x0e131d)
#define RP_BACKING rp_faded(RP_INK_DARK, 0.74F)

void rp_canvas_begin(rp_canvas *canvas, float aspect);
void rp_canvas_shape(rp_canvas *canvas, rp_rectangle box, rp_finish shape, rp_colour colour);
void rp_canvas_panel(rp_canvas *canvas, rp_rectangle box, float corner_radius, rp_colour colour);
void rp_canvas_bar(rp_canvas *canvas, rp_rectangle box, float fraction, rp_colour colour);

// One line, whose middle is at height `y`. Any bytes are safe as arguments.
__attribute__((format(printf, 5, 6))) void rp_canvas_text(rp_canvas *canvas, float x, float y,
                                                          rp_pen pen, const char *format, ...);
float rp_canvas_measure(rp_canvas *canvas, rp_pen pen, const char *text);

// Up to four lines from `y` down, broken between words to the pen's width.
void rp_canvas_paragraph(rp_canvas *canvas, float x, float y, rp_pen pen, const char *text);
vec2s rp_canvas_measure_paragraph(rp_canvas *canvas, rp_pen pen, const char *text);

// The backing of a menu or a table.
void rp_canvas_board(rp_canvas *canvas, rp_rectangle box);

// A key's cap, about a middle.
void rp_canvas_key(rp_canvas *canvas, vec2s middle, const char *label, rp_colour colour);
float rp_canvas_key_width(rp_canvas *canvas, const char *label);

// A key and what it does. Gives the place for the next.
float rp_canvas_hint(rp_canvas *canvas, float x, float y, const char *key, const char *deed);
float rp_canvas_hint_width(rp_canvas *canvas, const char *key, const char *deed);

typedef struct {
    char text[64];
} rp_title;

// "sword_swing" gives "Sword swing".
rp_title rp_title_of(const char *name);

// "Zone.Head" gives "Head".
rp_title rp_title_of_tag(const char *name);

#endif

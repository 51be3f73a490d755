// Stacks the debug views' panels down one side of the screen.
#ifndef RP_VIEWER_DEBUG_COLUMN_H
#define RP_VIEWER_DEBUG_COLUMN_H

#include "hud/canvas.h"

enum { RP_COLUMN_WIDTH = 300, RP_COLUMN_ROW = 16 };

typedef struct {
    rp_canvas *canvas;
    bool is_on_right;
    float left;
    float top; // of the next panel
} rp_column;

// It keeps `inset` clear, from its side of the screen.
rp_column rp_column_begin(rp_canvas *canvas, bool is_on_right, float inset);

// Draws a backing with a title and a hint, and gives the room of that height beneath them. A panel
// that does not fit begins another column, further in.
rp_rectangle rp_column_panel(rp_column *column, const char *title, const char *hint, float height);

// The small type of the panels.
rp_pen rp_column_pen(rp_colour colour, rp_alignment alignment);

#endif

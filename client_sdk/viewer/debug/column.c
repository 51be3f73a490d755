#include "debug/column.h"

enum { MARGIN = 18, TOP = 84, GAP = 6, PADDING = 10, HEADING = 28 };

rp_column rp_column_begin(rp_canvas *canvas, bool is_on_right, float inset) {
    float left = is_on_right ? canvas->width - MARGIN - inset - RP_COLUMN_WIDTH : MARGIN + inset;
    return (rp_column){canvas, is_on_right, left, TOP};
}

rp_pen rp_column_pen(rp_colour colour, rp_alignment alignment) {
    return (rp_pen){.size = 13, .colour = colour, .alignment = alignment};
}

rp_rectangle rp_column_panel(rp_column *column, const char *title, const char *hint, float height) {
    rp_canvas *canvas = column->canvas;
    float whole = HEADING + height + PADDING;
    if (column->top > TOP && column->top + whole > canvas->height - MARGIN) {
        column->left += (column->is_on_right ? -1.0F : 1.0F) * (RP_COLUMN_WIDTH + GAP);
        column->top = TOP;
    }
    rp_rectangle room = {column->left + PADDING, column->top + HEADING,
                         RP_COLUMN_WIDTH - 2 * PADDING, height};
    rp_pen hint_pen = rp_column_pen(RP_INK_DIM, RP_ALIGN_RIGHT);
    rp_pen title_pen = {.size = 15,
                        .colour = RP_INK_GOLD,
                        .most_width = room.width - rp_canvas_measure(canvas, hint_pen, hint) - GAP};
    rp_canvas_panel(canvas, (rp_rectangle){column->left, column->top, RP_COLUMN_WIDTH, whole}, 8,
                    rp_faded(rp_rgb(0x0e131d), 0.86F));
    rp_canvas_text(canvas, room.x, column->top + 15, title_pen, "%s", title);
    rp_canvas_text(canvas, room.x + room.width, column->top + 15, hint_pen, "%s", hint);
    column->top += whole + GAP;
    return room;
}

// A row for each node and a column for each ability: unlike arrows, cells never cross.
#include "review/svg.h"

#include <math.h>
#include <string.h>

enum { CELL = 16, LABEL_GAP = 6, CELLS_IN_BAND = 5 };

typedef struct {
    const rp_graph *graph;
    FILE *stream;
    uint32_t left;
    uint32_t top;
    uint32_t right;
    uint32_t bottom;
} grid;

static void write_label(const grid *layout, uint32_t index, uint32_t x, uint32_t y, bool is_before,
                        bool is_upright) {
    fprintf(layout->stream, "<text transform=\"translate(%u %u)%s\"%s%s>", x, y,
            is_upright ? " rotate(-90)" : "", is_before ? " text-anchor=\"end\"" : "",
            index >= layout->graph->ability_count ? " font-style=\"italic\" fill=\"#555\"" : "");
    rp_svg_write_text(layout->stream, rp_graph_name(layout->graph, index));
    fprintf(layout->stream, "</text>\n");
}

// On all four sides, so that a name is never more than half the grid away.
static void write_labels(const grid *layout) {
    const uint32_t baseline = CELL - 4;
    for (uint32_t index = 0; index < layout->graph->count; index++) {
        uint32_t y = layout->top + index * CELL + baseline;
        write_label(layout, index, layout->left - LABEL_GAP, y, true, false);
        write_label(layout, index, layout->right + LABEL_GAP, y, false, false);
    }
    for (uint32_t index = 0; index < layout->graph->ability_count; index++) {
        uint32_t x = layout->left + index * CELL + baseline;
        write_label(layout, index, x, layout->top - LABEL_GAP, false, true);
        write_label(layout, index, x, layout->bottom + LABEL_GAP, true, true);
    }
}

static const char *verb_at(const rp_graph *graph, uint32_t row, uint32_t column) {
    uint32_t ways = column < graph->ability_count ? rp_graph_ways(graph, row, column) : 0;
    return ways != 0 ? rp_ways_verb(ways) : "";
}

// Neighbours that are alike share a rectangle, which keeps a big game's file small.
static void write_row(const grid *layout, uint32_t row) {
    const rp_graph *graph = layout->graph;
    for (uint32_t start = 0, end = 0; start < graph->ability_count; start = end) {
        uint32_t ways = rp_graph_ways(graph, row, start);
        end = start + 1;
        if (ways == 0) {
            continue;
        }
        while (strcmp(verb_at(graph, row, end), rp_ways_verb(ways)) == 0) {
            end++;
        }
        fprintf(layout->stream, "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%d\" fill=\"%s\">",
                layout->left + start * CELL, layout->top + row * CELL, (end - start) * CELL, CELL,
                rp_ways_colour(ways));
        rp_svg_write_tip(layout->stream, graph, row, start, end - 1);
        fprintf(layout->stream, "</rect>\n");
    }
}

static void write_lines(const grid *layout, uint32_t spacing, const char *colour) {
    fprintf(layout->stream, "<path fill=\"none\" stroke=\"%s\" d=\"", colour);
    for (uint32_t y = layout->top; y <= layout->bottom; y += spacing) {
        fprintf(layout->stream, "M%u %uH%u", layout->left, y, layout->right);
    }
    for (uint32_t x = layout->left; x <= layout->right; x += spacing) {
        fprintf(layout->stream, "M%u %uV%u", x, layout->top, layout->bottom);
    }
    fprintf(layout->stream, "\"/>\n");
}

void rp_svg_write_grid(const rp_graph *graph, FILE *stream) {
    double widest = 0;
    for (uint32_t index = 0; index < graph->count; index++) {
        widest = fmax(widest, rp_svg_text_width(rp_graph_name(graph, index)));
    }
    uint32_t border = (uint32_t)widest + LABEL_GAP + RP_SVG_MARGIN;
    grid layout = {.graph = graph, .stream = stream, .left = border};
    layout.top = RP_SVG_HEADER + border;
    layout.right = layout.left + graph->ability_count * CELL;
    layout.bottom = layout.top + graph->count * CELL;
    rp_svg_begin(
        stream, graph, layout.right + border, layout.bottom + border,
        "Each row stops the abilities in its filled columns. Rows in italics are effects.");
    for (uint32_t row = 0; row < graph->count; row++) {
        write_row(&layout, row);
    }
    write_lines(&layout, CELL, "#e4e4e4");
    write_lines(&layout, CELL * CELLS_IN_BAND, "#a8a8a8");
    write_labels(&layout);
}

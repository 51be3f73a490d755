#include "review/svg.h"

#include "content/text.h"

#include <math.h>

enum { MOST_NODES_IN_RING = 12, LEGEND_STEP = 110 };

void rp_svg_write_text(FILE *stream, const char *text) {
    rp_arena arena = {0};
    for (const char *at = rp_text_mend(&arena, text); *at != '\0'; at++) {
        if (*at == '<' || *at == '>' || *at == '&') {
            fprintf(stream, "&#%d;", *at);
        } else {
            fputc((unsigned char)*at < ' ' ? ' ' : *at, stream);
        }
    }
    rp_arena_release(&arena);
}

// Characters of three or four bytes are mostly twice as wide.
double rp_svg_text_width(const char *text) {
    double columns = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        columns += ((*at & 0xc0) != 0x80) + (*at >= 0xe0);
    }
    return columns * 7.3;
}

void rp_svg_write_tip(FILE *stream, const rp_graph *graph, uint32_t from, uint32_t to,
                      uint32_t last) {
    fprintf(stream, "<title>");
    rp_svg_write_text(stream, rp_graph_name(graph, from));
    fprintf(stream, " %s ", rp_ways_verb(rp_graph_ways(graph, from, to)));
    rp_svg_write_text(stream, rp_graph_name(graph, to));
    if (last != to) {
        fprintf(stream, last == to + 1 ? " and " : " to ");
        rp_svg_write_text(stream, rp_graph_name(graph, last));
    }
    fprintf(stream, "</title>");
}

static void write_legend(FILE *stream) {
    static const uint32_t kinds[] = {RP_CANCELS, RP_BLOCKS, RP_CANCELS | RP_BLOCKS};
    for (uint32_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        uint32_t x = RP_SVG_MARGIN + index * LEGEND_STEP;
        fprintf(stream,
                "<rect x=\"%u\" y=\"62\" width=\"12\" height=\"12\" fill=\"%s\"/>"
                "<text x=\"%u\" y=\"72\">%s</text>\n",
                x, rp_ways_colour(kinds[index]), x + 18, rp_ways_verb(kinds[index]));
    }
}

void rp_svg_open(FILE *stream, double width, double height) {
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"monospace\" font-size=\"12\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
}

void rp_svg_begin(FILE *stream, const rp_graph *graph, double width, double height,
                  const char *caption) {
    double heading = fmax(rp_svg_text_width(caption), rp_svg_text_width(graph->title) * 1.5);
    width = fmax(width, heading + 2 * RP_SVG_MARGIN);
    rp_svg_open(stream, width, height);
    fprintf(stream, "<text x=\"%d\" y=\"30\" font-size=\"18\" font-weight=\"bold\">",
            RP_SVG_MARGIN);
    rp_svg_write_text(stream, graph->title);
    fprintf(stream, "</text>\n<text x=\"%d\" y=\"50\" fill=\"#555\">%s</text>\n", RP_SVG_MARGIN,
            caption);
    write_legend(stream);
}

void rp_graph_write_svg(const rp_graph *graph, FILE *stream) {
    if (graph->count <= MOST_NODES_IN_RING) {
        rp_svg_write_ring(graph, stream);
    } else {
        rp_svg_write_grid(graph, stream);
    }
    fprintf(stream, "</svg>\n");
}

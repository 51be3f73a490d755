// A few nodes on a circle, with arrows across it.
#include "review/svg.h"

#include <math.h>

enum { DOT_RADIUS = 7, ARROW_GAP = 22, ARROW_LENGTH = 12, ARROW_HALF_WIDTH = 4, LANE_OFFSET = 5 };

typedef struct {
    double x;
    double y;
} point;

typedef struct {
    const rp_graph *graph;
    FILE *stream;
    point centre;
    double radius;
} ring;

static point along(point start, point direction, double forward, double right) {
    return (point){start.x + direction.x * forward - direction.y * right,
                   start.y + direction.y * forward + direction.x * right};
}

// Half a step round, so that no node is at the very top, under the legend.
static point outward(const ring *layout, uint32_t index) {
    double angle = 2 * M_PI * (index + 0.5) / layout->graph->count;
    return (point){sin(angle), -cos(angle)};
}

static point place_of(const ring *layout, uint32_t index) {
    return along(layout->centre, outward(layout, index), layout->radius, 0);
}

// Arrows keep to the right, so two that are opposed do not overlap.
static void write_arrow(const ring *layout, uint32_t from, uint32_t to, uint32_t ways) {
    point start = place_of(layout, from);
    point end = place_of(layout, to);
    double length = hypot(end.x - start.x, end.y - start.y);
    point heading = {(end.x - start.x) / length, (end.y - start.y) / length};
    double gap = ARROW_GAP + length / 20;
    point tail = along(start, heading, DOT_RADIUS, LANE_OFFSET);
    point tip = along(end, heading, -gap + ARROW_LENGTH, LANE_OFFSET);
    point neck = along(tip, heading, -ARROW_LENGTH, 0);
    point left = along(neck, heading, 0, -ARROW_HALF_WIDTH);
    point right = along(neck, heading, 0, ARROW_HALF_WIDTH);
    const char *colour = rp_ways_colour(ways);
    fprintf(layout->stream, "<g stroke=\"%s\" fill=\"%s\" stroke-width=\"1.5\">", colour, colour);
    rp_svg_write_tip(layout->stream, layout->graph, from, to, to);
    fprintf(
        layout->stream,
        "<path d=\"M%.1f %.1fL%.1f %.1f\"%s/><path d=\"M%.1f %.1fL%.1f %.1fL%.1f %.1fz\"/></g>\n",
        tail.x, tail.y, neck.x, neck.y, (ways & RP_CANCELS) == 0 ? " stroke-dasharray=\"6 3\"" : "",
        tip.x, tip.y, left.x, left.y, right.x, right.y);
}

static void write_node(const ring *layout, uint32_t index) {
    bool is_effect = index >= layout->graph->ability_count;
    point direction = outward(layout, index);
    point at = place_of(layout, index);
    point label = along(at, direction, 2.5 * DOT_RADIUS, 0);
    fprintf(layout->stream,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"%s\" stroke=\"#222\"/>"
            "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" %s>",
            at.x, at.y, DOT_RADIUS, is_effect ? "white" : "#222", label.x, label.y + 4,
            direction.x < 0 ? "end" : "start",
            is_effect ? "font-style=\"italic\"" : "font-weight=\"bold\"");
    rp_svg_write_text(layout->stream, rp_graph_name(layout->graph, index));
    fprintf(layout->stream, "</text>\n");
}

void rp_svg_write_ring(const rp_graph *graph, FILE *stream) {
    double widest = 0;
    for (uint32_t index = 0; index < graph->count; index++) {
        widest = fmax(widest, rp_svg_text_width(rp_graph_name(graph, index)));
    }
    ring layout = {.graph = graph, .stream = stream, .radius = 60 + 22.0 * graph->count};
    double reach = layout.radius + 2 * RP_SVG_MARGIN;
    layout.centre = (point){reach + widest, RP_SVG_HEADER + reach};
    rp_svg_begin(stream, graph, 2 * layout.centre.x, layout.centre.y + reach,
                 "An arrow points at the ability that is stopped. Hollow dots are effects.");
    for (uint32_t from = 0; from < graph->count; from++) {
        for (uint32_t to = 0; to < graph->ability_count; to++) {
            uint32_t ways = rp_graph_ways(graph, from, to);
            if (ways != 0) {
                write_arrow(&layout, from, to, ways);
            }
        }
    }
    for (uint32_t index = 0; index < graph->count; index++) {
        write_node(&layout, index);
    }
}

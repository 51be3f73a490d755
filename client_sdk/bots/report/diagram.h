// A plot in SVG. Its lines stretch with the page, while its text keeps its size.
#ifndef RP_BOTS_REPORT_DIAGRAM_H
#define RP_BOTS_REPORT_DIAGRAM_H

#include "base/arena.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    RP_AXIS_SECONDS,
    RP_AXIS_PLAYERS,
    RP_AXIS_NINES // 1 is the 90th percentile, 2 the 99th and so on
} rp_diagram_axis;

typedef struct {
    double x;
    double y; // NAN leaves a gap, and INFINITY lies on the top edge
} rp_diagram_point;

typedef struct {
    const char *label;
    const char *style; // classes of style.css
    bool has_dots;
    RP_LIST(rp_diagram_point) points;
} rp_diagram_line;

typedef struct {
    const char *label;
    double from;
    double to;
    bool is_doubtful;
} rp_diagram_band;

// Both axes start at 0. The texts must outlive it.
typedef struct {
    const char *title;
    rp_diagram_axis axis;
    double extent; // of the horizontal axis
    RP_LIST(rp_diagram_line) lines;
    RP_LIST(rp_diagram_band) bands;
} rp_diagram;

rp_diagram_line *rp_diagram_add_line(rp_diagram *diagram, const char *label, const char *style);
void rp_diagram_add_point(rp_diagram_line *line, double x, double y);

// Whether any point has a value.
bool rp_diagram_has_values(const rp_diagram *diagram);

void rp_diagram_write(const rp_diagram *diagram, FILE *file);
void rp_diagram_release(rp_diagram *diagram);

#endif

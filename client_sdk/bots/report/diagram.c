#include "report/diagram.h"

#include "report/markup.h"
#include "report/sheet.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_X_STEPS = 5, MOST_Y_STEPS = 5 };

typedef struct {
    const rp_diagram *diagram;
    FILE *file;
    rp_arena arena;
    double y_step;
    double top;
} drawing;

rp_diagram_line *rp_diagram_add_line(rp_diagram *diagram, const char *label, const char *style) {
    rp_diagram_line *line = RP_LIST_PUSH(diagram->lines);
    *line = (rp_diagram_line){.label = label, .style = style};
    return line;
}

void rp_diagram_add_point(rp_diagram_line *line, double x, double y) {
    *RP_LIST_PUSH(line->points) = (rp_diagram_point){x, y};
}

// Of the finite values. 0 if there are only endless ones, and NAN if there are none.
static double highest_of_line(const rp_diagram_line *line) {
    double highest = NAN;
    for (uint32_t index = 0; index < line->points.count; index++) {
        double y = line->points.items[index].y;
        highest = fmax(highest, isinf(y) ? 0 : y);
    }
    return highest;
}

static double highest_of_diagram(const rp_diagram *diagram) {
    double highest = NAN;
    for (uint32_t index = 0; index < diagram->lines.count; index++) {
        highest = fmax(highest, highest_of_line(&diagram->lines.items[index]));
    }
    return highest;
}

bool rp_diagram_has_values(const rp_diagram *diagram) {
    return !isnan(highest_of_diagram(diagram));
}

// 1, 2 or 5 times a power of ten.
static double round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static double clock_step(double least) {
    static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200};
    for (uint32_t index = 0; index < RP_COUNT_OF(steps); index++) {
        if (steps[index] >= least) {
            return steps[index];
        }
    }
    return ceil(least / 3600) * 3600;
}

static double x_step(const rp_diagram *diagram) {
    double least = fmax(diagram->extent / MOST_X_STEPS, 1);
    return diagram->axis == RP_AXIS_SECONDS ? clock_step(least) : round_step(least);
}

static const char *x_label(drawing *on, double x) {
    if (on->diagram->axis == RP_AXIS_NINES) {
        return rp_arena_format(&on->arena, "%.8g%%", 100 - 100 * pow(10, -x));
    }
    if (on->diagram->axis == RP_AXIS_PLAYERS) {
        return rp_figure_text(&on->arena, x);
    }
    double step = x_step(on->diagram);
    return step >= 3600 ? rp_arena_format(&on->arena, "%.0f h", x / 3600)
           : step >= 60 ? rp_arena_format(&on->arena, "%.0f min", x / 60)
                        : rp_arena_format(&on->arena, "%.0f s", x);
}

static double x_percent(const drawing *on, double x) {
    return 100 * fmin(x / on->diagram->extent, 1);
}

static double y_percent(const drawing *on, double y) {
    return 100 * (1 - fmin(y / on->top, 1));
}

static void write_legend(const drawing *on) {
    RP_MARKUP(on->file, "<figcaption><b>$</b>", on->diagram->title);
    for (uint32_t index = 0; index < on->diagram->lines.count; index++) {
        const rp_diagram_line *line = &on->diagram->lines.items[index];
        if (line->label[0] != '\0' && !isnan(highest_of_line(line))) {
            RP_MARKUP(on->file, "<span class=\"key $\">$</span>", line->style, line->label);
        }
    }
    fputs("</figcaption>\n", on->file);
}

// Each is an <svg> of its own, which cuts off a label that is too long for it.
static void write_bands(const drawing *on) {
    for (uint32_t index = 0; index < on->diagram->bands.count; index++) {
        const rp_diagram_band *band = &on->diagram->bands.items[index];
        double left = x_percent(on, band->from);
        fprintf(on->file, "<svg x=\"%.2f%%\" width=\"%.2f%%\"", left,
                x_percent(on, band->to) - left);
        RP_MARKUP(on->file,
                  " class=\"band $\"><title>$$</title><rect width=\"100%\" height=\"100%\"/>"
                  "<text x=\"3\" y=\"11\">$</text></svg>\n",
                  band->is_doubtful ? "late"
                  : index % 2 == 1  ? "odd"
                                    : "even",
                  band->label, band->is_doubtful ? ": the tool was late" : "", band->label);
    }
}

static void write_axes(drawing *on) {
    for (uint32_t step = 0; step <= round(on->top / on->y_step); step++) {
        double y = y_percent(on, step * on->y_step);
        fprintf(on->file,
                "<line x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
                "<text class=\"y\" x=\"-6\" y=\"%.2f%%\" dy=\"4\">%s</text>\n",
                y, y, y, rp_figure_text(&on->arena, step * on->y_step));
    }
    for (uint32_t step = 0; step * x_step(on->diagram) <= on->diagram->extent; step++) {
        double x = step * x_step(on->diagram);
        fprintf(on->file, "<text class=\"x\" x=\"%.2f%%\" y=\"100%%\" dy=\"16\">%s</text>\n",
                x_percent(on, x), x_label(on, x));
    }
}

static void write_point(const drawing *on, char command, const rp_diagram_point *point) {
    fprintf(on->file, "%c%.2f %.2f", command, x_percent(on, point->x), y_percent(on, point->y));
}

static bool has_value(const rp_diagram_line *line, uint32_t index) {
    return index < line->points.count && !isnan(line->points.items[index].y);
}

static void write_line(const drawing *on, const rp_diagram_line *line) {
    RP_MARKUP(on->file, "<path class=\"$\" d=\"", line->style);
    for (uint32_t index = 0; index < line->points.count; index++) {
        if (has_value(line, index)) {
            write_point(on, has_value(line, index - 1) ? 'L' : 'M', &line->points.items[index]);
        }
    }
    fputs("\"/>\n", on->file);
}

// A point between two gaps always gets one. A dot is a round stroke of no length.
static void write_dots(const drawing *on, const rp_diagram_line *line) {
    RP_MARKUP(on->file, "<path class=\"$ dots\" d=\"", line->style);
    for (uint32_t index = 0; index < line->points.count; index++) {
        bool is_alone = !has_value(line, index - 1) && !has_value(line, index + 1);
        if (has_value(line, index) && (line->has_dots || is_alone)) {
            write_point(on, 'M', &line->points.items[index]);
            fputs("h0", on->file);
        }
    }
    fputs("\"/>\n", on->file);
}

void rp_diagram_write(const rp_diagram *diagram, FILE *file) {
    const double headroom = 1.1; // for the bands' labels
    double highest = highest_of_diagram(diagram);
    double wanted = highest > 0 ? fmin(fmax(highest, 1e-9), 1e15) * headroom : 1;
    drawing on = {.diagram = diagram, .file = file, .y_step = round_step(wanted / MOST_Y_STEPS)};
    on.top = ceil(wanted / on.y_step) * on.y_step;
    fputs("<figure>", file);
    write_legend(&on);
    RP_MARKUP(file, "<div class=\"plot\"><svg role=\"img\" aria-label=\"$\">\n", diagram->title);
    write_bands(&on);
    write_axes(&on);
    fputs("<svg class=\"lines\" viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">\n", file);
    for (uint32_t index = 0; index < diagram->lines.count; index++) {
        write_line(&on, &diagram->lines.items[index]);
        write_dots(&on, &diagram->lines.items[index]);
    }
    fputs("</svg></svg></div></figure>\n", file);
    rp_arena_release(&on.arena);
}

void rp_diagram_release(rp_diagram *diagram) {
    for (uint32_t index = 0; index < diagram->lines.count; index++) {
        free(diagram->lines.items[index].points.items);
    }
    free(diagram->lines.items);
    free(diagram->bands.items);
}

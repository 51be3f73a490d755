#include "report/plots.h"

#include "report/columns.h"
#include "report/diagram.h"
#include "report/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS_IN_NINE = 40, MOST_NINES = 4 };

typedef struct {
    const rp_load_record *record;
    rp_load_columns columns;
    rp_overview whole;
    const char *letter; // "A" or "B"; NULL if it is alone
    const char *colour;
} shown_run;

typedef struct {
    FILE *file;
    rp_arena arena;
    shown_run runs[2];
    uint32_t run_count;
} gallery;

typedef enum { PLAYERS, RATE, PERCENTILE, MEAN, SERVER_CORES, TOOL_CORES } trace_kind;

// One line over time. In a comparison colours tell the runs apart, so it has another style.
typedef struct {
    const char *label;
    const char *style;
    const char *compared_style; // NULL leaves it out
    trace_kind kind;
    uint32_t subject; // a total or a measure
    double percent;
} trace;

static double value_of(const trace *shown, const rp_load_column *column) {
    const rp_period *period = &column->period;
    switch (shown->kind) {
    case PLAYERS:
        return column->players;
    case RATE:
        return (double)period->totals[shown->subject] / column->seconds;
    case PERCENTILE:
        return rp_period_percentile(period, shown->subject, shown->percent);
    case MEAN:
        return rp_period_mean(period, shown->subject);
    case SERVER_CORES:
        return column->server_cores;
    case TOOL_CORES:
        break;
    }
    return (double)period->totals[RP_TOTAL_TOOL_CPU_US] / 1e6 / column->seconds;
}

static rp_diagram_line *add_line(gallery *page, rp_diagram *diagram, const shown_run *run,
                                 const trace *shown) {
    if (run->letter == NULL) {
        return rp_diagram_add_line(diagram, shown->label, shown->style);
    }
    return rp_diagram_add_line(
        diagram, rp_arena_format(&page->arena, "%s %s", run->letter, shown->label),
        rp_arena_format(&page->arena, "%s %s", run->colour, shown->compared_style));
}

static void add_trace(gallery *page, rp_diagram *diagram, const shown_run *run,
                      const trace *shown) {
    bool is_of_total = shown->kind == RATE || shown->kind == TOOL_CORES;
    if ((run->letter != NULL && shown->compared_style == NULL) ||
        (is_of_total && run->whole.period.totals[shown->subject] == 0)) {
        return;
    }
    rp_diagram_line *line = add_line(page, diagram, run, shown);
    for (uint32_t index = 0; index < run->columns.count; index++) {
        const rp_load_column *column = &run->columns.items[index];
        rp_diagram_add_point(line, column->middle, value_of(shown, column));
    }
}

static rp_diagram diagram_over_time(gallery *page, const char *title, const trace *traces,
                                    uint32_t count) {
    rp_diagram diagram = {.title = title, .axis = RP_AXIS_SECONDS, .extent = 1};
    for (uint32_t side = 0; side < page->run_count; side++) {
        diagram.extent =
            fmax(diagram.extent, ceil(rp_load_record_seconds(page->runs[side].record)));
        for (uint32_t index = 0; index < count; index++) {
            add_trace(page, &diagram, &page->runs[side], &traces[index]);
        }
    }
    const rp_load_record *record = page->runs[0].record;
    for (uint32_t index = 0; index < record->stages.count; index++) {
        const rp_load_stage *stage = &record->stages.items[index];
        *RP_LIST_PUSH(diagram.bands) =
            (rp_diagram_band){stage->name, stage->start_ms / 1000.0, stage->end_ms / 1000.0,
                              stage->late_shards > 0 && page->run_count == 1};
    }
    return diagram;
}

static void finish(const gallery *page, rp_diagram diagram) {
    if (rp_diagram_has_values(&diagram)) {
        rp_diagram_write(&diagram, page->file);
    }
    rp_diagram_release(&diagram);
}

static void add_limit_line(rp_diagram *diagram, const rp_threshold *threshold, const char *label) {
    rp_diagram_line *line = rp_diagram_add_line(diagram, label, "limit");
    if (threshold->stage == NULL || diagram->axis != RP_AXIS_SECONDS) {
        rp_diagram_add_point(line, 0, threshold->limit);
        rp_diagram_add_point(line, diagram->extent, threshold->limit);
        return;
    }
    for (uint32_t index = 0; index < diagram->bands.count; index++) {
        const rp_diagram_band *band = &diagram->bands.items[index];
        if (strcmp(band->label, threshold->stage) == 0) {
            rp_diagram_add_point(line, band->from, threshold->limit);
            rp_diagram_add_point(line, band->to, threshold->limit);
            rp_diagram_add_point(line, band->to, NAN);
        }
    }
}

// A limit far above the samples is left out, since it would flatten them.
static void add_limits(const gallery *page, rp_diagram *diagram, rp_measure measure) {
    const shown_run *run = &page->runs[0];
    double reach = 4 * rp_period_percentile(&run->whole.period, measure, 100);
    for (uint32_t index = 0; index < run->record->thresholds.count; index++) {
        const rp_threshold *threshold = &run->record->thresholds.items[index];
        bool is_in_unit = threshold->statistic == RP_STATISTIC_PERCENTILE ||
                          threshold->statistic == RP_STATISTIC_MEAN;
        if (is_in_unit && threshold->measure == measure && threshold->limit <= reach) {
            add_limit_line(diagram, threshold, strchr(threshold->text, '.') + 1);
        }
    }
}

static void plot_measure_over_time(gallery *page, rp_measure measure) {
    bool has_only_bounds = measure == RP_MEASURE_SERVER_TICK_MS;
    const trace traces[] = {{"max", "faint", NULL, PERCENTILE, measure, 100},
                            {"p99", "second", "", PERCENTILE, measure, 99},
                            {has_only_bounds ? "mean" : "p50", "first", "dashed",
                             has_only_bounds ? MEAN : PERCENTILE, measure, 50}};
    const trace largest = {"largest", "first", "", PERCENTILE, measure, 100};
    const char *title = rp_quantity_label(&page->arena, &rp_measure_quantities[measure]);
    rp_diagram diagram = measure == RP_MEASURE_SERVER_MEMORY_MB
                             ? diagram_over_time(page, title, &largest, 1)
                             : diagram_over_time(page, title, traces, RP_COUNT_OF(traces));
    add_limits(page, &diagram, measure);
    finish(page, diagram);
}

static void plot_timeline(gallery *page) {
    static const trace players = {"", "first", "", PLAYERS, 0, 0};
    static const trace changes[] = {{"joined", "first", "dashed", RATE, RP_TOTAL_JOINED, 0},
                                    {"left", "faint", NULL, RATE, RP_TOTAL_LEFT, 0},
                                    {"failed", "second", NULL, RATE, RP_TOTAL_FAILED, 0},
                                    {"dropped", "alarm", "", RATE, RP_TOTAL_DROPPED, 0}};
    static const trace mishaps[] = {
        {"corrections", "first", "", RATE, RP_TOTAL_CORRECTIONS, 0},
        {"lost snapshots", "second", "dashed", RATE, RP_TOTAL_SNAPSHOTS_LOST, 0},
        {"server's late ticks", "alarm", NULL, RATE, RP_TOTAL_SERVER_TICKS_LATE, 0}};
    static const trace cores[] = {
        {"servers", "first", "", SERVER_CORES, 0, 0},
        {"tool", "second", "dashed", TOOL_CORES, RP_TOTAL_TOOL_CPU_US, 0}};
    fputs("<h2>Over time</h2>\n<div class=\"plots\">\n", page->file);
    finish(page, diagram_over_time(page, "Players", &players, 1));
    finish(page, diagram_over_time(page, "Connections a second", changes, RP_COUNT_OF(changes)));
    finish(page, diagram_over_time(page, "CPU (cores)", cores, RP_COUNT_OF(cores)));
    finish(page, diagram_over_time(page, "Mishaps a second", mishaps, RP_COUNT_OF(mishaps)));
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        plot_measure_over_time(page, measure);
    }
    fputs("</div>\n", page->file);
}

// The axis goes as far into the tail as there are samples for.
static void plot_percentiles(gallery *page, rp_measure measure) {
    static const trace curve = {.label = "", .style = "first", .compared_style = ""};
    rp_diagram diagram = {.title = rp_quantity_label(&page->arena, &rp_measure_quantities[measure]),
                          .axis = RP_AXIS_NINES,
                          .extent = 1};
    for (uint32_t side = 0; side < page->run_count; side++) {
        double count = (double)page->runs[side].whole.period.measures[measure].count;
        diagram.extent = fmin(fmax(diagram.extent, ceil(log10(count))), MOST_NINES);
    }
    for (uint32_t side = 0; side < page->run_count; side++) {
        const shown_run *run = &page->runs[side];
        rp_diagram_line *line = add_line(page, &diagram, run, &curve);
        for (uint32_t point = 0; point <= diagram.extent * POINTS_IN_NINE; point++) {
            double nines = (double)point / POINTS_IN_NINE;
            double percent = 100 - 100 * pow(10, -nines);
            rp_diagram_add_point(line, nines,
                                 rp_period_percentile(&run->whole.period, measure, percent));
        }
    }
    finish(page, diagram);
}

static int compare_points(const void *first_item, const void *second_item) {
    const rp_diagram_point *first = first_item;
    const rp_diagram_point *second = second_item;
    return (first->x > second->x) - (first->x < second->x);
}

static void plot_search(gallery *page, const rp_threshold *threshold) {
    static const trace measured = {.label = "by players", .style = "first", .compared_style = ""};
    rp_diagram diagram = {.title = threshold->text, .axis = RP_AXIS_PLAYERS, .extent = 1};
    for (uint32_t side = 0; side < page->run_count; side++) {
        const rp_load_record *record = page->runs[side].record;
        rp_diagram_line *line = add_line(page, &diagram, &page->runs[side], &measured);
        line->has_dots = true;
        for (uint32_t index = 0; index < record->steps.count; index++) {
            const rp_load_step *step = &record->steps.items[index];
            rp_overview stage = rp_overview_of_stage(record, step->stage);
            rp_diagram_add_point(line, step->players,
                                 rp_threshold_value(threshold, &stage.period, stage.players));
            diagram.extent = fmax(diagram.extent, step->players);
            rp_period_release(&stage.period);
        }
        if (line->points.count > 0) {
            qsort(line->points.items, line->points.count, sizeof(rp_diagram_point), compare_points);
        }
    }
    add_limit_line(&diagram, threshold, "limit");
    finish(page, diagram);
}

static void plot_all(gallery *page) {
    const rp_load_record *record = page->runs[0].record;
    if (record->steps.count > 0 && record->thresholds.count > 0) {
        fputs("<h2>The search</h2>\n<div class=\"plots\">\n", page->file);
        for (uint32_t index = 0; index < record->thresholds.count; index++) {
            plot_search(page, &record->thresholds.items[index]);
        }
        fputs("</div>\n", page->file);
    }
    plot_timeline(page);
    fputs("<h2>By percentile</h2>\n<div class=\"plots\">\n", page->file);
    for (uint32_t measure = 0; measure < RP_MEASURE_SERVER_MEMORY_MB; measure++) {
        plot_percentiles(page, measure);
    }
    fputs("</div>\n", page->file);
}

void rp_load_plots_write(const rp_load_record *records, uint32_t count, FILE *file) {
    gallery page = {.file = file, .run_count = count};
    for (uint32_t side = 0; side < count; side++) {
        const char *letter = side == 0 ? "A" : "B";
        page.runs[side] = (shown_run){.record = &records[side],
                                      .columns = rp_load_columns_of(&records[side]),
                                      .whole = rp_overview_of_run(&records[side]),
                                      .letter = count > 1 ? letter : NULL,
                                      .colour = side == 0 ? "first" : "second"};
    }
    plot_all(&page);
    for (uint32_t side = 0; side < count; side++) {
        rp_load_columns_release(&page.runs[side].columns);
        rp_period_release(&page.runs[side].whole.period);
    }
    rp_arena_release(&page.arena);
}

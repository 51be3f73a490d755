#include "debug/net_graph.h"

static const double sample_seconds = 0.2;
static const double shown_seconds = 10;
static const double figure_seconds = 2;

enum { PLOT_HEIGHT = 28, CHART_HEIGHT = RP_COLUMN_ROW + PLOT_HEIGHT + 5 };

static const struct {
    const char *name;
    const char *unit;
    uint32_t colour;
    float least_scale;
} charts[RP_NET_MEASURES] = {[RP_NET_ROUND_TRIP] = {"Round trip", "ms", 0x5ec8ff, 50},
                             [RP_NET_LOSS] = {"Snapshots lost", "%", 0xff7a6b, 25},
                             [RP_NET_DOWN] = {"Down", "kbit/s", 0x6fe39a, 25},
                             [RP_NET_UP] = {"Up", "kbit/s", 0xb7e86a, 25},
                             [RP_NET_CORRECTIONS] = {"Corrections", "a second", 0xffb347, 25},
                             [RP_NET_CORRECTION_SIZE] = {"Their size", "cm", 0xffd166, 25},
                             [RP_NET_GAP] = {"Snapshot gap", "ms", 0xc79bff, 100}};

// The totals start again with a new connection.
static bool has_restarted(const rp_link_stats *before, const rp_link_stats *after) {
    return after->snapshots < before->snapshots || after->bytes_received < before->bytes_received ||
           after->bytes_sent < before->bytes_sent || after->corrections < before->corrections ||
           after->snapshots_lost < before->snapshots_lost;
}

void rp_net_graph_note(rp_net_graph *graph, const rp_link_stats *stats, double now_seconds) {
    rp_net_sample fresh = {now_seconds, now_seconds, *stats, *stats, 0};
    rp_net_sample *open = &graph->open;
    if (!graph->has_begun || has_restarted(&open->after, stats)) {
        graph->count = 0;
        *open = fresh;
    }
    graph->has_begun = stats->snapshots > 0;
    open->ended = now_seconds;
    open->after = *stats;
    open->longest_gap_seconds = fmaxf(open->longest_gap_seconds, stats->snapshot_gap_seconds);
    if (open->ended - open->began >= sample_seconds) {
        graph->samples[graph->count++ % RP_NET_SAMPLES] = *open;
        *open = fresh;
    }
}

static float measure_of(const rp_net_sample *sample, rp_net_measure measure) {
    const rp_link_stats *before = &sample->before;
    const rp_link_stats *after = &sample->after;
    double seconds = sample->ended - sample->began;
    double lost = (double)(after->snapshots_lost - before->snapshots_lost);
    double arrived = (double)(after->snapshots - before->snapshots);
    double corrections = (double)(after->corrections - before->corrections);
    const double values[RP_NET_MEASURES] = {
        [RP_NET_ROUND_TRIP] = 1000.0 * after->round_trip_seconds,
        [RP_NET_LOSS] = 100 * lost / fmax(lost + arrived, 1),
        [RP_NET_DOWN] = 0.008 * (double)(after->bytes_received - before->bytes_received) / seconds,
        [RP_NET_UP] = 0.008 * (double)(after->bytes_sent - before->bytes_sent) / seconds,
        [RP_NET_CORRECTIONS] = corrections / seconds,
        [RP_NET_CORRECTION_SIZE] =
            100 * (after->correction_metres - before->correction_metres) / fmax(corrections, 1),
        [RP_NET_GAP] = 1000.0 * sample->longest_gap_seconds};
    return (float)values[measure];
}

// NULL if it is not kept, or ended at least that long before the newest did.
static const rp_net_sample *sample_of_age(const rp_net_graph *graph, size_t age, double seconds) {
    if (age >= rp_at_most(graph->count, RP_NET_SAMPLES)) {
        return NULL;
    }
    const rp_net_sample *sample = &graph->samples[(graph->count - 1 - age) % RP_NET_SAMPLES];
    return graph->open.began - sample->ended < seconds ? sample : NULL;
}

float rp_net_graph_measure(const rp_net_graph *graph, rp_net_measure measure, double seconds) {
    const rp_net_sample *sample = sample_of_age(graph, 0, seconds);
    if (sample == NULL) {
        return 0;
    }
    rp_net_sample joined = *sample;
    for (size_t age = 1; (sample = sample_of_age(graph, age, seconds)) != NULL; age++) {
        joined.began = sample->began;
        joined.before = sample->before;
        joined.longest_gap_seconds = fmaxf(joined.longest_gap_seconds, sample->longest_gap_seconds);
    }
    return measure_of(&joined, measure);
}

static float scale_of(const rp_net_graph *graph, rp_net_measure measure) {
    float most = 0;
    const rp_net_sample *sample;
    for (size_t age = 0; (sample = sample_of_age(graph, age, shown_seconds)) != NULL; age++) {
        most = fmaxf(most, measure_of(sample, measure));
    }
    float least = charts[measure].least_scale;
    return least * exp2f(ceilf(log2f(fmaxf(most / least, 1))));
}

static float place_of(const rp_net_graph *graph, rp_rectangle plot, double moment) {
    return plot.x + plot.width * (float)fmax(1 - (graph->open.ended - moment) / shown_seconds, 0);
}

static void draw_plot(const rp_net_graph *graph, rp_net_measure measure, rp_canvas *canvas,
                      rp_rectangle plot) {
    rp_colour colour = rp_rgb(charts[measure].colour);
    float scale = scale_of(graph, measure);
    rp_canvas_panel(canvas, plot, 3, rp_faded(colour, 0.1F));
    const rp_net_sample *sample;
    for (size_t age = 0; (sample = sample_of_age(graph, age, shown_seconds)) != NULL; age++) {
        float left = place_of(graph, plot, sample->began);
        float width = place_of(graph, plot, sample->ended) - left;
        float height = plot.height * measure_of(sample, measure) / scale;
        height = height > 0 ? fmaxf(height, 1.5F) : 0;
        rp_canvas_panel(canvas,
                        (rp_rectangle){left, plot.y + plot.height - height, width - 0.5F, height},
                        0, rp_faded(colour, 0.85F));
    }
    rp_canvas_text(canvas, plot.x + 3, plot.y + 7, (rp_pen){.size = 11, .colour = RP_INK}, "%.0f",
                   scale);
}

void rp_net_graph_draw(const rp_net_graph *graph, rp_column *column) {
    rp_canvas *canvas = column->canvas;
    rp_rectangle room = rp_column_panel(column, "Network", "last 10 s   F9",
                                        RP_NET_MEASURES * CHART_HEIGHT + RP_COLUMN_ROW);
    for (rp_net_measure measure = 0; measure < RP_NET_MEASURES; measure++) {
        float figure = rp_net_graph_measure(graph, measure, figure_seconds);
        float middle = room.y + RP_COLUMN_ROW / 2.0F;
        rp_canvas_text(canvas, room.x, middle,
                       rp_column_pen(rp_rgb(charts[measure].colour), RP_ALIGN_LEFT), "%s",
                       charts[measure].name);
        rp_canvas_text(canvas, room.x + room.width, middle, rp_column_pen(RP_INK, RP_ALIGN_RIGHT),
                       "%.*f %s", figure < 10, figure, charts[measure].unit);
        draw_plot(graph, measure, canvas,
                  (rp_rectangle){room.x, room.y + RP_COLUMN_ROW, room.width, PLOT_HEIGHT});
        room.y += CHART_HEIGHT;
    }
    const rp_link_stats *stats = &graph->open.after;
    rp_canvas_text(canvas, room.x, room.y + RP_COLUMN_ROW / 2.0F,
                   rp_column_pen(RP_INK_DIM, RP_ALIGN_LEFT),
                   "Margins: input %.0f ms, others %.0f ms", 1000 * stats->input_margin_seconds,
                   1000 * stats->interpolation_seconds);
}

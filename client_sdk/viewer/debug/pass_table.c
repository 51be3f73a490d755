#include "debug/pass_table.h"

#include <stdio.h>

static const double tally_seconds = 0.5;

enum { FIGURE_WIDTH = 54, FIGURES = 3 };

static void start_tally(rp_pass_table *table, rp_timing *timing, double now_seconds) {
    rp_timing_reset(timing);
    table->open = (rp_frame_tally){.since_seconds = now_seconds};
}

static void publish(rp_pass_table *table, const rp_timing *timing) {
    table->shown = table->open;
    for (size_t pass = 0; pass < timing->pass_count; pass++) {
        table->rows[pass] = rp_timing_mean(timing, pass);
    }
    table->rows[timing->pass_count] = rp_timing_sum(timing);
    table->row_count = timing->pass_count + 1;
}

void rp_pass_table_read(rp_pass_table *table, rp_timing *timing, rp_timing_mode mode,
                        double now_seconds) {
    if (mode == RP_TIMING_OFF && table->mode == RP_TIMING_OFF) {
        return;
    }
    if (mode != table->mode || mode != timing->mode) {
        *table = (rp_pass_table){.mode = mode};
        timing->mode = mode;
        start_tally(table, timing, now_seconds);
        return;
    }
    rp_frame_tally *open = &table->open;
    double seconds = now_seconds - open->since_seconds;
    open->longest_frame_seconds = fmax(open->longest_frame_seconds, seconds - open->seconds);
    open->seconds = seconds;
    open->frames++;
    if (seconds >= tally_seconds && timing->driver_frames > 0) {
        publish(table, timing);
        start_tally(table, timing, now_seconds);
    } else if (table->shown.frames == 0 || table->shown.since_seconds == open->since_seconds) {
        publish(table, timing);
    }
}

static void draw_row(rp_canvas *canvas, rp_rectangle row, rp_colour colour, const char *name,
                     const char *const figures[FIGURES]) {
    float middle = row.y + RP_COLUMN_ROW / 2.0F;
    rp_pen pen = rp_column_pen(colour, RP_ALIGN_LEFT);
    pen.most_width = row.width - FIGURES * FIGURE_WIDTH;
    rp_canvas_text(canvas, row.x, middle, pen, "%s", name);
    for (int index = 0; index < FIGURES; index++) {
        rp_canvas_text(canvas, row.x + pen.most_width + FIGURE_WIDTH * (float)(index + 1), middle,
                       rp_column_pen(colour, RP_ALIGN_RIGHT), "%s", figures[index]);
    }
}

static void draw_pass(const rp_pass_table *table, size_t index, rp_canvas *canvas,
                      rp_rectangle row) {
    const rp_pass_cost *pass = &table->rows[index];
    const rp_pass_cost *sum = &table->rows[table->row_count - 1];
    char figures[FIGURES][24];
    snprintf(figures[0], sizeof figures[0], "%.0f", pass->draw_calls);
    snprintf(figures[1], sizeof figures[1], "%.2f",
             table->mode == RP_TIMING_EXACT ? pass->process_ms : pass->cpu_ms);
    snprintf(figures[2], sizeof figures[2], "%.2f", pass->driver_ms);
    if (pass != sum && sum->driver_ms > 0) {
        float width = row.width * (float)(pass->driver_ms / sum->driver_ms);
        rp_canvas_panel(canvas, (rp_rectangle){row.x, row.y + 1, width, RP_COLUMN_ROW - 2}, 2,
                        rp_faded(rp_rgb(0x5ec8ff), 0.35F));
    }
    draw_row(canvas, row, pass == sum ? RP_INK_GOLD : RP_INK, pass->name,
             (const char *[]){figures[0], figures[1], figures[2]});
}

void rp_pass_table_draw(const rp_pass_table *table, rp_column *column) {
    const rp_frame_tally *tally = &table->shown;
    bool is_exact = table->mode == RP_TIMING_EXACT;
    char hint[64];
    snprintf(hint, sizeof hint, "%.0f fps, worst %.0f ms   F8",
             tally->seconds > 0 ? tally->frames / tally->seconds : 0,
             1000 * tally->longest_frame_seconds);
    rp_rectangle row = rp_column_panel(column, is_exact ? "Exact, ms" : "Passes, ms", hint,
                                       RP_COLUMN_ROW * (float)(table->row_count + 1));
    draw_row(column->canvas, row, RP_INK_DIM, "",
             (const char *[]){"draws", "CPU", is_exact ? "wall" : "driver"});
    for (size_t index = 0; index < table->row_count; index++) {
        row.y += RP_COLUMN_ROW;
        draw_pass(table, index, column->canvas, row);
    }
}

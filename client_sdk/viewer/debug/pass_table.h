// The frame rate, and what each pass costs.
#ifndef RP_VIEWER_DEBUG_PASS_TABLE_H
#define RP_VIEWER_DEBUG_PASS_TABLE_H

#include "debug/column.h"
#include "render/timing.h"

typedef struct {
    double since_seconds;
    double seconds;
    double longest_frame_seconds;
    uint32_t frames;
} rp_frame_tally;

// Means over half a second. It is ready when zeroed.
typedef struct {
    rp_timing_mode mode;
    rp_frame_tally open, shown;
    size_t row_count;
    rp_pass_cost rows[RP_TIMED_PASSES + 1]; // the last is their sum
} rp_pass_table;

// Between frames. It leaves the timing alone for as long as the mode is off.
void rp_pass_table_read(rp_pass_table *table, rp_timing *timing, rp_timing_mode mode,
                        double now_seconds);
void rp_pass_table_draw(const rp_pass_table *table, rp_column *column);

#endif

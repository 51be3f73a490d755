// What each pass costs, as means over the frames since the last reset.
#ifndef RP_VIEWER_RENDER_TIMING_H
#define RP_VIEWER_RENDER_TIMING_H

#include <epoxy/gl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A span is one stretch of a pass. Later passes and spans are put down to the last that fits.
enum { RP_TIMED_PASSES = 48, RP_TIMED_SPANS = 128, RP_FRAMES_IN_FLIGHT = 4 };

typedef enum {
    RP_TIMING_OFF,     // only draw calls are counted
    RP_TIMING_QUERIES, // never waits for the driver, whose times come some frames late
    RP_TIMING_EXACT    // waits for each pass to finish, since a software driver puts its work off
} rp_timing_mode;

typedef struct {
    const char *name;
    double draw_calls;
    double cpu_ms;     // of the thread that draws
    double process_ms; // of all threads, which a software driver's are among
    double driver_ms;  // by timer queries; in the exact mode, by the clock on the wall
} rp_pass_cost;

typedef struct {
    size_t count; // of those whose answers are awaited
    GLuint queries[RP_TIMED_SPANS];
    uint8_t passes[RP_TIMED_SPANS];
} rp_timed_frame;

// It is ready when zeroed.
typedef struct {
    rp_timing_mode mode; // may change between frames; reset it then
    uint32_t frames;
    uint32_t driver_frames; // those that the driver's times are known of
    size_t pass_count;      // in the order that they first came
    rp_pass_cost totals[RP_TIMED_PASSES];

    bool is_in_frame;
    size_t pass;
    rp_pass_cost clocks; // as the span began
    bool is_querying;    // in this frame
    size_t newest;
    rp_timed_frame in_flight[RP_FRAMES_IN_FLIGHT];
} rp_timing;

// The first pass begins a frame. The name must last.
void rp_timing_begin_pass(rp_timing *timing, const char *name);
void rp_timing_end_frame(rp_timing *timing);

// The rest are for use between frames.
void rp_timing_reset(rp_timing *timing);

// Of a pass below `pass_count`, and of all together, for a frame.
rp_pass_cost rp_timing_mean(const rp_timing *timing, size_t pass);
rp_pass_cost rp_timing_sum(const rp_timing *timing);

// 0 for a pass that has not come.
double rp_timing_draw_calls(const rp_timing *timing, const char *name);

#endif

#include "render/timing.h"

#include <string.h>
#include <time.h>

static double milliseconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

// Returns what has passed since the last time.
static rp_pass_cost read_clocks(rp_timing *timing) {
    if (timing->mode == RP_TIMING_OFF) {
        return (rp_pass_cost){0};
    }
    bool is_exact = timing->mode == RP_TIMING_EXACT;
    if (is_exact) {
        glFinish();
    }
    rp_pass_cost before = timing->clocks;
    rp_pass_cost now = {.cpu_ms = milliseconds_on(CLOCK_THREAD_CPUTIME_ID),
                        .process_ms = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID),
                        .driver_ms = milliseconds_on(CLOCK_MONOTONIC)};
    timing->clocks = now;
    return (rp_pass_cost){.cpu_ms = now.cpu_ms - before.cpu_ms,
                          .process_ms = now.process_ms - before.process_ms,
                          .driver_ms = is_exact ? now.driver_ms - before.driver_ms : 0};
}

static void add_cost(rp_pass_cost *sum, rp_pass_cost cost) {
    sum->draw_calls += cost.draw_calls;
    sum->cpu_ms += cost.cpu_ms;
    sum->process_ms += cost.process_ms;
    sum->driver_ms += cost.driver_ms;
}

// Queries finish in order, so the last one speaks for all.
static void collect_if_finished(rp_timing *timing, rp_timed_frame *frame) {
    GLuint is_finished = GL_FALSE;
    if (frame->count > 0) {
        glGetQueryObjectuiv(frame->queries[frame->count - 1], GL_QUERY_RESULT_AVAILABLE,
                            &is_finished);
    }
    if (is_finished == GL_FALSE) {
        return;
    }
    for (size_t span = 0; span < frame->count; span++) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(frame->queries[span], GL_QUERY_RESULT, &nanoseconds);
        timing->totals[frame->passes[span]].driver_ms += (double)nanoseconds * 1e-6;
    }
    frame->count = 0;
    timing->driver_frames++;
}

// If the driver is further behind than there are frames to keep, it is not asked about this one.
static void begin_frame(rp_timing *timing) {
    for (size_t index = 0; index < RP_FRAMES_IN_FLIGHT; index++) {
        collect_if_finished(timing, &timing->in_flight[index]);
    }
    timing->newest = (timing->newest + 1) % RP_FRAMES_IN_FLIGHT;
    rp_timed_frame *frame = &timing->in_flight[timing->newest];
    timing->is_querying = timing->mode == RP_TIMING_QUERIES && frame->count == 0;
    if (timing->is_querying && frame->queries[0] == 0) {
        glGenQueries(RP_TIMED_SPANS, frame->queries);
    }
    timing->is_in_frame = true;
    read_clocks(timing);
}

static void begin_query(rp_timing *timing) {
    rp_timed_frame *frame = &timing->in_flight[timing->newest];
    if (!timing->is_querying || frame->count == RP_TIMED_SPANS) {
        return;
    }
    if (frame->count > 0) {
        glEndQuery(GL_TIME_ELAPSED);
    }
    frame->passes[frame->count] = (uint8_t)timing->pass;
    glBeginQuery(GL_TIME_ELAPSED, frame->queries[frame->count++]);
}

static size_t pass_named(rp_timing *timing, const char *name) {
    for (size_t index = 0; index < timing->pass_count; index++) {
        if (strcmp(timing->totals[index].name, name) == 0) {
            return index;
        }
    }
    if (timing->pass_count < RP_TIMED_PASSES) {
        timing->totals[timing->pass_count++] = (rp_pass_cost){.name = name};
    }
    return timing->pass_count - 1;
}

void rp_timing_begin_pass(rp_timing *timing, const char *name) {
    if (timing->is_in_frame) {
        add_cost(&timing->totals[timing->pass], read_clocks(timing));
    } else {
        begin_frame(timing);
    }
    timing->pass = pass_named(timing, name);
    begin_query(timing);
}

void rp_timing_end_frame(rp_timing *timing) {
    if (!timing->is_in_frame) {
        return;
    }
    if (timing->is_querying) {
        glEndQuery(GL_TIME_ELAPSED);
    }
    add_cost(&timing->totals[timing->pass], read_clocks(timing));
    timing->is_in_frame = false;
    timing->frames++;
    timing->driver_frames += timing->mode == RP_TIMING_EXACT;
}

void rp_timing_reset(rp_timing *timing) {
    timing->frames = 0;
    timing->driver_frames = 0;
    timing->pass_count = 0;
    for (size_t index = 0; index < RP_FRAMES_IN_FLIGHT; index++) {
        timing->in_flight[index].count = 0;
    }
}

static double mean_of(double total, uint32_t frames) {
    return frames > 0 ? total / frames : 0;
}

rp_pass_cost rp_timing_mean(const rp_timing *timing, size_t pass) {
    const rp_pass_cost *total = &timing->totals[pass];
    return (rp_pass_cost){.name = total->name,
                          .draw_calls = mean_of(total->draw_calls, timing->frames),
                          .cpu_ms = mean_of(total->cpu_ms, timing->frames),
                          .process_ms = mean_of(total->process_ms, timing->frames),
                          .driver_ms = mean_of(total->driver_ms, timing->driver_frames)};
}

double rp_timing_draw_calls(const rp_timing *timing, const char *name) {
    for (size_t pass = 0; pass < timing->pass_count; pass++) {
        if (strcmp(timing->totals[pass].name, name) == 0) {
            return rp_timing_mean(timing, pass).draw_calls;
        }
    }
    return 0;
}

rp_pass_cost rp_timing_sum(const rp_timing *timing) {
    rp_pass_cost sum = {.name = "all"};
    for (size_t pass = 0; pass < timing->pass_count; pass++) {
        add_cost(&sum, rp_timing_mean(timing, pass));
    }
    return sum;
}

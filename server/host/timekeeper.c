#include "host/timekeeper.h"

#include <uv.h>

static void end_phase(rp_timekeeper *timekeeper) {
    uint64_t now = uv_hrtime();
    if (timekeeper->is_awake) {
        rp_figure_add(&timekeeper->figures->phase_nanoseconds[timekeeper->phase],
                      (int64_t)(now - timekeeper->since));
        if (timekeeper->timeline != NULL) {
            rp_timeline_add_phase(timekeeper->timeline, timekeeper->phase, timekeeper->since, now);
        }
    }
    timekeeper->since = now;
}

uint64_t rp_timekeeper_enter(rp_timekeeper *timekeeper, rp_work_phase phase) {
    if (!timekeeper->is_awake || timekeeper->phase != phase) {
        end_phase(timekeeper);
        timekeeper->phase = phase;
        timekeeper->is_awake = true;
    }
    return timekeeper->since;
}

void rp_timekeeper_rest(rp_timekeeper *timekeeper) {
    end_phase(timekeeper);
    timekeeper->is_awake = false;
    if (timekeeper->timeline != NULL) {
        rp_timeline_add_counters(timekeeper->timeline, timekeeper->figures, timekeeper->since);
    }
}

static void enter(void *context, rp_work_phase phase) {
    rp_timekeeper_enter(context, phase);
}

rp_stopwatch rp_timekeeper_stopwatch(rp_timekeeper *timekeeper) {
    return (rp_stopwatch){timekeeper, enter};
}

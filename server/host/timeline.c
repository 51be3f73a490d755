#include "host/timeline.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    size_t offset;
    bool is_total; // so that what has been added since the last reading is shown
} counters[RP_COUNTER_COUNT] = {
    [RP_COUNTER_CONNECTIONS] = {"connections", offsetof(rp_figures, connections), false},
    [RP_COUNTER_SESSIONS] = {"active sessions", offsetof(rp_figures, active_sessions), false},
    [RP_COUNTER_BYTES_RECEIVED] = {"bytes received", offsetof(rp_figures, wire_bytes_received),
                                   true},
    [RP_COUNTER_BYTES_SENT] = {"bytes sent", offsetof(rp_figures, wire_bytes_sent), true},
    [RP_COUNTER_LATE_TICKS] = {"late ticks", offsetof(rp_figures, late_ticks), true},
};

const char *rp_counter_name(rp_counter counter) {
    return counters[counter].name;
}

static uint64_t figure_of(const rp_figures *figures, rp_counter counter) {
    return rp_figure_get((const void *)((const char *)figures + counters[counter].offset));
}

void rp_timeline_create(rp_timeline *timeline, uint32_t capacity) {
    *timeline = (rp_timeline){.phases = rp_allocate_untouched(capacity, sizeof *timeline->phases),
                              .ticks = rp_allocate_untouched(capacity, sizeof *timeline->ticks),
                              .values = rp_allocate_untouched(capacity, sizeof *timeline->values),
                              .capacity = capacity};
}

void rp_timeline_release(rp_timeline *timeline) {
    free(timeline->phases);
    free(timeline->ticks);
    free(timeline->values);
}

void rp_timeline_begin(rp_timeline *timeline, const rp_figures *figures) {
    for (rp_counter counter = 0; counter < RP_COUNTER_COUNT; counter++) {
        timeline->figures[counter] = figure_of(figures, counter);
        timeline->shown[counter] = UINT64_MAX;
    }
}

static bool has_room(rp_timeline *timeline, uint64_t now) {
    if (timeline->filled_at == 0 &&
        timeline->phase_count + timeline->tick_count + timeline->value_count ==
            timeline->capacity) {
        timeline->filled_at = now;
    }
    return timeline->filled_at == 0;
}

void rp_timeline_add_phase(rp_timeline *timeline, rp_work_phase phase, uint64_t began_at,
                           uint64_t ended_at) {
    if (has_room(timeline, ended_at)) {
        timeline->phases[timeline->phase_count++] = (rp_traced_phase){began_at, ended_at, phase};
    }
}

void rp_timeline_add_tick(rp_timeline *timeline, rp_traced_tick tick, const char *session) {
    if (has_room(timeline, tick.ended_at)) {
        snprintf(tick.session, sizeof tick.session, "%s", session);
        timeline->ticks[timeline->tick_count++] = tick;
    }
}

void rp_timeline_add_counters(rp_timeline *timeline, const rp_figures *figures, uint64_t now) {
    for (rp_counter counter = 0; counter < RP_COUNTER_COUNT; counter++) {
        uint64_t figure = figure_of(figures, counter);
        uint64_t value = counters[counter].is_total ? figure - timeline->figures[counter] : figure;
        timeline->figures[counter] = figure;
        if (value != timeline->shown[counter] && has_room(timeline, now)) {
            timeline->shown[counter] = value;
            timeline->values[timeline->value_count++] = (rp_traced_value){now, value, counter};
        }
    }
}

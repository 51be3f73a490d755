// What one worker notes for a trace. Noting takes no lock and no memory, and ends when the timeline
// is full.
#ifndef RP_HOST_TIMELINE_H
#define RP_HOST_TIMELINE_H

#include "base/limits.h"
#include "host/figures.h"

typedef enum {
    RP_COUNTER_CONNECTIONS,
    RP_COUNTER_SESSIONS,
    RP_COUNTER_BYTES_RECEIVED,
    RP_COUNTER_BYTES_SENT,
    RP_COUNTER_LATE_TICKS,
    RP_COUNTER_COUNT
} rp_counter;

// All times are on the clock of uv_hrtime.
typedef struct {
    uint64_t began_at;
    uint64_t ended_at;
    rp_work_phase phase;
} rp_traced_phase;

typedef struct {
    uint64_t due_at;
    uint64_t began_at;
    uint64_t ended_at;
    uint32_t number;
    char session[RP_MAX_SESSION_NAME_BYTES + 1];
} rp_traced_tick;

typedef struct {
    uint64_t at;
    uint64_t value;
    rp_counter counter;
} rp_traced_value;

typedef struct {
    rp_traced_phase *phases;
    rp_traced_tick *ticks;
    rp_traced_value *values;
    uint32_t phase_count;
    uint32_t tick_count;
    uint32_t value_count;
    uint32_t capacity;                  // of the three together
    uint64_t filled_at;                 // 0 unless something has been left out
    uint64_t figures[RP_COUNTER_COUNT]; // behind the counters, when they were last read
    uint64_t shown[RP_COUNTER_COUNT];
} rp_timeline;

const char *rp_counter_name(rp_counter counter);

void rp_timeline_create(rp_timeline *timeline, uint32_t capacity);
void rp_timeline_release(rp_timeline *timeline);

// Counters of what has happened count from here.
void rp_timeline_begin(rp_timeline *timeline, const rp_figures *figures);

void rp_timeline_add_phase(rp_timeline *timeline, rp_work_phase phase, uint64_t began_at,
                           uint64_t ended_at);
void rp_timeline_add_tick(rp_timeline *timeline, rp_traced_tick tick, const char *session);

// Those that have changed.
void rp_timeline_add_counters(rp_timeline *timeline, const rp_figures *figures, uint64_t now);

#endif

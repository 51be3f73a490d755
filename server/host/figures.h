// What a worker counts. Only its own thread writes, and any may read without waiting for it.
#ifndef RP_HOST_FIGURES_H
#define RP_HOST_FIGURES_H

#include "base/transport.h"
#include "net/field_kinds.h"
#include "sim/stopwatch.h"

#include <stdatomic.h>

typedef _Atomic uint64_t rp_figure;

enum { RP_HISTOGRAM_BOUNDS = 14 };

// In nanoseconds, or for loss in billionths.
extern const uint64_t rp_histogram_bounds[RP_HISTOGRAM_BOUNDS];
extern const uint64_t rp_round_trip_bounds[RP_HISTOGRAM_BOUNDS];
extern const uint64_t rp_loss_bounds[RP_HISTOGRAM_BOUNDS];

extern const char *const rp_work_phase_names[RP_WORK_PHASE_COUNT];

typedef struct {
    rp_figure counts[RP_HISTOGRAM_BOUNDS + 1]; // above the bound before, up to its own
    rp_figure nanoseconds;
} rp_histogram;

typedef struct {
    // As they are now.
    rp_figure sessions;
    rp_figure active_sessions;
    rp_figure connections;
    rp_figure websockets; // among those
    rp_figure players;    // these two are counted once a second
    rp_figure spectators;
    rp_figure awake_at; // on the clock of uv_hrtime; a worker wakes at least once a second

    // Since the start.
    rp_figure late_ticks;
    rp_figure skipped_ticks;
    rp_figure finished_matches;
    rp_figure wire_bytes_received; // UDP's payload, and WebSockets' frames
    rp_figure wire_bytes_sent;
    rp_figure datagrams_received;
    rp_figure datagrams_sent;
    rp_figure junk_datagrams; // of those received: malformed, forged, repeated, or of no connection
    rp_figure dropped_snapshots;             // packets for WebSockets, replaced by newer ones
    rp_figure refusals[RP_CLOSE_REASON_END]; // of connections that were not let in
    rp_histogram tick_time;                  // of one session
    rp_histogram tick_delay;                 // from its deadline to its start
    rp_histogram round_trip;                 // these two of each client, once a second
    rp_histogram loss;
    rp_figure departures[RP_CLOSE_REASON_END]; // of connections that were not refused
    rp_figure phase_nanoseconds[RP_WORK_PHASE_COUNT];
    rp_figure bits_sent[RP_FIELD_KIND_COUNT]; // they add up to `wire_bytes_sent`
} rp_figures;

static inline uint64_t rp_figure_get(const rp_figure *figure) {
    return atomic_load_explicit(figure, memory_order_relaxed);
}

static inline void rp_figure_set(rp_figure *figure, uint64_t value) {
    atomic_store_explicit(figure, value, memory_order_relaxed);
}

static inline void rp_figure_add(rp_figure *figure, int64_t amount) {
    rp_figure_set(figure, rp_figure_get(figure) + (uint64_t)amount);
}

void rp_histogram_add(rp_histogram *histogram, uint64_t nanoseconds);
void rp_histogram_add_within(rp_histogram *histogram, const uint64_t *bounds, uint64_t nanoseconds);

#endif

// A client's two clocks, which read in ticks. One runs ahead of the server, so that input is there
// in time. The other runs behind the snapshots, so that there is always one to move towards.
//
// Each is the frontend's time plus an offset. A measurement gives the offset that would just have
// sufficed, whatever the offset was then, so steering has no feedback loop and cannot swing.
#ifndef RP_SDK_CLOCKS_H
#define RP_SDK_CLOCKS_H

#include <stdbool.h>
#include <stdint.h>

enum { RP_EXTREME_BUCKETS = 20 };

// The least and the greatest value of each of the last half seconds.
typedef struct {
    struct {
        int64_t period;
        double least;
        double greatest;
    } buckets[RP_EXTREME_BUCKETS];
} rp_extremes;

typedef struct {
    double offset;
    double wanted;
    double best; // what the link would need if it were always at its best
    rp_extremes needs;
} rp_steered_clock;

typedef struct {
    double rate;
    double started_at;
    rp_steered_clock lead;
    rp_steered_clock delay; // its offset is subtracted
    uint32_t reported_tick;
    uint32_t reported_input;
    uint32_t repeats;
} rp_clocks;

rp_clocks rp_clocks_start(uint32_t tick_rate, double now, uint32_t snapshot_tick,
                          double round_trip_seconds);

// When the server ran `tick`, its newest input was `input`, which had been due here at `due`.
void rp_clocks_note_report(rp_clocks *clocks, double now, uint32_t tick, uint32_t input,
                           double due);

// A snapshot has come, and until now `earlier_tick` was the newest.
void rp_clocks_note_snapshot(rp_clocks *clocks, double now, uint32_t earlier_tick, uint32_t tick);

void rp_clocks_steer(rp_clocks *clocks, double elapsed_seconds);

static inline double rp_clocks_ahead(const rp_clocks *clocks, double now) {
    return now * clocks->rate + clocks->lead.offset;
}

static inline double rp_clocks_behind(const rp_clocks *clocks, double now) {
    return now * clocks->rate - clocks->delay.offset;
}

// When the clock ahead reads a tick.
static inline double rp_clocks_due(const rp_clocks *clocks, uint32_t tick) {
    return (tick - clocks->lead.offset) / clocks->rate;
}

// How many seconds ago the server's tick was due, if the link's two ways are alike at their best.
static inline double rp_clocks_age(const rp_clocks *clocks, double now, uint32_t tick) {
    return now - (tick + (clocks->delay.best - clocks->lead.best) / 2) / clocks->rate;
}

// How many ticks it allows for jitter and loss.
static inline double rp_clock_margin(const rp_steered_clock *clock) {
    return clock->offset > clock->best ? clock->offset - clock->best : 0;
}

#endif

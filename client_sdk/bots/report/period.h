// What happened in one stretch of a load test: a second, a stage or the whole run.
#ifndef RP_BOTS_REPORT_PERIOD_H
#define RP_BOTS_REPORT_PERIOD_H

#include "report/histogram.h"

#include <stdbool.h>

typedef enum {
    RP_TOTAL_JOINED,      // each time that a bot began to play, reconnections included
    RP_TOTAL_FAILED,      // attempts to join that came to nothing
    RP_TOTAL_DROPPED,     // connections that ended against the plan
    RP_TOTAL_LEFT,        // and those that ended by it
    RP_TOTAL_RECONNECTED, // planned returns that succeeded
    RP_TOTAL_SNAPSHOTS,
    RP_TOTAL_SNAPSHOTS_LOST,
    RP_TOTAL_TICKS, // predicted
    RP_TOTAL_CORRECTIONS,
    RP_TOTAL_ACTIVATIONS,
    RP_TOTAL_CONFIRMED,
    RP_TOTAL_REJECTED,
    RP_TOTAL_HITS,
    RP_TOTAL_DEATHS,
    RP_TOTAL_BYTES_DOWN,
    RP_TOTAL_BYTES_UP,
    RP_TOTAL_TOOL_CPU_US,

    // From here on they come from servers' metrics.
    RP_TOTAL_SERVER_TICKS_LATE,
    RP_TOTAL_SERVER_TICKS_SKIPPED,
    RP_TOTAL_SERVER_CPU_US,

    RP_TOTAL_COUNT
} rp_total;

// A sample is given in the unit named here, and kept in thousandths of it.
typedef enum {
    RP_MEASURE_JOIN_MS,         // from the first attempt to playing
    RP_MEASURE_CONFIRMATION_MS, // from a press to the server's answer
    RP_MEASURE_ROUND_TRIP_MS,   // of one client, once a second
    RP_MEASURE_SNAPSHOT_AGE_MS,
    RP_MEASURE_SNAPSHOT_GAP_MS, // between two arrivals at one client
    RP_MEASURE_CORRECTION_CM,   // how far a correction moved the body
    RP_MEASURE_DOWN_KBPS,       // of one client in one second
    RP_MEASURE_UP_KBPS,
    RP_MEASURE_LATENESS_MS, // how long after it was due the tool updated a bot

    // From here on they come from servers' metrics.
    RP_MEASURE_SERVER_TICK_MS, // each at the upper bound of the server's bucket
    RP_MEASURE_SERVER_MEMORY_MB,

    RP_MEASURE_COUNT
} rp_measure;

typedef struct {
    const char *key; // in files and thresholds
    const char *title;
    const char *unit;
    bool is_timed; // so that a late tool distorts it
} rp_quantity;

extern const rp_quantity rp_total_quantities[RP_TOTAL_COUNT];
extern const rp_quantity rp_measure_quantities[RP_MEASURE_COUNT];

typedef struct {
    const char *key;
    double percent;
} rp_percentile;

enum { RP_SHOWN_PERCENTILE_COUNT = 6 };

// Those that summaries give.
extern const rp_percentile rp_shown_percentiles[RP_SHOWN_PERCENTILE_COUNT];

typedef struct {
    char *text;
    uint64_t count;
} rp_name_count;

// How many there were of each, in the order of the texts' bytes. Empty when zeroed.
typedef RP_LIST(rp_name_count) rp_name_counts;

// Copies the text.
void rp_name_counts_add(rp_name_counts *census, const char *text, uint64_t count);
bool rp_name_counts_has(const rp_name_counts *census, const char *text);
void rp_name_counts_merge(rp_name_counts *census, const rp_name_counts *other);
void rp_name_counts_release(rp_name_counts *census);

// Empty when zeroed.
typedef struct {
    uint64_t totals[RP_TOTAL_COUNT];
    rp_samples measures[RP_MEASURE_COUNT];
    rp_name_counts troubles;
} rp_period;

void rp_period_merge(rp_period *period, const rp_period *other);
void rp_period_release(rp_period *period);

// NAN for a server's total if no server was read.
double rp_period_total(const rp_period *period, rp_total total);

// In the measure's unit. NAN if there are no samples, and INFINITY for one too large to hold.
double rp_period_percentile(const rp_period *period, rp_measure measure, double percent);
double rp_period_mean(const rp_period *period, rp_measure measure);

// From a measure's unit to what a histogram keeps, and back.
uint32_t rp_sample_of(double value);
double rp_sample_value(double sample);

// A copy for free() that is valid UTF-8 and has no control characters.
char *rp_printable_copy(const char *text);

#endif

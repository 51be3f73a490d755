// A histogram of whole numbers. Its buckets do not depend on its samples, and all that it holds is
// whole, so merging is exact: the result is the same as if one histogram had taken every sample.
#ifndef RP_BOTS_REPORT_HISTOGRAM_H
#define RP_BOTS_REPORT_HISTOGRAM_H

#include "base/memory.h"

// Counts and sums stop here, where a JSON number is still exact.
#define RP_LARGEST_TOTAL ((UINT64_C(1) << 53) - 1)

// Stands for any sample that is too large to hold.
#define RP_ENDLESS_SAMPLE UINT32_MAX

typedef enum {
    RP_GRAIN_FINE,   // a bucket keeps 7 leading bits, so a percentile is within 1/128
    RP_GRAIN_COARSE, // 5 bits, and within 1/32
    RP_GRAIN_EXACT
} rp_grain;

typedef struct {
    uint32_t least; // of the values that fall into it
    uint64_t count;
} rp_sample_bucket;

// Empty and fine when zeroed.
typedef struct {
    rp_grain grain;
    uint64_t count;
    uint64_t sum;
    uint32_t minimum;
    uint32_t maximum;
    RP_LIST(rp_sample_bucket) buckets; // those in use, rising
} rp_samples;

static inline uint64_t rp_total_add(uint64_t total, uint64_t more) {
    return more < RP_LARGEST_TOTAL - total ? total + more : RP_LARGEST_TOTAL;
}

// The least value of the bucket into which this one falls, and how many values that bucket spans.
uint32_t rp_grain_floor(rp_grain grain, uint32_t value);
uint32_t rp_grain_width(rp_grain grain, uint32_t value);

void rp_samples_add(rp_samples *samples, uint32_t value, uint64_t times);

// An empty histogram takes the other's grain. Otherwise the two must have the same.
void rp_samples_merge(rp_samples *samples, const rp_samples *other);

// The least sample that at least `percent` of them do not exceed, within the grain's error. The
// smallest and the largest sample are exact. 0 if there are none.
double rp_samples_percentile(const rp_samples *samples, double percent);

void rp_samples_release(rp_samples *samples);

#endif

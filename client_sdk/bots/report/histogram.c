#include "report/histogram.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

uint32_t rp_grain_width(rp_grain grain, uint32_t value) {
    static const int kept_bits[] = {
        [RP_GRAIN_FINE] = 7, [RP_GRAIN_COARSE] = 5, [RP_GRAIN_EXACT] = 32};
    int dropped_bits = 32 - __builtin_clz(value | 1) - kept_bits[grain];
    return dropped_bits > 0 ? 1U << dropped_bits : 1;
}

uint32_t rp_grain_floor(rp_grain grain, uint32_t value) {
    return value & ~(rp_grain_width(grain, value) - 1);
}

static uint32_t first_bucket_from(const rp_samples *samples, uint32_t least) {
    uint32_t low = 0;
    uint32_t high = samples->buckets.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (samples->buckets.items[middle].least < least) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_to_bucket(rp_samples *samples, rp_sample_bucket more) {
    uint32_t index = first_bucket_from(samples, more.least);
    uint32_t later_count = samples->buckets.count - index;
    if (later_count > 0 && samples->buckets.items[index].least == more.least) {
        uint64_t *count = &samples->buckets.items[index].count;
        *count = rp_total_add(*count, more.count);
        return;
    }
    (void)RP_LIST_PUSH(samples->buckets);
    rp_sample_bucket *bucket = &samples->buckets.items[index];
    memmove(bucket + 1, bucket, later_count * sizeof *bucket);
    *bucket = more;
}

static void add_totals(rp_samples *samples, const rp_samples *more) {
    if (samples->count == 0 || more->minimum < samples->minimum) {
        samples->minimum = more->minimum;
    }
    if (more->maximum > samples->maximum) {
        samples->maximum = more->maximum;
    }
    samples->count = rp_total_add(samples->count, more->count);
    samples->sum = rp_total_add(samples->sum, more->sum);
}

void rp_samples_add(rp_samples *samples, uint32_t value, uint64_t times) {
    if (times == 0) {
        return;
    }
    rp_samples more = {.count = rp_total_add(0, times), .minimum = value, .maximum = value};
    if (__builtin_mul_overflow(times, value, &more.sum)) {
        more.sum = RP_LARGEST_TOTAL;
    }
    add_totals(samples, &more);
    add_to_bucket(samples, (rp_sample_bucket){rp_grain_floor(samples->grain, value), more.count});
}

void rp_samples_merge(rp_samples *samples, const rp_samples *other) {
    if (other->count == 0) {
        return;
    }
    assert(samples->count == 0 || samples->grain == other->grain);
    samples->grain = other->grain;
    add_totals(samples, other);
    for (uint32_t index = 0; index < other->buckets.count; index++) {
        add_to_bucket(samples, other->buckets.items[index]);
    }
}

double rp_samples_percentile(const rp_samples *samples, double percent) {
    // 99.9 is not exact in binary, and must not push a whole rank up by one.
    const double shrinking = 1 - 1e-15;
    double rank = ceil(percent * (double)samples->count / 100 * shrinking);
    if (rank <= 1) {
        return samples->minimum;
    }
    uint64_t seen = 0;
    for (uint32_t index = 0; rank < (double)samples->count && index < samples->buckets.count;
         index++) {
        const rp_sample_bucket *bucket = &samples->buckets.items[index];
        seen += bucket->count;
        if ((double)seen >= rank) {
            double middle =
                bucket->least + (rp_grain_width(samples->grain, bucket->least) - 1) / 2.0;
            return fmin(fmax(middle, samples->minimum), samples->maximum);
        }
    }
    return samples->maximum;
}

void rp_samples_release(rp_samples *samples) {
    free(samples->buckets.items);
    *samples = (rp_samples){.grain = samples->grain};
}

#include "face/blinks.h"

#include "base/hash.h"
#include "face/ramp.h"

// The lids are shut for long enough that 30 frames a second show it.
static const float closing_seconds = 0.07F;
static const float shut_seconds = 0.035F;
static const float opening_seconds = 0.16F;

static const float shortest_gap_seconds = 2;
static const float longest_gap_seconds = 10;

// A run of blinks begins with one, and is drawn without regard to the others.
static const double run_seconds = 60;

float rp_blink_closure(double seconds, float depth) {
    return depth * rp_plateau((float)seconds, closing_seconds, closing_seconds + shut_seconds,
                              closing_seconds, opening_seconds);
}

// Short gaps are the commonest. None leaves less than the shortest before the run's end.
static float gap_of(uint32_t *generator, float seconds_left) {
    float longest = rp_min(longest_gap_seconds, seconds_left - shortest_gap_seconds);
    float chance = rp_random_fraction(generator);
    return longest < shortest_gap_seconds
               ? INFINITY
               : shortest_gap_seconds + (longest - shortest_gap_seconds) * chance * chance * chance;
}

float rp_idle_blink_closure(uint32_t seed, double seconds) {
    double runs = seconds / run_seconds + rp_random_fraction(&seed);
    double run = floor(runs);
    float within = (float)((runs - run) * run_seconds);
    uint32_t generator = rp_hash_pair(seed, (uint32_t)(int64_t)run);
    float began = 0;
    for (float gap; began + (gap = gap_of(&generator, (float)run_seconds - began)) <= within;) {
        began += gap;
    }
    float shortfall = rp_random_fraction(&generator);
    return rp_blink_closure(within - began, 1 - shortfall * shortfall / 2);
}

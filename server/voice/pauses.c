#include "voice/pauses.h"

#include "base/scalar.h"
#include "voice/cepstra.h"

// A pause is longer than the closure of a stop.
enum { LEAST_PAUSE_FRAMES = 18, STEADY_FRAMES = 10 };

#define INAUDIBLE_DB 42.0F
#define ABOVE_NOISE_DB 2.5F
#define LEAST_DEPTH_DB 10.0F

// The filter drops hum and rumble, and keeps weak fricatives apart from a room's noise.
static float *measure_powers(rp_arena *arena, const float *samples, uint32_t frame_count) {
    float *powers = RP_ARENA_NEW(arena, float, frame_count);
    for (uint32_t index = 1; index < frame_count * RP_FRAME_SAMPLES; index++) {
        float filtered = samples[index] - 0.7F * samples[index - 1];
        powers[index / RP_FRAME_SAMPLES] += filtered * filtered;
    }
    return powers;
}

static float power_ratio(float decibels) {
    return powf(10, decibels / 10);
}

// Just above the noise, which is the quietest stretch, provided that is well below the loudest.
static float find_threshold(const float *powers, uint32_t frame_count) {
    float loudest = 0;
    float quietest = FLT_MAX;
    for (uint32_t first = 0; first + STEADY_FRAMES <= frame_count; first++) {
        float mean = 0;
        for (uint32_t frame = first; frame < first + STEADY_FRAMES; frame++) {
            mean += powers[frame] / STEADY_FRAMES;
        }
        loudest = rp_max(loudest, mean);
        quietest = rp_min(quietest, mean);
    }
    return rp_clamp(quietest * power_ratio(ABOVE_NOISE_DB), loudest / power_ratio(INAUDIBLE_DB),
                    loudest / power_ratio(LEAST_DEPTH_DB));
}

const bool *rp_pauses_find(rp_arena *arena, const float *samples, uint32_t frame_count) {
    const float *powers = measure_powers(arena, samples, frame_count);
    float threshold = find_threshold(powers, frame_count);
    bool *is_quiet = RP_ARENA_NEW(arena, bool, frame_count);
    uint32_t first = 0;
    for (uint32_t frame = 0; frame <= frame_count; frame++) {
        if (frame < frame_count && powers[frame] <= threshold) {
            continue;
        }
        if (frame - first >= LEAST_PAUSE_FRAMES) {
            memset(&is_quiet[first], true, frame - first);
        }
        first = frame + 1;
    }
    return is_quiet;
}

#include "voice/prosody.h"

#include "base/scalar.h"
#include "voice/pitch.h"
#include "voice/statistics.h"
#include "voice/stress.h"

#include <kiss_fftr.h>

enum {
    STEP = RP_RECORDING_RATE / RP_PROSODY_RATE,
    WINDOW = 720, // nearly three periods of the lowest pitch
    TRANSFORM = 1024,
    NOISE_FRAMES = 15,
    BINS = TRANSFORM / 2 + 1,
    LAGS = RP_RECORDING_RATE / RP_LOWEST_PITCH_HZ + 2,
};

_Static_assert(WINDOW + LAGS <= TRANSFORM, "the correlation must not wrap round");

static const float BIN_HZ = (float)RP_RECORDING_RATE / TRANSFORM;
static const float BAND_EDGES_HZ[RP_BAND_COUNT + 1] = {100, 500, 1000, 2000, 3500, 8000};
static const float RUMBLE_HZ = 50;
static const float CLEAR_HARMONICS_HZ = 1200; // those above smear when the pitch moves
static const float LEAST_POWER = 1e-12F;

// How far below the loud vowels a pause begins: nearer in a noisy recording.
static const float WIDEST_RANGE_DB = 36;
static const float NARROWEST_RANGE_DB = 15;
static const float ABOVE_NOISE_DB = 4;

typedef struct {
    kiss_fftr_cfg forward;
    kiss_fftr_cfg inverse;
    float window[WINDOW];
    float window_correlation[TRANSFORM];
    float wave[TRANSFORM];
    kiss_fft_cpx bins[BINS];
} analyser;

// Leaves the power of each bin as its real part.
static void transform_to_power(analyser *work) {
    kiss_fftr(work->forward, work->wave, work->bins);
    for (uint32_t index = 0; index < BINS; index++) {
        kiss_fft_cpx bin = work->bins[index];
        work->bins[index] = (kiss_fft_cpx){bin.r * bin.r + bin.i * bin.i, 0};
    }
}

static void start_analyser(analyser *work) {
    work->forward = kiss_fftr_alloc(TRANSFORM, 0, NULL, NULL);
    work->inverse = kiss_fftr_alloc(TRANSFORM, 1, NULL, NULL);
    for (uint32_t index = 0; index < WINDOW; index++) {
        work->window[index] = 0.5F - 0.5F * cosf(2 * RP_PI * ((float)index + 0.5F) / WINDOW);
        work->wave[index] = work->window[index];
    }
    transform_to_power(work);
    kiss_fftri(work->inverse, work->bins, work->window_correlation);
}

static void take_frame(analyser *work, const rp_recording *recording, uint32_t frame) {
    memset(work->wave, 0, sizeof work->wave);
    for (uint32_t index = 0; index < WINDOW; index++) {
        int64_t sample = (int64_t)frame * STEP + index - WINDOW / 2;
        if (sample >= 0 && sample < recording->count) {
            work->wave[index] = recording->samples[sample] * work->window[index];
        }
    }
    transform_to_power(work);
}

// Half of the power is in the mirrored bins, and the window's own is its correlation at 0.
static float power_between(const analyser *work, float low_hz, float high_hz) {
    float sum = 0;
    uint32_t end = (uint32_t)(high_hz / BIN_HZ);
    for (uint32_t index = (uint32_t)(low_hz / BIN_HZ); index < end; index++) {
        sum += work->bins[index + 1].r;
    }
    return 2 * sum / work->window_correlation[0] + LEAST_POWER;
}

static rp_pitch_candidates find_candidates(analyser *work) {
    for (uint32_t index = 0; index < BINS; index++) {
        float hz = (float)index * BIN_HZ;
        float height = hz / CLEAR_HARMONICS_HZ;
        work->bins[index].r *= hz < RUMBLE_HZ ? 0 : 1 / (1 + height * height);
    }
    kiss_fftri(work->inverse, work->bins, work->wave);
    float scale = work->window_correlation[0] / (work->wave[0] + LEAST_POWER);
    for (uint32_t lag = 0; lag < LAGS; lag++) {
        work->wave[lag] *= scale / work->window_correlation[lag];
    }
    return rp_pitch_candidates_in(work->wave);
}

static float softest_spell_db(const rp_measurements *levels) {
    float softest_db = FLT_MAX;
    for (uint32_t first = 0; first + NOISE_FRAMES <= levels->count; first++) {
        float sum = 0;
        for (uint32_t index = first; index < first + NOISE_FRAMES; index++) {
            sum += levels->items[index];
        }
        softest_db = rp_min(softest_db, sum / NOISE_FRAMES);
    }
    return softest_db;
}

// The softest spell is noise unless other frames go well below it, as in a take that has no pause.
// Digital silence around a take says nothing of its noise.
static float range_below(const rp_prosody *prosody, float loud_db) {
    rp_measurements levels = {0};
    for (uint32_t frame = 0; frame < prosody->frame_count; frame++) {
        if (prosody->frames[frame].level_db > loud_db - 2 * WIDEST_RANGE_DB) {
            *RP_LIST_PUSH(levels) = prosody->frames[frame].level_db;
        }
    }
    float noise_db = softest_spell_db(&levels);
    bool is_noise = noise_db - rp_quantile(&levels, 0.05F) < ABOVE_NOISE_DB;
    rp_free(levels.items);
    float range_db = is_noise ? loud_db - noise_db - ABOVE_NOISE_DB : WIDEST_RANGE_DB;
    return rp_clamp(range_db, NARROWEST_RANGE_DB, WIDEST_RANGE_DB);
}

// The level that the loudest tenth of a second exceeds, which a click does not sway.
static float loud_level_db(const rp_prosody *prosody) {
    rp_measurements levels = {0};
    for (uint32_t frame = 0; frame < prosody->frame_count; frame++) {
        *RP_LIST_PUSH(levels) = prosody->frames[frame].level_db;
    }
    float share = 1 - RP_PROSODY_RATE / 10.0F / (float)prosody->frame_count;
    float loud_db = rp_quantile(&levels, rp_max(share, 0.8F));
    loud_db = rp_max(loud_db, levels.items[levels.count - 1] - WIDEST_RANGE_DB / 2);
    rp_free(levels.items);
    return loud_db;
}

static void set_loudness(rp_prosody *prosody) {
    float loud_db = loud_level_db(prosody);
    float range_db = range_below(prosody, loud_db);
    for (uint32_t index = 0; index < prosody->frame_count; index++) {
        rp_prosody_frame *frame = &prosody->frames[index];
        frame->loudness = rp_clamp(1 + (frame->level_db - loud_db) / range_db, 0, 1);
    }
}

rp_prosody rp_prosody_measure(const rp_recording *recording, rp_arena *arena) {
    rp_prosody prosody = {.frame_count = recording->count / STEP + 1};
    prosody.frames = RP_ARENA_NEW(arena, rp_prosody_frame, prosody.frame_count);
    rp_pitch_candidates *candidates = rp_allocate(prosody.frame_count, sizeof *candidates);
    analyser work = {0};
    start_analyser(&work);
    for (uint32_t index = 0; index < prosody.frame_count; index++) {
        rp_prosody_frame *frame = &prosody.frames[index];
        take_frame(&work, recording, index);
        float power = power_between(&work, RUMBLE_HZ, BAND_EDGES_HZ[0]);
        for (uint32_t band = 0; band < RP_BAND_COUNT; band++) {
            frame->band_power[band] =
                power_between(&work, BAND_EDGES_HZ[band], BAND_EDGES_HZ[band + 1]);
            power += frame->band_power[band];
        }
        frame->level_db = 10 * log10f(power);
        candidates[index] = find_candidates(&work);
    }
    kiss_fftr_free(work.forward);
    kiss_fftr_free(work.inverse);
    set_loudness(&prosody);
    rp_pitch_choose(&prosody, candidates);
    rp_free(candidates);
    rp_stress_find(&prosody, arena);
    return prosody;
}

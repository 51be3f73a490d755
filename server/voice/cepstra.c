#include "voice/cepstra.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <sphinxbase/err.h>
#include <sphinxbase/fe.h>

// The margin centres each window of 410 samples on its frame.
enum { MARGIN_SAMPLES = (410 - RP_FRAME_SAMPLES) / 2 };

// At one level whatever the recording's. A faint noise keeps digital silence, which the model has
// never heard, from the logarithm.
static int16_t *to_whole_numbers(const float *samples, uint32_t count) {
    const float peak_level = 16000;
    float peak = 1e-6F;
    for (uint32_t index = 0; index < count; index++) {
        peak = rp_max(peak, fabsf(samples[index]));
    }
    int16_t *numbers = rp_allocate(count + 2 * MARGIN_SAMPLES, sizeof *numbers);
    uint32_t noise = 1;
    for (uint32_t index = 0; index < count + 2 * MARGIN_SAMPLES; index++) {
        uint32_t source = index - MARGIN_SAMPLES;
        float sample = source < count ? samples[source] / peak * peak_level : 0;
        noise = noise * 1664525 + 1013904223;
        numbers[index] = (int16_t)(rp_round(sample) + (int32_t)(noise >> 29) - 4);
    }
    return numbers;
}

// The settings are those that the model was trained with.
static void run_front_end(const float *samples, uint32_t frame_count, rp_cepstrum *frames) {
    err_set_logfp(NULL);
    cmd_ln_t *settings =
        cmd_ln_init(NULL, fe_get_args(), TRUE, "-lowerf", "130", "-upperf", "6800", "-nfilt", "25",
                    "-transform", "dct", "-lifter", "22", "-remove_silence", "no", NULL);
    fe_t *front_end = fe_init_auto_r(settings);
    mfcc_t **rows = rp_allocate(frame_count, sizeof *rows);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        rows[frame] = frames[frame].streams[0];
    }
    int16_t *numbers = to_whole_numbers(samples, frame_count * RP_FRAME_SAMPLES);
    const int16_t *next = numbers;
    size_t left = frame_count * RP_FRAME_SAMPLES + 2 * MARGIN_SAMPLES;
    int32_t row_count = (int32_t)frame_count;
    fe_start_utt(front_end);
    fe_process_frames(front_end, &next, &left, rows, &row_count, NULL);
    rp_free(numbers);
    rp_free((void *)rows);
    fe_free(front_end);
    cmd_ln_free_r(settings);
}

// The mean is of the nearest few seconds, since the voice may change in a long line.
static void remove_mean(rp_cepstrum *frames, uint32_t count, const bool *is_quiet, int axis) {
    enum { WINDOW_FRAMES = 400 };
    struct {
        double sum;
        uint32_t count;
    } *before = rp_allocate(count + 1, sizeof *before);
    for (uint32_t frame = 0; frame < count; frame++) {
        before[frame + 1] = before[frame];
        before[frame + 1].sum += is_quiet[frame] ? 0 : frames[frame].streams[0][axis];
        before[frame + 1].count += !is_quiet[frame];
    }
    for (uint32_t frame = 0; frame < count; frame++) {
        uint32_t end = rp_min_u32(rp_max_u32(frame + WINDOW_FRAMES / 2, WINDOW_FRAMES), count);
        uint32_t first = end - rp_min_u32(end, WINDOW_FRAMES);
        uint32_t counted = rp_max_u32(before[end].count - before[first].count, 1);
        frames[frame].streams[0][axis] -= (float)((before[end].sum - before[first].sum) / counted);
    }
    rp_free(before);
}

static void differentiate(rp_cepstrum *frames, uint32_t count, int axis) {
    enum { REACH = 3 };
    for (uint32_t frame = 0; frame < count; frame++) {
        float window[2 * REACH + 1];
        for (uint32_t index = 0; index < RP_COUNT_OF(window); index++) {
            uint32_t source = rp_min_u32(rp_max_u32(frame + index, REACH) - REACH, count - 1);
            window[index] = frames[source].streams[0][axis];
        }
        const float *now = &window[REACH];
        frames[frame].streams[1][axis] = now[2] - now[-2];
        frames[frame].streams[2][axis] = (now[3] - now[-1]) - (now[1] - now[-3]);
    }
}

rp_cepstrum *rp_cepstra_measure(rp_arena *arena, const float *samples, uint32_t frame_count,
                                const bool *is_quiet) {
    rp_cepstrum *frames = RP_ARENA_NEW(arena, rp_cepstrum, frame_count);
    run_front_end(samples, frame_count, frames);
    for (int axis = 0; axis < RP_CEPSTRUM_SIZE; axis++) {
        remove_mean(frames, frame_count, is_quiet, axis);
        differentiate(frames, frame_count, axis);
    }
    return frames;
}

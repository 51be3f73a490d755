#include "app/scaler.h"

#include <math.h>
#include <stdlib.h>

// Each step takes this share off the width and the height.
#define STEP 0.05F
enum { MOST_STEPS = 12, LEAST_SAMPLES = 5 };

#define SAMPLING_SECONDS 0.5F
#define TRIAL_SECONDS 3.0F
#define LONGEST_PATIENCE_SECONDS 60.0F

// Shares of the budget: it shrinks above the first, and aims at the second.
#define TOO_FULL 0.95F
#define FULL_ENOUGH 0.85F

// A display shows a frame for a whole number of its own, so a rate between two of those needs the
// faster one. A display of 59.94 Hz, which is reported as 59, is taken to reach 30.
float rp_scaler_budget(float target_rate, float refresh_rate) {
    if (refresh_rate <= 0) {
        return 1 / target_rate;
    }
    return fmaxf(floorf((refresh_rate + 1) / target_rate), 1) / refresh_rate;
}

static float scale_at(int steps) {
    return 1 - STEP * (float)steps;
}

static int compare_seconds(const void *first, const void *second) {
    float difference = *(const float *)first - *(const float *)second;
    return (difference > 0) - (difference < 0);
}

// The largest size that fits if all the cost is in the pixels. Since some is not, it errs towards
// the present size whichever way it goes, and so does not overshoot.
static int fitting_steps(int steps, float fullness) {
    float scale = scale_at(steps) * sqrtf(FULL_ENOUGH / fullness);
    return (int)fminf(fmaxf(ceilf((1 - scale) / STEP), 0), MOST_STEPS);
}

// If growing has to be undone at once, it waits twice as long before it tries again.
static void shrink(rp_scaler *scaler, int steps) {
    if (scaler->is_trying) {
        scaler->patience_seconds =
            fminf(fmaxf(2 * scaler->patience_seconds, 4), LONGEST_PATIENCE_SECONDS);
    }
    scaler->is_trying = false;
    scaler->steps = steps;
    scaler->steady_seconds = 0;
}

static void grow(rp_scaler *scaler, int steps) {
    bool is_waiting = !scaler->is_trying && scaler->steady_seconds < scaler->patience_seconds;
    if (is_waiting && scaler->steps <= scaler->proven_steps) {
        return;
    }
    if (!is_waiting) {
        scaler->proven_steps = scaler->steps;
    }
    scaler->is_trying = !is_waiting;
    scaler->steps = is_waiting && steps < scaler->proven_steps ? scaler->proven_steps : steps;
    scaler->steady_seconds = 0;
}

static void judge(rp_scaler *scaler, float fullness) {
    int steps = fitting_steps(scaler->steps, fullness);
    if (steps > scaler->steps && fullness > TOO_FULL) {
        shrink(scaler, steps);
    } else if (steps < scaler->steps) {
        grow(scaler, steps);
    } else if (scaler->is_trying && scaler->steady_seconds > TRIAL_SECONDS) {
        scaler->is_trying = false;
        scaler->patience_seconds = 0;
    }
}

// It goes by the median, so that a few slow frames, as when shaders compile, change nothing.
void rp_scaler_update(rp_scaler *scaler, float budget_seconds, float work_seconds,
                      float frame_seconds) {
    scaler->samples[scaler->sample_count++] = fmaxf(work_seconds, 1e-6F);
    scaler->sampled_seconds += frame_seconds;
    scaler->steady_seconds += frame_seconds;
    size_t count = scaler->sample_count;
    bool has_enough = count >= LEAST_SAMPLES && scaler->sampled_seconds >= SAMPLING_SECONDS;
    if (has_enough || count == RP_SCALER_SAMPLES) {
        qsort(scaler->samples, count, sizeof scaler->samples[0], compare_seconds);
        judge(scaler, scaler->samples[count / 2] / budget_seconds);
        scaler->sample_count = 0;
        scaler->sampled_seconds = 0;
    }
}

float rp_scaler_shrinkage(const rp_scaler *scaler) {
    return 1 - scale_at(scaler->steps);
}

// Dynamic resolution: chooses the size at which the world is drawn, from what frames have cost.
#ifndef RP_VIEWER_APP_SCALER_H
#define RP_VIEWER_APP_SCALER_H

#include <stdbool.h>
#include <stddef.h>

enum { RP_SCALER_SAMPLES = 128 };

// Zeroed, it is at the full size.
typedef struct {
    int steps; // down from the full size
    size_t sample_count;
    float samples[RP_SCALER_SAMPLES];
    float sampled_seconds;
    float steady_seconds;   // since the last change
    float patience_seconds; // before it grows beyond the proven size
    int proven_steps;       // where it last grew from
    bool is_trying;         // it has just grown
} rp_scaler;

// The seconds that a frame may take. `refresh_rate` is 0 if frames do not wait for the display.
float rp_scaler_budget(float target_rate, float refresh_rate);

// Tells it of a frame. Its work leaves out any wait, as for the display, and its length does not.
void rp_scaler_update(rp_scaler *scaler, float budget_seconds, float work_seconds,
                      float frame_seconds);

// For rp_frame.
float rp_scaler_shrinkage(const rp_scaler *scaler);

#endif

// Puts finished frames in the window. With a target rate it also times them, for dynamic
// resolution.
#ifndef RP_VIEWER_APP_PRESENTER_H
#define RP_VIEWER_APP_PRESENTER_H

#include "app/scaler.h"
#include "app/window.h"

// It is ready when zeroed.
typedef struct {
    float target_rate; // 0 for none
    Uint64 start_count;
    float frame_seconds; // of the frame before
    rp_scaler scaler;
} rp_presenter;

// Before any of a frame's work.
void rp_presenter_begin(rp_presenter *presenter);
void rp_presenter_show(rp_presenter *presenter, const rp_window *window, const rp_image *finished);

#endif

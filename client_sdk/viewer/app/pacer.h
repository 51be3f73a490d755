// Begins frames at even steps.
#ifndef RP_VIEWER_APP_PACER_H
#define RP_VIEWER_APP_PACER_H

enum { RP_MOST_FRAMES_IN_SECOND = 1000 };

// It is ready when zeroed.
typedef struct {
    double due_seconds; // when the last frame was to begin
} rp_pacer;

// When the next frame is to begin. Small delays are made up for, so the rate does not drift. After
// a long one it starts afresh, and does not hurry through the frames that it missed.
double rp_pacer_next(rp_pacer *pacer, int frames_in_second, double now_seconds);

// Returns at that time. A rate of 0 only keeps a driver that never waits from spinning.
void rp_pacer_wait(rp_pacer *pacer, int frames_in_second);

#endif

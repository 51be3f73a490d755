#include "app/pacer.h"

#include "scene/clock.h"

#include <SDL.h>
#include <stdbool.h>
#include <time.h>

enum { UNPACED_FRAMES_IN_SECOND = 400 };

// Of a frame: how late one may begin without putting off those that follow.
static const double leeway = 0.25;

// A sleep tends to last up to this much longer than asked, so the last stretch is spent awake.
static const double oversleep_seconds = 0.0003;

double rp_pacer_next(rp_pacer *pacer, int frames_in_second, double now_seconds) {
    double period = 1.0 / frames_in_second;
    double due = pacer->due_seconds + period;
    pacer->due_seconds = now_seconds > due + leeway * period ? now_seconds : due;
    return pacer->due_seconds;
}

void rp_pacer_wait(rp_pacer *pacer, int frames_in_second) {
    bool is_paced = frames_in_second > 0;
    double due = rp_pacer_next(pacer, is_paced ? frames_in_second : UNPACED_FRAMES_IN_SECOND,
                               rp_now_seconds());
    for (double left; (left = due - rp_now_seconds()) > 0;) {
        double asleep = SDL_min(is_paced ? left - oversleep_seconds : left, 0.5);
        if (asleep > 0) {
            nanosleep(&(struct timespec){.tv_nsec = (long)(asleep * 1e9)}, NULL);
        }
    }
}

#include "app/presenter.h"

static float seconds_since_start(const rp_presenter *presenter) {
    Uint64 counts = SDL_GetPerformanceCounter() - presenter->start_count;
    return (float)counts / (float)SDL_GetPerformanceFrequency();
}

void rp_presenter_begin(rp_presenter *presenter) {
    presenter->frame_seconds = presenter->start_count != 0 ? seconds_since_start(presenter) : 0;
    presenter->start_count = SDL_GetPerformanceCounter();
}

static float finish_work(const rp_presenter *presenter) {
    glFinish();
    return seconds_since_start(presenter);
}

// 0 if frames do not wait for the display.
static float refresh_rate_of(const rp_window *window) {
    SDL_DisplayMode mode;
    bool waits = SDL_GL_GetSwapInterval() != 0 &&
                 SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return waits ? (float)mode.refresh_rate : 0;
}

static void show(const rp_window *window, const rp_image *finished) {
    rp_image_show(finished, rp_window_pixels(window));
    SDL_GL_SwapWindow(window->handle);
}

// The clock stops before anything touches the window, which is where a driver waits for the
// display. Only a software driver that does not wait has work to count there: it copies the frame.
void rp_presenter_show(rp_presenter *presenter, const rp_window *window, const rp_image *finished) {
    if (presenter->target_rate == 0) {
        show(window, finished);
        return;
    }
    float drawn_seconds = finish_work(presenter);
    show(window, finished);
    float shown_seconds = finish_work(presenter);
    float refresh_rate = refresh_rate_of(window);
    rp_scaler_update(&presenter->scaler, rp_scaler_budget(presenter->target_rate, refresh_rate),
                     window->is_software && refresh_rate == 0 ? shown_seconds : drawn_seconds,
                     presenter->frame_seconds);
}

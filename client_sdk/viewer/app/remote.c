#include "app/remote.h"

static const double skip_seconds = 5;

// A speed beyond either end is refused, and so stays as it is.
bool rp_remote_press(rp_client *client, rp_key key) {
    const double tenths = 10;
    rp_playback_info info;
    if (!rp_client_playback(client, &info)) {
        return false;
    }
    if (key == SDL_SCANCODE_SPACE) {
        rp_client_playback_pause(client, !info.is_paused);
    } else if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        rp_client_playback_speed(client, info.speed * (key == SDL_SCANCODE_UP ? 2 : 0.5F));
    } else if (key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT) {
        rp_client_playback_seek(client,
                                info.seconds + (key == SDL_SCANCODE_LEFT ? -1 : 1) * skip_seconds);
    } else if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0) {
        int digit = key == SDL_SCANCODE_0 ? 0 : key - SDL_SCANCODE_1 + 1;
        rp_client_playback_seek(client, info.length_seconds * digit / tenths);
    } else {
        return false;
    }
    return true;
}

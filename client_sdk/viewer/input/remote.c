#include "input/remote.h"

static const double skip_seconds = 5;

// A speed beyond either end is refused, and so stays as it is.
bool rp_remote_press(rp_client *client, rp_view_command command, rp_key key) {
    const double tenths = 10;
    rp_playback_info info;
    if (!rp_client_playback(client, &info)) {
        return false;
    }
    if (command == RP_COMMAND_PAUSE) {
        rp_client_playback_pause(client, !info.is_paused);
    } else if (command == RP_COMMAND_FASTER || command == RP_COMMAND_SLOWER) {
        rp_client_playback_speed(client, info.speed * (command == RP_COMMAND_FASTER ? 2 : 0.5F));
    } else if (command == RP_COMMAND_SKIP_BACK || command == RP_COMMAND_SKIP_ON) {
        rp_client_playback_seek(client, info.seconds + (command == RP_COMMAND_SKIP_BACK ? -1 : 1) *
                                                           skip_seconds);
    } else if (command == RP_COMMANDS && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0) {
        int digit = key == SDL_SCANCODE_0 ? 0 : key - SDL_SCANCODE_1 + 1;
        rp_client_playback_seek(client, info.length_seconds * digit / tenths);
    } else {
        return false;
    }
    return true;
}

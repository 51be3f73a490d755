// Where a replay is, and how to steer it.
#include "hud/hud.h"

static const char *state_of(const rp_playback_info *info) {
    if (info->has_ended) {
        return "Ended";
    }
    return info->is_paused ? "Paused" : "Replay";
}

void rp_playback_bar_draw(rp_canvas *canvas, const rp_client *client, const rp_bindings *bindings) {
    rp_playback_info info;
    if (!rp_client_playback(client, &info)) {
        return;
    }
    float left = canvas->width / 2 - 260;
    float top = canvas->height - 160;
    int seconds = (int)info.seconds;
    int length = (int)info.length_seconds;
    rp_canvas_panel(canvas, (rp_rectangle){left, top, 520, 70}, 9, RP_BACKING);
    rp_canvas_text(canvas, left + 14, top + 17, (rp_pen){16, RP_INK, RP_ALIGN_LEFT, 240},
                   "%s   x%g", state_of(&info), (double)info.speed);
    rp_canvas_text(canvas, left + 506, top + 17, (rp_pen){16, RP_INK, RP_ALIGN_RIGHT, 240},
                   "%d:%02d / %d:%02d", seconds / 60, seconds % 60, length / 60, length % 60);
    rp_canvas_bar(canvas, (rp_rectangle){left + 14, top + 31, 492, 8},
                  info.length_seconds > 0 ? (float)(info.seconds / info.length_seconds) : 1,
                  RP_INK_GOLD);
    const rp_hint hints[] = {{RP_COMMAND_PAUSE, "Pause"},
                             {RP_COMMAND_SKIP_BACK, "Back"},
                             {RP_COMMAND_SKIP_ON, "On"},
                             {RP_COMMAND_SLOWER, "x0.5"},
                             {RP_COMMAND_FASTER, "x2"}};
    rp_hints_draw(canvas, top + 54, bindings, hints, SDL_arraysize(hints));
}

// What fills the window while there is no game to show.
#ifndef RP_VIEWER_HUD_SCREENS_H
#define RP_VIEWER_HUD_SCREENS_H

#include "hud/canvas.h"

typedef struct {
    const char *headline;
    const char *detail;
    float progress; // from 0 to 1; below 0 if it is not known
} rp_waiting;

void rp_screen_draw_backdrop(rp_canvas *canvas, float opacity);

// `seconds` is on any clock.
void rp_screen_draw_waiting(rp_canvas *canvas, rp_waiting waiting, double seconds);

#endif

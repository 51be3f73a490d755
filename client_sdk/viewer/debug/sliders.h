// Sliders for a simulated round trip, jitter and loss.
#ifndef RP_VIEWER_DEBUG_SLIDERS_H
#define RP_VIEWER_DEBUG_SLIDERS_H

#include "debug/column.h"

#include <SDL.h>

typedef enum { RP_SLIDER_LAG, RP_SLIDER_JITTER, RP_SLIDER_LOSS, RP_SLIDERS } rp_slider;

typedef struct {
    rp_impairment impairment;
    rp_slider chosen;
    bool is_dragging;
    rp_rectangle room; // where they were last drawn
    vec2s canvas_size;
} rp_sliders;

// Whether it took the event, which may have changed the impairment. `window` is the size in the
// mouse's units, or zero while the mouse is held and has no place.
bool rp_sliders_hear(rp_sliders *sliders, const SDL_Event *event, vec2s window);
void rp_sliders_draw(rp_sliders *sliders, rp_column *column);

#endif

// Where a preview stands in its cutscene, and the keys and the mouse that move it.
#ifndef RP_VIEWER_CUTSCENE_TRANSPORT_H
#define RP_VIEWER_CUTSCENE_TRANSPORT_H

#include "hud/canvas.h"
#include "riposte/cutscenes.h"

#include <SDL.h>

// Zeroed, it stands at the start.
typedef struct {
    double seconds;
    bool is_playing;
    bool loops;
    bool is_dragged;
    bool hides_time_line;
} rp_transport;

uint32_t rp_transport_frame(const rp_transport *transport, const rp_cutscene *cutscene);

// The frame is clamped to the cutscene.
void rp_transport_go_to(rp_transport *transport, const rp_cutscene *cutscene, int64_t frame);

// NULL if none has that name.
const rp_cutscene_cut *rp_cut_named(const rp_cutscene *cutscene, const char *name, size_t length);

// "N", "CUT" or "CUT:N". Prints why it fails.
bool rp_transport_go_to_named(rp_transport *transport, const rp_cutscene *cutscene,
                              const char *text);

// At the end it starts again, or stops on the last frame.
void rp_transport_advance(rp_transport *transport, const rp_cutscene *cutscene, double seconds);

// `track` is the time line's, in the units of the mouse.
void rp_transport_hear(rp_transport *transport, const rp_cutscene *cutscene, const SDL_Event *event,
                       rp_rectangle track);

#endif

// The debug views together.
#ifndef RP_VIEWER_DEBUG_DEBUG_H
#define RP_VIEWER_DEBUG_DEBUG_H

#include "debug/actor_state.h"
#include "debug/choice.h"
#include "debug/net_graph.h"
#include "debug/pass_table.h"
#include "debug/sliders.h"

// It is ready when zeroed, but for the choice and the sliders' impairment.
typedef struct {
    rp_debug_choice choice;
    rp_net_graph graph;
    rp_sliders sliders;
    rp_actor_state state;
    rp_pass_table passes;
    rp_inspection inspection;
} rp_debug;

// Whether it took the event. `window` is as for rp_sliders_hear.
bool rp_debug_hear(rp_debug *debug, const SDL_Event *event, rp_client *client, vec2s window);

// Once a frame, and then the drawing.
void rp_debug_read(rp_debug *debug, const rp_scene *scene, const rp_camera *camera,
                   rp_timing *timing);
void rp_debug_draw(rp_debug *debug, rp_canvas *canvas);

#endif

// Which debug views are shown, by the command line and by keys.
#ifndef RP_VIEWER_DEBUG_CHOICE_H
#define RP_VIEWER_DEBUG_CHOICE_H

#include "render/inspection.h"
#include "render/timing.h"

#include <SDL.h>

typedef enum { RP_NET_HIDDEN, RP_NET_GRAPH, RP_NET_GRAPH_AND_SLIDERS } rp_net_view;

// Nothing is shown when it is zeroed.
typedef struct {
    bool skeletons;
    bool hit_boxes;
    bool ghosts;
    bool state;
    int channels; // RP_SHOWS_
    rp_timing_mode passes;
    rp_net_view net;
} rp_debug_choice;

// Adds the views that a list names, with commas between. Prints why it fails.
bool rp_debug_choice_parse(rp_debug_choice *choice, const char *list);

// Whether it is one of F3 to F9. With Shift, a key that has several steps goes back.
bool rp_debug_choice_press(rp_debug_choice *choice, SDL_Keysym key);

#endif

// Puts the player's settings into force.
#ifndef RP_VIEWER_APP_ADJUSTING_H
#define RP_VIEWER_APP_ADJUSTING_H

#include "app/state.h"

// Reads the file, and lays the flags over it. False only if --save-settings fails.
bool rp_viewer_load_settings(rp_viewer *view);

// Makes the renderer and its font, in a fresh context. Prints why it fails.
bool rp_viewer_start_drawing(rp_viewer *view);

// In each frame, with the client taken.
void rp_viewer_adjust(rp_viewer *view);

#endif

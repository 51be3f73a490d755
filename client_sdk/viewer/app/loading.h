// Makes what the viewer needs of a game and its art, and frees it again.
#ifndef RP_VIEWER_APP_LOADING_H
#define RP_VIEWER_APP_LOADING_H

#include "app/state.h"

// Reads the stage from the art as it is now.
void rp_viewer_load_art(rp_viewer *view);

// Takes the client's art as it is now. The level and the ruins, which need none, stay.
void rp_viewer_renew_art(rp_viewer *view);

// Prints its new problems, which a preview also keeps.
void rp_viewer_warn_of_art(rp_viewer *view);

// After a join or a reload, in place of the last game. `wanted_pawn` may be NULL.
void rp_viewer_load_game(rp_viewer *view, const char *wanted_pawn);
void rp_viewer_forget_game(rp_viewer *view);

#endif

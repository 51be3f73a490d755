// The connection as the player sees it: the wait, the loss, the end, and another try.
#ifndef RP_VIEWER_APP_JOINING_H
#define RP_VIEWER_APP_JOINING_H

#include "app/state.h"

// A run that counts its frames ends with its connection. Any other stays, and says why.
void rp_viewer_hear_connection(rp_viewer *view, const rp_event *event);

// Does what the player has chosen in the menu: to try again, or to quit.
void rp_viewer_heed_menu(rp_viewer *view);

// Over the HUD and under the menu.
void rp_viewer_draw_connection(rp_viewer *view);

#endif

// Hands the events of the game and of the window to those who want them.
#ifndef RP_VIEWER_APP_HEARING_H
#define RP_VIEWER_APP_HEARING_H

#include "app/state.h"

void rp_viewer_hear(rp_viewer *view);

#endif

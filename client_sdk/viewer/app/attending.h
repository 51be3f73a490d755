// Shows the cutscene that the session plays. All of these need the client taken.
#ifndef RP_VIEWER_APP_ATTENDING_H
#define RP_VIEWER_APP_ATTENDING_H

#include "app/state.h"

// Once a frame, after the scene is read. Afterwards `performance.cutscene` is that which is to be
// shown, at the server's time, or NULL.
void rp_viewer_attend(rp_viewer *view);

// At its end the camera faces as the body has been left, whatever the mouse did meanwhile.
void rp_viewer_hear_cutscene(rp_viewer *view, const rp_staging_event *event);

// Takes out of this frame's scene the actors that roles are drawn for, and the players who have no
// role and would only stand about in the set.
void rp_viewer_clear_set(rp_viewer *view);

// In the place of the HUD: the bars or a screen to wait at, and the vote.
void rp_viewer_draw_attendance(rp_viewer *view);

#endif

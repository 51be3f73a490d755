#ifndef RP_VIEWER_APP_VIEWER_H
#define RP_VIEWER_APP_VIEWER_H

#include "app/state.h"

// Plays until the window is closed, the frames are drawn or the connection ends. Gives false,
// having printed why, if that was no normal end.
bool rp_viewer_run(const rp_view_options *options);

// For one who draws the frames itself. NULL after printing why it fails.
rp_viewer *rp_viewer_open(const rp_view_options *options);
void rp_viewer_close(rp_viewer *view);

// Into `renderer.finished`: the world, or the movie that stands for it. Prints why it fails.
bool rp_viewer_draw(rp_viewer *view, const rp_frame *frame);

#endif

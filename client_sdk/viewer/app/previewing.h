// The frames of --cutscene.
#ifndef RP_VIEWER_APP_PREVIEWING_H
#define RP_VIEWER_APP_PREVIEWING_H

#include "app/state.h"

// Prints why it fails. A cutscene with a mistake fails only a run that counts its frames: otherwise
// the viewer waits for the files to change, and `performance.cutscene` is NULL until then.
bool rp_viewer_start_preview(rp_viewer *view);

// The cutscene at that time, with its bars, its fade and its subtitles, for rp_viewer_draw.
// `performance.frame` and rp_viewer_chorus are then of that time too. The result does not depend on
// any clock. If there is no memory, the viewer has failed.
rp_frame rp_viewer_compose_cutscene(rp_viewer *view, double seconds, rp_extent size);

// The same at the time that the keys and the mouse have chosen, with the time line and any
// problems.
rp_frame rp_viewer_compose_preview(rp_viewer *view, rp_extent size);

#endif

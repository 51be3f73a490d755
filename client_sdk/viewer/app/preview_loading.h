// Reads a preview's files, at first and whenever they change.
#ifndef RP_VIEWER_APP_PREVIEW_LOADING_H
#define RP_VIEWER_APP_PREVIEW_LOADING_H

#include "app/state.h"

// If the cutscene has a mistake, the last one that had none stays. Mistakes are printed, and kept
// as the preview's problems. False only if there is no memory.
bool rp_viewer_load_preview(rp_viewer *view);

#endif

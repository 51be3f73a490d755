// Renders a cutscene frame by frame, with no clock, for --render.
#ifndef RP_VIEWER_APP_RENDERING_H
#define RP_VIEWER_APP_RENDERING_H

#include "app/options.h"

// Prints its progress, and why it fails.
bool rp_viewer_render(const rp_view_options *options);

#endif

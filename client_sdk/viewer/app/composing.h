// The only part of a frame that uses the SDK: it ends with all that the renderer needs.
#ifndef RP_VIEWER_APP_COMPOSING_H
#define RP_VIEWER_APP_COMPOSING_H

#include "app/state.h"

rp_frame rp_viewer_compose(rp_viewer *view, rp_extent size);

#endif

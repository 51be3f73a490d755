// The cuts and the gameplay events of a preview, its place among them, and its keys.
#ifndef RP_VIEWER_CUTSCENE_TIME_LINE_H
#define RP_VIEWER_CUTSCENE_TIME_LINE_H

#include "cutscene/marks.h"
#include "cutscene/transport.h"

enum { RP_TIME_LINE_HEIGHT = 92 };

// Where the cuts are, along the bottom of the canvas.
rp_rectangle rp_time_line_track(const rp_canvas *canvas);

void rp_time_line_draw(rp_canvas *canvas, const rp_cutscene *cutscene,
                       const rp_cutscene_frame *frame, const rp_transport *transport,
                       const rp_marks *marks);

#endif

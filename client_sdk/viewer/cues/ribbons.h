// Trails and lines. A trail is sampled at even steps of time, whatever the frame rate.
#ifndef RP_VIEWER_CUES_RIBBONS_H
#define RP_VIEWER_CUES_RIBBONS_H

#include "cues/paint.h"

// Takes the samples that were due since the last frame.
void rp_trail_sample(rp_live_element *trail);

void rp_paint_trail(const rp_brush *with, const rp_live_element *trail);
void rp_paint_line(const rp_brush *with, const rp_live_element *line);

#endif

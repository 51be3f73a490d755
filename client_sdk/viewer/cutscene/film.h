// What a cutscene's camera and post-processing make of a frame. The whole film is always seen:
// black bars fill the rest of the window.
#ifndef RP_VIEWER_CUTSCENE_FILM_H
#define RP_VIEWER_CUTSCENE_FILM_H

#include "render/frame.h"

// For a window of that aspect.
rp_lens rp_film_lens(const rp_cutscene_camera *camera, float aspect);

// Sets the frame's focus, grade, exposure and bloom, on top of its stage's and its wishes.
void rp_film_develop(const rp_cutscene_frame *shown, rp_frame *frame);

// The fade and the bars.
void rp_film_mask(const rp_cutscene_frame *shown, rp_canvas *canvas);

// Covers all of the canvas.
void rp_film_cover(rp_canvas *canvas, rp_colour colour);

#endif

// What is being said nearby, and by whom.
#ifndef RP_VIEWER_HUD_SUBTITLES_H
#define RP_VIEWER_HUD_SUBTITLES_H

#include "hud/canvas.h"
#include "scene/talk.h"

// Gives the bottom for one above it.
float rp_subtitle_draw(rp_canvas *canvas, const char *text, float size, float bottom);

// They stack upwards from `bottom`. A line whose characters the font lacks is shown in English if
// the art has that; the result is then the language that could not be shown, and otherwise NULL.
const char *rp_subtitles_draw(rp_canvas *canvas, const rp_scene *scene, rp_art *art,
                              const rp_talk *talk, float bottom);

#endif

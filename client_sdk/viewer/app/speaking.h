// The viewer's side of spoken lines: their languages, their sound and their subtitles.
#ifndef RP_VIEWER_APP_SPEAKING_H
#define RP_VIEWER_APP_SPEAKING_H

#include "app/state.h"

// Whenever there is new art, after the speaker has been hushed.
void rp_viewer_load_voices(rp_viewer *view);

void rp_viewer_draw_subtitles(rp_viewer *view, bool is_above_hud);

// Cues and lines together.
void rp_viewer_sound(rp_viewer *view, const rp_lens *ears, float volume);

#endif

// The viewer's side of spoken lines: their languages, their sound and their subtitles.
#ifndef RP_VIEWER_APP_SPEAKING_H
#define RP_VIEWER_APP_SPEAKING_H

#include "app/state.h"

// Whenever there is new art, after the speaker has been hushed.
void rp_viewer_load_voices(rp_viewer *view);

// From the bottom of the canvas to the subtitles.
enum { RP_BARE_MARGIN = 28, RP_HUD_HEIGHT = 170 };

// Those of the cutscene if one is shown, and else those of the lines nearby.
void rp_viewer_draw_subtitles(rp_viewer *view, float margin);

// Cues, lines and the cutscene together.
rp_chorus rp_viewer_chorus(rp_viewer *view, const rp_lens *ears);

// At the player's volume.
void rp_viewer_sound(rp_viewer *view, const rp_chorus *chorus);

#endif

// Game controllers, which may come and go. The one that was touched last is in use.
#ifndef RP_VIEWER_INPUT_GAMEPAD_H
#define RP_VIEWER_INPUT_GAMEPAD_H

#include "input/keys.h"
#include "scene/scene.h"

typedef struct {
    SDL_GameController *handle; // or NULL
    rp_pad_style style;
    float axes[SDL_CONTROLLER_AXIS_MAX];
    float tilts[RP_PAD_CONTROLS]; // from 0 to 1, with the dead zone taken out
} rp_gamepad;

// False if the system offers no pads, which is no reason not to play.
bool rp_gamepad_start(void);

// `dead_zone` is the share of a stick's reach that does nothing.
void rp_gamepad_hear(rp_gamepad *pad, const SDL_Event *event, float dead_zone);

// Rumbles for a hit that the player deals or takes. `strength` is from 0 to 1.
void rp_gamepad_feel(const rp_gamepad *pad, const rp_scene *scene, const rp_event *event,
                     float strength);

// The radians that a stick turns the view by in `seconds`. It is slow near the middle, and gathers
// speed while it is held at the rim, for which `rim_seconds` counts the time.
vec2s rp_stick_turn(vec2s tilt, float seconds, float *rim_seconds);

#endif

// Settings that suit the usual parts of a character.
#ifndef RP_VIEWER_SCENE_PRESETS_H
#define RP_VIEWER_SCENE_PRESETS_H

#include "scene/material.h"

enum { RP_PRESETS = 10 };

// Ends with NULL.
extern const char *const rp_preset_names[RP_PRESETS + 1];

// RP_PRESETS if there is none.
size_t rp_preset_named(const char *name);

// It leaves the colour and the maps as they are. RP_PRESETS changes nothing.
void rp_preset_apply(size_t preset, rp_mesh_material *material);

#endif

// Stands in for the models that the viewer lacks: a body made of its hit boxes, and held weapons.
#ifndef RP_VIEWER_SCENE_SOLIDS_H
#define RP_VIEWER_SCENE_SOLIDS_H

#include "scene/brush.h"

// False if its pawn has no boxes but its capsule, so that something else must stand for it.
bool rp_solids_add_body(const rp_scene *scene, const rp_brush *with, const rp_actor_info *actor,
                        rp_colour colour, float glow);
void rp_solids_add_weapons(const rp_scene *scene, const rp_brush *with, const rp_actor_info *actor);

#endif

// Turns the camera's line of sight into the body's aim.
#ifndef RP_VIEWER_SCENE_AIM_H
#define RP_VIEWER_SCENE_AIM_H

#include "scene/camera.h"

// Where a line first meets the level, a part or another's hit box. Only the last sets `actor`.
vec3s rp_aim_trace(const rp_scene *scene, vec3s from, vec3s ahead, rp_actor_id *actor);

// Aims so that a shot, with its recoil, goes to the camera's target, or else to what is under the
// crosshair. Without a lock, it takes an actor there as the target, or else a foe close ahead.
// `forward` and `right` are as the camera sees them, each from -1 to 1.
rp_input rp_aim_input(const rp_camera *camera, const rp_scene *scene, float forward, float right);

#endif

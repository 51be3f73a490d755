// A camera over the player's right shoulder, and the aim that goes with it.
#ifndef RP_VIEWER_SCENE_CAMERA_H
#define RP_VIEWER_SCENE_CAMERA_H

#include "scene/scene.h"

typedef struct {
    float yaw;
    float pitch;
    float boom_metres;
    vec3s anchor; // above the body; stays where it was while there is none
    vec3s pivot;  // beside the anchor, on the line of sight
    vec3s eye;
    mat4s world_to_clip;
} rp_camera;

rp_camera rp_camera_start(void);
void rp_camera_turn(rp_camera *camera, float left_radians, float up_radians);
void rp_camera_follow(rp_camera *camera, const rp_scene *scene, float aspect);

// Gives the place on the screen, from (0, 0) at the top left to (1, 1). False if it is not on it.
bool rp_camera_project(const rp_camera *camera, vec3s point, vec2s *place);

// Aims the body at what is under the crosshair, and takes an actor there as the target, or else a
// foe close ahead. `forward` and `right` are as the camera sees them.
rp_input rp_camera_input(const rp_camera *camera, const rp_scene *scene, float forward,
                         float right);

#endif

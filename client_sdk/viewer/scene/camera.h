// A camera behind the player's body, framed to suit its size and the way that it moves.
#ifndef RP_VIEWER_SCENE_CAMERA_H
#define RP_VIEWER_SCENE_CAMERA_H

#include "scene/lens.h"
#include "scene/scene.h"

#define RP_FIELD_OF_VIEW 0.98F // until another is set

// In metres. It is eased, so that it changes smoothly from one body to the next.
typedef struct {
    vec3s lift; // from where the body aims to the anchor
    float shoulder;
    float boom;
} rp_framing;

typedef struct {
    float yaw; // as the player has turned it, without recoil
    float pitch;
    float field_of_view;     // for anyone to set, as is the next
    vec3s shake;             // yaw, pitch and roll of the lens alone: the aim stays as it is
    rp_actor_id target;      // locked on, or 0
    float untouched_seconds; // since it was last turned by hand
    rp_actor_id followed;    // the body that a spectator is behind, or 0
    rp_actor_id close_up;    // the body that is drawn however near it is, or 0
    vec3s glide;             // what is left of the way from the last view to this one
    bool has_view;
    float boom_metres;
    rp_framing framing;
    bool is_framed;
    float wanted_height, height_lag; // of the anchor
    rp_actor_id chased;              // whom the next two turned towards in the last frame, or 0
    float wanted_yaw, wanted_pitch;
    vec3s anchor; // above the body; stays where it was while there is none
    vec3s pivot;  // beside the anchor, at the near end of the boom
    vec3s eye;
    vec3s ahead, right, up; // with recoil
    mat4s world_to_clip;
    vec4s planes[6];
} rp_camera;

rp_camera rp_camera_start(void);
void rp_camera_turn(rp_camera *camera, float left_radians, float up_radians);

// Leaves whatever it was behind, and moves the eye itself through anything: to its right, straight
// up, and ahead.
void rp_camera_fly(rp_camera *camera, vec3s metres);

// A new life starts it afresh, and a handover does not.
void rp_camera_hear(rp_camera *camera, const rp_event *event);
void rp_camera_follow(rp_camera *camera, const rp_scene *scene, float aspect);
rp_lens rp_camera_lens(const rp_camera *camera, float aspect);

// For a copy that is only drawn with.
void rp_camera_take_lens(rp_camera *camera, const rp_lens *lens);

// Gives the place on the screen, from (0, 0) at the top left to (1, 1). False if it is not on it.
bool rp_camera_project(const rp_camera *camera, vec3s point, vec2s *place);

#endif

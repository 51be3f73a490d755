// --camera: a view that stands still in the level, or keeps its place before the player's body.
#ifndef RP_VIEWER_APP_TRIPOD_H
#define RP_VIEWER_APP_TRIPOD_H

#include "scene/camera.h"

typedef struct {
    bool is_set;
    bool follows_body; // then the points count from its feet, with z the way that it faces
    vec3s eye;
    vec3s target;
} rp_tripod;

// "[body:]X,Y,Z:X,Y,Z". Prints why it fails.
bool rp_tripod_parse(rp_tripod *tripod, const char *text);

// The camera as it would be on the tripod. The player still aims with the first.
rp_camera rp_tripod_hold(const rp_tripod *tripod, const rp_camera *camera, const rp_scene *scene,
                         float aspect);

#endif

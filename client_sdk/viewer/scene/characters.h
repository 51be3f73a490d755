// Has the SDK pose the actors that have a rig, and puts meshes and skeletons in the picture.
#ifndef RP_VIEWER_SCENE_CHARACTERS_H
#define RP_VIEWER_SCENE_CHARACTERS_H

#include "scene/camera.h"
#include "scene/picture.h"
#include "scene/wardrobe.h"

// A prime, so that ids spread over them whatever their bits stand for.
enum { RP_COUNTENANCES = 4093 };

typedef struct {
    rp_wardrobe wardrobe;
    rp_countenance countenances[RP_COUNTENANCES]; // by the remainder of the actor's id
    bool shows_skeletons;
    rp_matrix4 matrices[RP_PICTURE_JOINTS];
    rp_matrix4 skinning[RP_PICTURE_JOINTS];
} rp_characters;

// A cue that one actor executes on another is taken for a blow, as a hit is.
void rp_characters_hear(rp_client *client, const rp_scene *scene, const rp_event *event);
void rp_characters_pose(rp_characters *characters, const rp_scene *scene, const rp_camera *camera);

// False if it has no mesh and no skeleton is shown, so that something else must stand for it.
bool rp_characters_add(rp_characters *characters, const rp_scene *scene, const rp_camera *camera,
                       const rp_actor_info *actor, rp_colour colour, float glow,
                       rp_picture *picture);

#endif

// What actors wear. A costume is a look fitted to a rig, and is made when it is first worn.
#ifndef RP_VIEWER_SCENE_WARDROBE_H
#define RP_VIEWER_SCENE_WARDROBE_H

#include "scene/expressions.h"

enum { RP_COSTUMES = RP_MESHES - 1 };

// A joint's matrix is that of a rig's bone, in actor space, times the offset.
typedef struct {
    int32_t bone; // or -1, for the actor itself
    rp_matrix4 offset;
} rp_joint_link;

typedef struct {
    rp_id rig;   // or 0
    size_t look; // or RP_NO_LOOK
    size_t mesh; // RP_MESHES if there is nothing to draw
    rp_bone_info *bones;
    size_t bone_count;
    rp_outfit_id outfit;  // or 0
    size_t joint_count;   // of its model; 0 if it is drawn from the rules
    rp_joint_link *links; // for each of those; NULL if the SDK gives their skinning
    rp_expressions expressions;
} rp_costume;

// Makes the links from the model's joints to the costume's bones of the same names. `is_own` says
// that those bones are the model's. False if there is no memory.
bool rp_costume_link(rp_costume *costume, const rp_art_model *model, bool is_own);

// By its links, from a matrix for each of its bones.
void rp_costume_skin(const rp_costume *costume, const rp_matrix4 *bones, rp_matrix4 *skinning);

// Empty when zeroed.
typedef struct {
    rp_looks looks;
    rp_meshes meshes;
    size_t count;
    rp_costume costumes[RP_COSTUMES];
} rp_wardrobe;

// It uses the art until it is loaded again or released. The art may be NULL, and so may the client,
// for a cutscene alone. False if there is no memory.
bool rp_wardrobe_load(rp_wardrobe *wardrobe, rp_client *client, rp_art *art);
void rp_wardrobe_release(rp_wardrobe *wardrobe);

// NULL if it has neither a rig nor a look.
const rp_costume *rp_wardrobe_dress(rp_wardrobe *wardrobe, rp_client *client,
                                    const rp_actor_info *actor);

#endif

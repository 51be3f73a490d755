// The meshes and skeletons of the game's rigs, read once.
#ifndef RP_VIEWER_SCENE_WARDROBE_H
#define RP_VIEWER_SCENE_WARDROBE_H

#include "scene/space.h"

enum { RP_COSTUMES = 256 };

typedef struct {
    rp_id rig;
    rp_bone_info *bones;
    rp_vertex *vertices;
    uint32_t *indices;
    size_t bone_count;
    size_t vertex_count;
    size_t index_count;
} rp_costume;

// Empty when zeroed.
typedef struct {
    size_t count;
    rp_costume costumes[RP_COSTUMES];
} rp_wardrobe;

// False if there is no memory for them. Release it either way.
bool rp_wardrobe_load(rp_wardrobe *wardrobe, const rp_client *client);
void rp_wardrobe_release(rp_wardrobe *wardrobe);

// NULL if there is none.
const rp_costume *rp_wardrobe_find(const rp_wardrobe *wardrobe, rp_id rig);

#endif

// A rig's mesh as the rules have it: with colours, but no materials, textures or morphs.
#ifndef RP_VIEWER_SCENE_RIG_MESH_H
#define RP_VIEWER_SCENE_RIG_MESH_H

#include "scene/mesh.h"

// As rp_meshes_add. Its joints are those of rp_client_skinning.
size_t rp_meshes_add_rig(rp_meshes *meshes, const rp_client *client, rp_id rig);

#endif

// Puts a character in the picture, whoever has posed it. It needs no client.
#ifndef RP_VIEWER_SCENE_POSED_MESH_H
#define RP_VIEWER_SCENE_POSED_MESH_H

#include "scene/mesh.h"

// `skinning` has each joint of the mesh's model, from a vertex to the space that `placement` puts
// in the world. Of `model` it takes the mesh, the colours and the morphs' weights. Nothing is added
// to a picture that is full.
void rp_picture_add_character(rp_picture *picture, const rp_meshes *meshes, rp_drawn_model model,
                              const mat4s *placement, const rp_matrix4 *skinning);

#endif

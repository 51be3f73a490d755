// Simple shapes, as models of one part and one joint.
#ifndef RP_VIEWER_SCENE_SHAPES_H
#define RP_VIEWER_SCENE_SHAPES_H

#include "scene/mesh.h"

// A quad faces +z.
typedef enum { RP_PROP_BOX, RP_PROP_BALL, RP_PROP_QUAD } rp_prop_shape;

// A model of one part, in a matt white material, that follows one joint at the origin.
typedef struct {
    rp_art_model model;
    rp_art_part part;
    rp_art_material material;
    rp_art_bone bone;
    rp_art_joint joint;
} rp_plain_model;

// Fills in all but the model's vertices and indices, which must be there with their counts.
void rp_plain_model_finish(rp_plain_model *plain, const char *material);

// Adds a mesh by a recipe that has no model, as rp_meshes_add does.
size_t rp_meshes_add_shape(rp_meshes *meshes, rp_mesh_recipe recipe, rp_prop_shape kind, vec3s size,
                           const char *material);

#endif

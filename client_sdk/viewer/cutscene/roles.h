// Dresses the roles of a cutscene, and puts them in the picture.
#ifndef RP_VIEWER_CUTSCENE_ROLES_H
#define RP_VIEWER_CUTSCENE_ROLES_H

#include "scene/wardrobe.h"

// Whom a role is bound to.
typedef struct {
    rp_actor_id id; // 0 for nobody
    size_t look;    // or RP_NO_LOOK
    bool has_colour;
    rp_colour colour;
} rp_role_actor;

// A look, or a role's own model, fitted to the bones of the role's model.
typedef struct {
    const rp_art_model *model;     // the role's
    const rp_cutscene_role *owner; // NULL if other roles with that model may wear it too
    rp_costume costume;
    bool fits;                              // else the look has none of the model's bones
    uint32_t morph_sources[RP_MESH_MORPHS]; // among the model's, or UINT32_MAX
} rp_role_costume;

// It is empty when zeroed, and must be released whenever its wardrobe is.
typedef struct {
    size_t count;
    rp_role_costume costumes[RP_COSTUMES];
    rp_matrix4 skinning[RP_PICTURE_JOINTS];
} rp_roles;

// Makes the costume ahead of need.
void rp_roles_dress(rp_roles *roles, rp_wardrobe *wardrobe, const rp_cutscene_role *role,
                    const rp_role_actor *actor);

void rp_roles_draw(rp_roles *roles, rp_wardrobe *wardrobe, const rp_cutscene *cutscene,
                   uint32_t role, const rp_role_actor *actor, const rp_cutscene_pose *pose,
                   rp_picture *picture);
void rp_roles_release(rp_roles *roles);

#endif

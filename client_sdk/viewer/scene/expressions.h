// Morphs that follow play: a blink, a wince, and those of tags.
#ifndef RP_VIEWER_SCENE_EXPRESSIONS_H
#define RP_VIEWER_SCENE_EXPRESSIONS_H

#include "scene/looks.h"
#include "scene/scene.h"

enum { RP_EXPRESSION_BLINK, RP_EXPRESSION_HURT, RP_EXPRESSION_DEAD, RP_FIRST_TAG_EXPRESSION };
enum { RP_EXPRESSIONS = RP_FIRST_TAG_EXPRESSION + RP_LOOK_TAGS };

// What a look's expressions do to one mesh.
typedef struct {
    size_t count;
    rp_id tags[RP_EXPRESSIONS];
    float weights[RP_EXPRESSIONS][RP_MESH_MORPHS];
} rp_expressions;

// How strongly one actor shows each. It starts afresh when another actor uses it.
typedef struct {
    rp_actor_id actor;
    double hurt_until_seconds;
    float strengths[RP_EXPRESSIONS];
} rp_countenance;

void rp_expressions_read(rp_expressions *expressions, const rp_look *look, const rp_mesh *mesh,
                         const rp_art_model *model, rp_art *art, const rp_client *client);

// Once a frame.
void rp_countenance_update(rp_countenance *countenance, const rp_expressions *expressions,
                           const rp_scene *scene, const rp_actor_info *actor, bool is_hurt);

// Gives the weight of each of the mesh's morphs, with those of the SDK's face if there are any.
// That does its own blinking.
void rp_countenance_show(const rp_countenance *countenance, const rp_expressions *expressions,
                         const rp_mesh *mesh, const rp_morph_weight *face, size_t face_count,
                         float weights[RP_MESH_MORPHS]);

#endif

// The models and shapes that a stage places. They are only seen: nothing collides with them.
#ifndef RP_VIEWER_SCENE_PROPS_H
#define RP_VIEWER_SCENE_PROPS_H

#include "scene/mesh.h"
#include "stage/reading.h"

enum { RP_STAGE_PROPS = RP_MESHES - 1, RP_PROP_JOINTS = 1024, RP_PROPS_JOINTS = 16384 };

typedef struct {
    const rp_art_model *model; // NULL for a shape
    int32_t clip;
    float speed;
    mat4s placement;
} rp_prop;

// It is empty when zeroed.
typedef struct {
    rp_meshes meshes;
    size_t count;
    size_t joint_count;
    rp_prop props[RP_STAGE_PROPS];
    rp_drawn_model models[RP_STAGE_PROPS];
    rp_drawn_joint joints[RP_PROPS_JOINTS];
} rp_props;

// Reads a stage's list of them, which may be NULL, and makes their meshes.
void rp_props_read(rp_props *props, rp_art *art, const rp_datum *list);

// Poses those that play a clip.
void rp_props_advance(rp_props *props, float seconds);
void rp_props_release(rp_props *props);

#endif

// Draws meshes: the characters of the picture, and the props of the stage.
#ifndef RP_VIEWER_RENDER_MODEL_PASS_H
#define RP_VIEWER_RENDER_MODEL_PASS_H

#include "render/daylight.h"
#include "render/drawing.h"
#include "render/mesh_buffers.h"
#include "scene/props.h"

// A model's materials in this frame.
typedef struct {
    bool is_changed; // by the picture's parameters; else it has its mesh's
    bool has_blood;
    rp_table changed;
} rp_model_finish;

// Models of one set of meshes, as they are in this frame. The CPU can walk them too.
typedef struct {
    const rp_meshes *meshes;
    const rp_drawn_model *models;
    const rp_drawn_joint *joints;
    size_t count;
    rp_mesh_buffers buffers;
    rp_table joint_rows;
    rp_model_finish finishes[RP_PICTURE_CHARACTERS]; // for each model
} rp_model_group;

enum { RP_CHARACTER_GROUP, RP_PROP_GROUP, RP_MODEL_GROUPS };

// It is ready when zeroed.
typedef struct {
    rp_model_group groups[RP_MODEL_GROUPS];
    uint32_t stage_revision;
    rp_props props;
} rp_model_pass;

// Once a frame.
void rp_model_pass_load(rp_model_pass *pass, const rp_frame *frame);
void rp_model_pass_release(rp_model_pass *pass);

void rp_model_pass_draw(rp_model_pass *pass, const rp_drawing *drawing);

// The furthest model first. They are lit by the sun and the sky.
void rp_model_pass_draw_translucent(rp_model_pass *pass, const rp_drawing *drawing,
                                    const rp_daylight_maps *daylight);

#endif

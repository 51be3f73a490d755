// The running abilities, effects, tags and attributes of one actor, as far as this player may see.
#ifndef RP_VIEWER_DEBUG_ACTOR_STATE_H
#define RP_VIEWER_DEBUG_ACTOR_STATE_H

#include "debug/column.h"
#include "scene/camera.h"

enum { RP_STATE_ROWS = 64 };

typedef struct {
    bool is_heading;
    char name[64];
    char value[48];
} rp_state_row;

typedef struct {
    rp_actor_id aimed_at;
    double aimed_until;
    rp_actor_id actor; // or 0
    char title[80];
    size_t row_count; // of all, though only RP_STATE_ROWS are kept
    rp_state_row rows[RP_STATE_ROWS];
} rp_actor_state;

// Of the actor that is, or just was, under the crosshair; else of the one that the camera follows.
void rp_actor_state_read(rp_actor_state *state, const rp_scene *scene, const rp_camera *camera);
void rp_actor_state_draw(const rp_actor_state *state, rp_column *column);

#endif

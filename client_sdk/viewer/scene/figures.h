// Draws each actor: a spirit as a glow, and a body as its rig's mesh, or else its hit boxes, or
// else a capsule with a visor, hands and a pack.
#ifndef RP_VIEWER_SCENE_FIGURES_H
#define RP_VIEWER_SCENE_FIGURES_H

#include "scene/characters.h"

typedef struct {
    rp_actor_id actor;
    float health;
    float flash; // 1 when hurt, fading to 0
    float fall;  // from 0 upright to 1 lying
    float stride_radians;
} rp_figure;

typedef struct {
    size_t count;
    rp_figure figures[RP_SCENE_ACTORS];
    rp_characters characters;
} rp_figures;

void rp_figures_draw(rp_figures *figures, const rp_scene *scene, const rp_camera *camera,
                     rp_picture *picture);

// Of its team, for the materials that take that.
rp_colour rp_figure_colour(const rp_scene *scene, const rp_actor_info *actor);

#endif

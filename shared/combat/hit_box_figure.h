// Puts a body's bones and hit boxes in the world. Server and SDK share this, so what a player is
// shown is what is hit.
#ifndef RP_COMBAT_HIT_BOX_FIGURE_H
#define RP_COMBAT_HIT_BOX_FIGURE_H

#include "anim/poser.h"
#include "combat/hit_box.h"

// A body at one moment: all that its pose follows from.
typedef struct {
    rp_vec3 position;
    float aim_yaw;
    float aim_pitch;
    rp_vec3 way_to_mark; // as rp_stance has it
    bool has_attitude;
    bool is_fallen; // a ragdoll, which is hit as if it stood at ease, turned by its attitude
    rp_quat attitude;
    rp_playback playback; // its rig is NULL if it has none
    double time;          // on its own clock
} rp_figure;

// Where the feet of a ragdoll would be, if it were as straight as its rig at rest.
rp_vec3 rp_fallen_feet(const rp_rig *rig, rp_vec3 hips, rp_quat rotation);

// From actor space to the world.
rp_matrix rp_figure_space(const rp_figure *figure);

// One matrix for each bone, in actor space, until the poser is used again. It must have a rig.
const rp_matrix *rp_figure_pose(const rp_figure *figure, rp_poser *poser,
                                const rp_surroundings *surroundings);

// Fills in one for each box. `bones` may be NULL if no box is on one.
void rp_hit_boxes_place(const rp_hit_boxes *boxes, const rp_figure *figure, const rp_matrix *bones,
                        rp_placed_box *placed);

// Sets the bounds. The pawn's rig and its clips must be complete.
void rp_hit_boxes_measure(rp_hit_boxes *boxes, rp_game *game, const rp_pawn *pawn);

// The reach that holds them in whatever a timeline shows from that time on. It shrinks as
// transitions end.
float rp_hit_boxes_reach_from(const rp_hit_boxes *boxes, const rp_playback *playback, double time);

// An rp_ground's trace, whose context is an rp_surroundings.
float rp_trace_ground(const void *surroundings, rp_vec3 from, rp_vec3 to, float radius);

#endif

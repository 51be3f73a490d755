// What a client keeps to show a change of body without a jump, and the functions about control.
#ifndef RP_SDK_CONTROL_H
#define RP_SDK_CONTROL_H

#include "pilots/interaction.h"
#include "pilots/possession.h"
#include "riposte/client.h"

struct rp_play;

// A jump that is shown as a movement.
typedef struct {
    rp_actor_id actor;
    rp_vec3 jump; // from where it is to where it was shown
    double began_at;
} rp_glide;

// Two bodies glide at each handover, and one may follow another.
enum { RP_GLIDES = 4 };

typedef struct {
    rp_glide glides[RP_GLIDES];
    rp_glide anchor;
    bool is_handing_over;
} rp_control_view;

// What was shown just before a handover.
typedef struct {
    rp_actor_info from;
    rp_actor_info to; // its id is 0 if it was not in view
    rp_vec3 anchor;
} rp_handover_scene;

// control_handover.c

// Makes `body` the player's own, and the old one another's. The player must have a body.
rp_handover_scene rp_control_hand_over(struct rp_play *play, rp_actor_id body,
                                       const rp_state *state);

// Once the new body has been predicted up to the present.
void rp_control_hide_jumps(struct rp_play *play, const rp_handover_scene *before);

// Puts a rider on its vehicle as that is shown, and adds what is left of a glide.
void rp_control_adjust(const struct rp_play *play, rp_actor_info *info);

// The player must have a body.
rp_vec3 rp_control_anchor(const struct rp_play *play);

// control_reports.c

// The actor must be in view.
rp_ride rp_shown_ride(const struct rp_play *play, rp_actor_id actor);

// Answers an interact step as the server is likely to.
void rp_control_foresee(const struct rp_play *play, const rp_step *step, const rp_use_deed *deed);

#endif

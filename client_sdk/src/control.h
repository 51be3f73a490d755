// What a client keeps to show a change of body without a jump, and the functions about control.
#ifndef RP_SDK_CONTROL_H
#define RP_SDK_CONTROL_H

#include "net/state_pair.h"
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
    rp_actor_id stand_in; // the body that the server still takes for the player's, or 0
} rp_control_view;

// What was shown just before a handover. The player's body comes first.
typedef struct {
    struct {
        rp_actor_id id; // 0 if it was not in view
        rp_vec3 position;
    } bodies[4];
    rp_actor_id stand_in;
    rp_vec3 anchor;
} rp_handover_scene;

typedef enum { RP_HANDOVER_TOLD, RP_HANDOVER_PREDICTED, RP_HANDOVER_REVOKED } rp_handover_kind;

// control_handover.c

// Shows the companion as the player's own body, and the old one as another's.
void rp_control_hand_over(struct rp_play *play, rp_handover_kind kind);

// For a snapshot whose own news says that control has moved to `body`.
void rp_control_confirm_move(struct rp_play *play, rp_actor_id body);

// control_stand_in.c

// Shows the companion, which has just been the player's body, as another's: from prediction while
// the server sends it as the player's, and otherwise from snapshots. Gives a reference to the facts
// to show, or NULL if it is not in view.
rp_facts *rp_stand_in_recast(struct rp_play *play);

// After a snapshot: begins or ends standing in, as its body is the one that is shown or not.
void rp_stand_in_review(struct rp_play *play);
void rp_stand_in_end(struct rp_play *play);

// Keeps its placement up with the prediction.
void rp_stand_in_follow(struct rp_play *play);

// control_glides.c

// Of the predicted bodies, and of those of a snapshot unless `told` is NULL. The player must have a
// body.
rp_handover_scene rp_control_scene(const struct rp_play *play, const rp_state_pair *told);

// Once the bodies have been predicted up to the present.
void rp_control_hide_jumps(struct rp_play *play, const rp_handover_scene *before,
                           bool has_handed_over);

// Puts a rider on its vehicle as that is shown, and adds what is left of a glide.
void rp_control_adjust(const struct rp_play *play, rp_actor_info *info);

// The player must have a body.
rp_vec3 rp_control_anchor(const struct rp_play *play);

// control_reports.c

// The actor must be in view.
rp_ride rp_shown_ride(const struct rp_play *play, rp_actor_id actor);

// Answers an interact step as the server is likely to.
void rp_control_foresee(const struct rp_play *play, const rp_step *step, const rp_use_deed *deed);

// Likewise a step that enters a body. The companion is judged by its state, and not as it is shown.
rp_reckoning rp_control_foresee_entry(const struct rp_play *play, const rp_step *step,
                                      const rp_reach *reach, const rp_actor *companion);

#endif

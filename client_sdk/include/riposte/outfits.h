// Outfits: the bones that a model among the art adds to a rig, such as hair, a coat and helpers,
// and their motion. Only the client that asks pays for them. See docs/secondary-motion.md.
#ifndef RIPOSTE_OUTFITS_H
#define RIPOSTE_OUTFITS_H

#include "riposte/models.h"

#ifdef __cplusplus
extern "C" {
#endif

// 0 is none.
typedef uint32_t rp_outfit_id;

// Fits a model to a rig: each of its bones follows the rig's of the same name. `path` names the
// file of the model's art that says how the others move; with NULL they stay at rest. `nodes` are
// those of the model that are shown, and end with NULL; NULL stands for all.
//
// Mistakes in the file are among the art's problems, and their entries are left out. The outfit
// keeps nothing of the art. It lasts until rp_client_remove_outfits, RP_RELOAD_DONE or
// rp_client_connect.
RP_API rp_result rp_client_add_outfit(rp_client *client, rp_id rig, const rp_art_model *model,
                                      const char *path, const char *const *nodes,
                                      rp_outfit_id *outfit);

// Also takes them off their wearers.
RP_API rp_result rp_client_remove_outfits(rp_client *client);

// The rig's bones, and then the model's others.
RP_API size_t rp_client_outfit_bones(const rp_client *client, rp_outfit_id outfit,
                                     rp_bone_info *bones, size_t capacity);

// A hint, which costs nothing to repeat. While an actor wears an outfit, rp_client_local_pose and
// rp_client_model_pose give the outfit's bones, and rp_client_skinning the joints of its model.
RP_API rp_result rp_client_wear(rp_client *client, rp_actor_id actor, rp_outfit_id outfit);

// A hint: whether its chains and sheets swing, as they do at first. A change fades over 0.2 s.
RP_API rp_result rp_client_set_cloth(rp_client *client, rp_actor_id actor, bool is_on);

// Starts its chains and sheets again from its next pose, as for a cut. Teleports need no such call.
RP_API rp_result rp_client_reset_cloth(rp_client *client, rp_actor_id actor);

typedef struct {
    rp_vector velocity; // the mean, in the world; at most 100 metres a second
    float gusts;        // from 0 to 1: the most that the speed strays by, as a part of the mean
    float gust_seconds; // about how long from one to the next, from 0.1 to 1,000; 0 gives 4
    uint32_t reserved[7];
} rp_wind;

// For all chains and sheets, until RP_RELOAD_DONE or rp_client_connect. At first there is none.
RP_API rp_result rp_client_set_wind(rp_client *client, const rp_wind *wind);

#ifdef __cplusplus
}
#endif

#endif

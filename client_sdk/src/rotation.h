// How an actor that is shown is turned.
#ifndef RP_SDK_ROTATION_H
#define RP_SDK_ROTATION_H

#include "character/attitude.h"
#include "src/play.h"

static inline rp_quat rp_shown_rotation(const rp_actor_info *info) {
    return (rp_quat){info->rotation[0], info->rotation[1], info->rotation[2], info->rotation[3]};
}

// As rp_body_capsule: a climber's stays upright about its middle.
static inline rp_capsule rp_shown_capsule(const rp_actor_info *info, rp_vec3 feet) {
    if (info->movement == RP_MOVEMENT_CLIMB) {
        feet = rp_vec3_along(feet, rp_rotation_up(rp_shown_rotation(info)), info->height / 2);
        feet.y -= info->height / 2;
    }
    return (rp_capsule){feet, info->radius, info->height};
}

static inline bool rp_shown_has_attitude(const rp_play *play, const rp_actor_info *info) {
    return rp_pawn_has_attitude(&play->wire.game->pawns[rp_id_number(play, info->pawn)]);
}

#endif

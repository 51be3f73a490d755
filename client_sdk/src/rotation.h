// How an actor that is shown is turned.
#ifndef RP_SDK_ROTATION_H
#define RP_SDK_ROTATION_H

#include "character/attitude.h"
#include "src/play.h"

static inline rp_quat rp_shown_rotation(const rp_actor_info *info) {
    return (rp_quat){info->rotation[0], info->rotation[1], info->rotation[2], info->rotation[3]};
}

static inline bool rp_shown_has_attitude(const rp_play *play, const rp_actor_info *info) {
    return rp_pawn_has_attitude(&play->wire.game->pawns[rp_id_number(info->pawn)]);
}

#endif

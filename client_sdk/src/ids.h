// A public id is its kind, and below that its number in the game.
#ifndef RP_SDK_IDS_H
#define RP_SDK_IDS_H

#include "character/game.h"
#include "riposte/client.h"

enum { RP_ID_NUMBER_BITS = 16 };

// 0 for RP_NONE.
static inline rp_id rp_id_of(rp_kind kind, uint32_t number) {
    return number == RP_NONE ? 0 : (uint32_t)kind << RP_ID_NUMBER_BITS | number;
}

static inline rp_id rp_team_id(uint32_t team) {
    return team == 0 ? 0 : rp_id_of(RP_KIND_TEAM, team - 1);
}

static inline rp_kind rp_id_kind(rp_id id) {
    return (rp_kind)(id >> RP_ID_NUMBER_BITS);
}

static inline uint16_t rp_id_number(rp_id id) {
    return (uint16_t)id;
}

bool rp_id_is(const rp_game *game, rp_id id, rp_kind kind);
const char *rp_kind_noun(rp_kind kind);
rp_obstacle rp_obstacle_of(const rp_game *game, rp_verdict verdict);

#endif

// A public id is its kind, and below that its place in the client's catalogue of names. Until the
// game is reloaded, that is its number in the game.
#ifndef RP_SDK_IDS_H
#define RP_SDK_IDS_H

#include "character/game.h"
#include "src/entry.h"

enum { RP_ID_NUMBER_BITS = 16, RP_KIND_END = RP_KIND_LINE + 1 };

// Every name that a client has known since it connected. Until a reload, the clients of a context
// share that of their game.
typedef struct rp_catalogue {
    uint32_t users;
    struct rp_catalogue *origin; // the shared one that it was copied from, which has older texts
    rp_arena arena;
    struct rp_shelf {
        rp_names names;
        RP_LIST(uint16_t) numbers; // by place: in the present game, or RP_NONE
        RP_LIST(uint16_t) places;  // by number
    } shelves[RP_KIND_END];
} rp_catalogue;

struct rp_play;

rp_catalogue *rp_catalogue_create(const rp_game *game);
rp_catalogue *rp_catalogue_share(rp_catalogue *catalogue);

// Accepts NULL.
void rp_catalogue_drop(rp_catalogue *catalogue);

// Whether the game's new names still have room. `catalogue` may be NULL.
bool rp_catalogue_can_take(const rp_catalogue *catalogue, const rp_game *game);

// Makes it the present game. Takes over the reference, and gives one that is not shared.
rp_catalogue *rp_catalogue_take(rp_catalogue *catalogue, const rp_game *game);

// 0 for RP_NONE.
rp_id rp_id_of(const struct rp_play *play, rp_kind kind, uint32_t number);

// Teams count from 1, and 0 is none.
rp_id rp_team_id(const struct rp_play *play, uint32_t team);
uint32_t rp_id_team(const struct rp_play *play, rp_id id);

static inline rp_kind rp_id_kind(rp_id id) {
    return (rp_kind)(id >> RP_ID_NUMBER_BITS);
}

static inline uint16_t rp_id_place(rp_id id) {
    return (uint16_t)id;
}

// In the present game; RP_NONE if that lacks it.
uint16_t rp_id_number(const struct rp_play *play, rp_id id);

bool rp_id_is(const struct rp_play *play, rp_id id, rp_kind kind);
const char *rp_kind_noun(rp_kind kind);
rp_obstacle rp_obstacle_of(const struct rp_play *play, rp_verdict verdict);

#endif

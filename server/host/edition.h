// A loaded game with its packed files. Any thread may hold one, and the last to let go frees it.
#ifndef RP_HOST_EDITION_H
#define RP_HOST_EDITION_H

#include "character/game.h"

#include <stdatomic.h>

typedef struct {
    rp_game *game;
    rp_bundle bundle;
    atomic_uint holder_count;
} rp_edition;

// Takes over the game. The caller is its first holder.
rp_edition *rp_edition_create(rp_game *game, const rp_files *files);
rp_edition *rp_edition_hold(rp_edition *edition);

// Accepts NULL.
void rp_edition_let_go(rp_edition *edition);

#endif

#include "host/edition.h"

#include "game/load.h"

#include <stdlib.h>

rp_edition *rp_edition_create(rp_game *game, const rp_files *files) {
    rp_edition *edition = rp_allocate(1, sizeof *edition);
    edition->game = game;
    edition->bundle = rp_files_pack(files);
    atomic_init(&edition->holder_count, 1);
    return edition;
}

rp_edition *rp_edition_hold(rp_edition *edition) {
    atomic_fetch_add(&edition->holder_count, 1);
    return edition;
}

void rp_edition_let_go(rp_edition *edition) {
    if (edition != NULL && atomic_fetch_sub(&edition->holder_count, 1) == 1) {
        rp_game_destroy(edition->game);
        free(edition->bundle.bytes);
        free(edition);
    }
}

#include "rehearsal/repertoire.h"

#include "src/context.h"

#include <stdlib.h>

// If the clients cannot compile the game, each says why when it joins.
static void prepare(rp_repertoire *repertoire) {
    char error[1];
    repertoire->bundle = rp_files_pack(repertoire->files);
    repertoire->context = rp_context_create(NULL);
    rp_context_use_modules(rp_inner_context_of(repertoire->context), repertoire->files->modules);
    repertoire->clients_game = rp_context_load_game(rp_inner_context_of(repertoire->context),
                                                    &repertoire->bundle, error, sizeof error);
}

rp_rehearsal *rp_repertoire_rehearse(rp_repertoire *repertoire, rp_session_options options) {
    if (repertoire->context == NULL) {
        prepare(repertoire);
    }
    options.game = repertoire->game;
    options.bundle = &repertoire->bundle;
    return rp_rehearsal_create_sharing(&options, repertoire->context);
}

void rp_repertoire_release(rp_repertoire *repertoire) {
    if (repertoire->context != NULL) {
        rp_context_hand_back(rp_inner_context_of(repertoire->context), repertoire->clients_game);
        rp_context_destroy(repertoire->context);
        free(repertoire->bundle.bytes);
    }
}

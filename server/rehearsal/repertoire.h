// A game that many rehearsals play, one after another. It is packed once, and their clients compile
// it once.
#ifndef RP_REHEARSAL_REPERTOIRE_H
#define RP_REHEARSAL_REPERTOIRE_H

#include "rehearsal/rehearsal.h"

// Ready when zeroed, but for the first two. Those must outlive it.
typedef struct {
    const rp_files *files;
    const rp_game *game;

    rp_bundle bundle;
    rp_context *context; // NULL until the first rehearsal
    const rp_game *clients_game;
} rp_repertoire;

// Sets `game` and `bundle` of the options itself.
rp_rehearsal *rp_repertoire_rehearse(rp_repertoire *repertoire, rp_session_options options);

// After its rehearsals have been destroyed.
void rp_repertoire_release(rp_repertoire *repertoire);

#endif

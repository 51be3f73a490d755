// `riposte assets copy`. See docs/assets.md.
#ifndef RP_ASSETS_COPY_H
#define RP_ASSETS_COPY_H

#include "cutscene/transaction.h"

typedef struct {
    const char *source; // a game's folder
    char *const *wanted;
    uint32_t wanted_count;
    bool is_forced;   // what is newer in the target is replaced
    bool keeps_newer; // it is left as it is
    const struct rp_modules *modules;
} rp_copy_request;

// Stages the copy in the target's folder, or reports why it cannot be made.
void rp_assets_copy(rp_transaction *target, const rp_copy_request *request);

#endif

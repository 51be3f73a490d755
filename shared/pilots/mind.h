// What plays a body while no player does, from the minds/ folder. Only the server runs a mind.
#ifndef RP_PILOTS_MIND_H
#define RP_PILOTS_MIND_H

#include "pilots/mind_population.h"

typedef struct rp_minds {
    rp_populace populaces[RP_MAX_LEVELS];
    uint32_t summons_count;
    uint32_t spawned_room;
} rp_minds;

// The game's, which it has from the first call on.
rp_minds *rp_minds_of(rp_compiler *compiler);

#endif

// One strike, as it reaches those whom it hits.
#ifndef RP_COMBAT_BLOW_H
#define RP_COMBAT_BLOW_H

#include "combat/strike.h"

// One strike, with all that was fixed when it was made.
typedef struct {
    const rp_strike *strike;
    rp_actor_id striker;
    uint32_t team;
    uint32_t pilot; // the player in the striker, or 0; the server sets it
    uint32_t run;   // the serial number of the ability that made it
    uint32_t cause;
    float level;
    const rp_state *striker_at_launch; // of a projectile
    rp_caller_value callers[RP_MAX_CALLER_VALUES];
} rp_blow;

rp_blow rp_blow_of(const rp_step *step, const rp_strike *strike);

#endif

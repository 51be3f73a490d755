#include "combat/blow.h"

rp_blow rp_blow_of(const rp_step *step, const rp_strike *strike) {
    rp_blow blow = {.strike = strike,
                    .striker = step->actor->id,
                    .team = rp_body_of(step->actor->state)->team,
                    .run = step->serial,
                    .cause = step->cause,
                    .level = step->level};
    // The values are for nobody yet, so chance in them leaves the striker's generator alone.
    rp_step_callers(step, &strike->callers, 0, blow.callers);
    return blow;
}

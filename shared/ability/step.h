// What a step that takes no time is given when it runs.
#ifndef RP_ABILITY_STEP_H
#define RP_ABILITY_STEP_H

#include "ability/actor.h"
#include "ability/compiler.h"

struct rp_step {
    rp_stage *stage;
    rp_actor *actor;
    const rp_ability *ability;
    uint32_t serial; // of this run of the ability
    uint32_t cause;  // of this step, this time round
    float level;
    rp_actor_id target; // the owner, if the ability has none
    bool stops_here;    // set it to run no more steps of this block
    bool must_wait;     // for a step that waits to set, which must then change nothing
};

// `recipient` is whom the value is for. A client skips what is done to others, so for them
// random() draws from the server's generator. Compute every value before changing any actor.
float rp_step_value(const rp_step *step, const rp_expression *value, rp_actor_id recipient);
void rp_step_callers(const rp_step *step, const rp_caller_terms *terms, rp_actor_id recipient,
                     rp_caller_value *values);

// False once what the step has done has ended its ability: every value is then 0.
bool rp_step_has_values(const rp_step *step);

// For a system that goes on with a step in later ticks. False unless a thread of that run is still
// held up by `wait`: a race may have dropped it. The caller sets the step's cause.
bool rp_step_recall(rp_step *step, rp_stage *stage, rp_actor *actor, uint32_t serial,
                    rp_action *wait);

// NULL if that actor is gone, or is not this client's to change.
static inline rp_actor *rp_step_recipient(const rp_step *step, bool is_target) {
    return is_target ? rp_stage_find(step->stage, step->target) : step->actor;
}

#endif

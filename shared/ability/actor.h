// What can be asked of an actor, and done to it. Whatever follows from a call (events, triggers,
// other effects) has happened when the outermost call returns.
#ifndef RP_ABILITY_ACTOR_H
#define RP_ABILITY_ACTOR_H

#include "ability/stage.h"

void rp_actor_create(rp_stage *stage, rp_actor *actor, rp_actor_id id, uint32_t body_words);

// Runs no more of its steps, but takes back what its abilities hold on other actors.
void rp_actor_destroy(rp_stage *stage, rp_actor *actor);

// Gives the actor a saved state.
void rp_actor_restore(rp_stage *stage, rp_actor *actor, const rp_state *saved);

// Has its waits and conditions looked at again, after a change that this module did not make.
void rp_actor_wake(rp_actor *actor);

// Time.

static inline uint32_t rp_time_after(uint32_t time, uint32_t ticks) {
    return ticks < RP_NEVER - time ? time + ticks : RP_NEVER;
}

static inline uint32_t rp_clock_time(const rp_clock *clock, uint32_t tick) {
    uint64_t passed = (uint64_t)(tick - clock->tick) * rp_clock_pace(clock) + clock->fraction;
    return clock->time + (uint32_t)(passed / RP_NORMAL_SCALE);
}

static inline uint32_t rp_actor_time(const rp_stage *stage, const rp_actor *actor) {
    return rp_clock_time(&rp_header_of(actor->state)->clock, stage->tick);
}

static inline float rp_state_time_scale(const rp_state *state) {
    return (float)rp_clock_pace(&rp_header_of(state)->clock) / RP_NORMAL_SCALE;
}

// For so many ticks of the session's clock, in place of any scale that it had.
void rp_actor_scale_time(rp_stage *stage, rp_actor *actor, float scale, uint32_t ticks);

// A cutscene locks an actor: its clock stands still until it is unlocked, whatever would scale it.
void rp_actor_set_locked(rp_stage *stage, rp_actor *actor, bool is_locked);

// Whether it is locked and the source is not, which can then do nothing to it.
bool rp_actor_is_beyond_reach(const rp_stage *stage, const rp_actor *actor, rp_actor_id source);

// The scale of its surroundings, from 1 to RP_NORMAL_SCALE, by which its own is multiplied.
void rp_actor_slow(const rp_stage *stage, rp_actor *actor, uint32_t scale);

// The first tick in which the clock, at its present scale, reaches a time; or RP_NEVER.
uint32_t rp_clock_tick_of(const rp_clock *clock, uint32_t time);

// Tags.

bool rp_state_has_tag(const rp_state *state, const rp_rules *rules, uint16_t tag);
bool rp_state_meets(const rp_state *state, const rp_rules *rules, const rp_query *query);
bool rp_filter_picks(const rp_rules *rules, const rp_query *filter, rp_ids tags);

// Counted, beside those that effects and abilities give.
void rp_actor_add_tag(rp_stage *stage, rp_actor *actor, uint16_t tag);
void rp_actor_remove_tag(rp_stage *stage, rp_actor *actor, uint16_t tag);

// Attributes.

const rp_attribute_value *rp_state_attribute(const rp_state *state, const rp_rules *rules,
                                             uint16_t attribute);

typedef struct {
    uint16_t attribute;
    float base;
} rp_base_value;

// All at once: the limits apply after the last, and keep_ratio does not scale these.
void rp_actor_set_bases(rp_stage *stage, rp_actor *actor, const rp_base_value *values,
                        uint32_t count);

// Effects.

typedef struct rp_application {
    uint16_t effect;
    rp_actor_id source;
    const rp_state *source_at_launch; // read in place of the source, if given
    float level;
    const rp_caller_value *callers;
    uint32_t caller_count;
    uint32_t cause;
} rp_application;

typedef struct {
    bool was_applied;
    uint32_t serial; // of the instance, if it lasts
} rp_outcome;

rp_outcome rp_effect_apply(rp_stage *stage, rp_actor *target, const rp_application *application);

// Oldest first. RP_NEVER removes every stack.
void rp_effect_remove(rp_stage *stage, rp_actor *actor, uint16_t effect, uint32_t stacks);
uint32_t rp_state_stacks(const rp_state *state, uint16_t effect);

// One cue of an effect that is on, as the notice that it gave when it came on.
rp_notice rp_lasting_cue(const rp_rules *rules, rp_actor_id actor, const rp_active_effect *active,
                         uint32_t index);
rp_notice rp_lasting_cue_removal(rp_notice added);

// Abilities.

// Both give false, and change nothing, if the actor has no room for another ability.
bool rp_ability_grant(rp_stage *stage, rp_actor *actor, uint16_t ability, float level,
                      uint32_t cause);
rp_verdict rp_ability_grant_once(rp_stage *stage, rp_actor *actor, uint16_t ability, float level,
                                 rp_actor_id target, uint32_t cause);

// At level 1. Passives start once all are granted, so one can use another that is listed later.
void rp_ability_grant_each(rp_stage *stage, rp_actor *actor, rp_ids abilities);

// Takes back one grant that did not come from an effect.
void rp_ability_revoke(rp_stage *stage, rp_actor *actor, uint16_t ability);

// `target` may be 0. On a client, an ability of the server's that could start answers
// RP_ANSWER_ACTIVATED and does not start.
rp_verdict rp_ability_activate(rp_stage *stage, rp_actor *actor, uint16_t ability,
                               rp_actor_id target, uint32_t cause);

// The same at a player's request, which not every ability accepts.
rp_verdict rp_ability_request(rp_stage *stage, rp_actor *actor, uint16_t ability,
                              rp_actor_id target, uint32_t cause);

// Tries every granted ability with the tag. Answers with a start, or else the first refusal.
rp_verdict rp_ability_activate_tagged(rp_stage *stage, rp_actor *actor, uint16_t tag,
                                      rp_actor_id target, uint32_t cause, bool is_request);

// Each answers a player's request with a refusal, without trying anything.
void rp_ability_refuse(rp_stage *stage, const rp_actor *actor, uint16_t ability, uint32_t cause,
                       rp_answer answer);
void rp_ability_refuse_tagged(rp_stage *stage, const rp_actor *actor, uint16_t tag, uint32_t cause,
                              rp_answer answer);
void rp_button_refuse(rp_stage *stage, const rp_actor *actor, uint16_t button, uint32_t cause,
                      rp_answer answer);

// What an activation would answer now. Changes nothing.
rp_verdict rp_ability_check(rp_stage *stage, const rp_actor *actor, uint16_t ability);
rp_verdict rp_ability_check_but_cooldown(rp_stage *stage, const rp_actor *actor, uint16_t ability);

void rp_ability_cancel(rp_stage *stage, rp_actor *actor, uint16_t ability);
void rp_ability_cancel_all(rp_stage *stage, rp_actor *actor);

// Makes `target` that of a running ability, if that still runs.
void rp_ability_retarget(rp_actor *actor, uint32_t serial, rp_actor_id target);

// What a run was waiting for has been cut short. Unless that cancels it, `interrupted` is then 1.
void rp_ability_interrupt(rp_stage *stage, rp_actor *actor, uint32_t serial, bool cancels);

// Makes `interrupted` 0 again. False if the run has ended.
bool rp_ability_resume(rp_actor *actor, uint32_t serial);

// The oldest run with a greater serial number, or NULL.
rp_running *rp_running_after(const rp_state *state, uint32_t serial);

bool rp_state_is_running(const rp_state *state, uint32_t serial);
bool rp_state_is_granted(const rp_state *state, uint16_t ability);
const rp_running *rp_state_running(const rp_state *state, uint16_t ability);
const rp_cooldown *rp_state_cooldown(const rp_state *state, uint16_t ability);

// Buttons and events.

void rp_button_press(rp_stage *stage, rp_actor *actor, uint16_t button, uint32_t cause);
void rp_button_release(rp_stage *stage, rp_actor *actor, uint16_t button);

static inline uint64_t rp_state_buttons(const rp_state *state) {
    const uint32_t *buttons = rp_header_of(state)->buttons;
    return buttons[0] | (uint64_t)buttons[1] << 32;
}

// Releases the buttons that are not in `held`, and holds the others without a press.
void rp_buttons_hold(rp_stage *stage, rp_actor *actor, uint64_t held);

// Releases every button, and drops a buffered press.
void rp_buttons_let_go(rp_stage *stage, rp_actor *actor);

typedef struct {
    uint16_t tag;
    uint16_t only_ability; // or RP_NONE
    rp_actor_id sender;    // or 0
    float magnitude;
    uint32_t cause;
} rp_game_event;

void rp_event_send(rp_stage *stage, rp_actor_id recipient, const rp_game_event *event);

#endif

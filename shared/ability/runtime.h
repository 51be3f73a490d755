// What the files that run the rules share. Unlike those of actor.h, these functions leave settling
// and the queue to their caller, unless they say otherwise.
#ifndef RP_ABILITY_RUNTIME_H
#define RP_ABILITY_RUNTIME_H

#include "ability/step.h"
#include "base/compiler.h"
#include "base/hash.h"

// Mixed into a cause, so that the different things that follow from it differ. Add an index.
enum {
    RP_SALT_CUE = 1 << 20,
    RP_SALT_CUE_REMOVED = 2 << 20,
    RP_SALT_EVENT = 3 << 20,
    RP_SALT_ON_APPLY = 4 << 20,
    RP_SALT_ON_END = 5 << 20,
    RP_SALT_OVERFLOW = 6 << 20,
    RP_SALT_ON_CHANGE = 7 << 20,
    RP_SALT_ONSET = 8 << 20,
    RP_SALT_ABILITY = 9 << 20,
    RP_SALT_TURN = 10 << 20,
    RP_SALT_SERVER = 11 << 20,
    RP_SALT_EFFECT = 12 << 20,
    RP_SALT_EXECUTION = 13 << 20,
    RP_SALT_GRANT = 14 << 20,
};

static inline void rp_touch(rp_actor *actor) {
    actor->wake_tick = 0;
    actor->needs_polling = true;
    actor->has_news = true;
}

static inline uint32_t rp_new_serial(rp_actor *actor) {
    return ++rp_header_of(actor->state)->last_serial;
}

static inline void *rp_append(rp_stage *stage, rp_actor *actor, rp_section section,
                              uint32_t words) {
    return rp_state_insert(stage->pool, &actor->state, section,
                           rp_section_end(actor->state, section), words);
}

// chain.c: everything that can lead to more of itself is a link of a chain.

// False, after a fault that names the thing, if the chain is too deep or too long.
bool rp_chain_extend(rp_stage *stage, const rp_actor *actor, const char *noun, const char *name);
bool rp_chain_count_work(rp_stage *stage, const rp_actor *actor, const char *noun,
                         const char *name);

// Begins a link that cannot be refused, such as a removal.
static inline void rp_chain_enter(rp_stage *stage) {
    if (stage->depth < RP_MAX_CHAIN_DEPTH) {
        stage->links[stage->depth].name = NULL;
    }
    stage->depth++;
}

// Ends a link. The outermost delivers the queue.
void rp_chain_leave(rp_stage *stage);
void rp_enqueue(rp_stage *stage, rp_message message);
void rp_fault(rp_stage *stage, const rp_actor *actor, const char *format, ...) RP_PRINTF(3, 4);

static inline void rp_notify(rp_stage *stage, const rp_notice *notice) {
    stage->notice(stage->context, notice);
}

static inline void rp_trace(rp_stage *stage, rp_notice_kind kind, const rp_actor *actor,
                            uint16_t subject, const char *text) {
    if (stage->is_tracing) {
        rp_notify(stage,
                  &(rp_notice){.kind = kind, .actor = actor->id, .subject = subject, .text = text});
    }
}

// evaluate.c

typedef struct {
    rp_actor_id id;
    const rp_state *state; // NULL if it is not on this stage
} rp_party;

typedef struct {
    rp_stage *stage;
    rp_party source;
    rp_party target;
    float level;
    const float *locals;
    const rp_caller_value *callers;
    uint32_t caller_count;
    rp_occasion occasion;
    const rp_frame *frame; // or NULL
    uint32_t *generator;
    rp_ids discounted; // tags that the source is taken to own once less

    // Set by evaluation.
    bool lacks_caller;
    uint16_t missing_caller;
    bool is_restless; // it read time, chance or another actor
} rp_scope;

float rp_evaluate_operations(rp_scope *scope, const rp_expression *expression);

static inline float rp_evaluate(rp_scope *scope, const rp_expression *expression) {
    return expression->operation_count == 0 ? expression->constant
                                            : rp_evaluate_operations(scope, expression);
}

rp_scope rp_effect_scope(rp_stage *stage, const rp_actor *target, const rp_active_effect *active);
rp_scope rp_ability_scope(rp_stage *stage, const rp_actor *owner, const rp_ability *ability,
                          float level, rp_occasion occasion);
rp_scope rp_frame_scope(rp_stage *stage, const rp_actor *owner, const rp_frame *frame);

// tags.c. `discounted` are tags that the actor is taken to own once less.

void rp_give_tags(rp_stage *stage, rp_actor *actor, rp_ids tags);
void rp_take_tags(rp_actor *actor, rp_ids tags);
bool rp_owns_tag(const rp_state *state, const rp_rules *rules, uint16_t tag, rp_ids discounted);
bool rp_satisfies(const rp_state *state, const rp_rules *rules, const rp_query *query,
                  rp_ids discounted);

// attributes.c

void rp_set_base(rp_stage *stage, rp_actor *actor, uint16_t attribute, float base);

// For a value that is already settled.
void rp_set_value(rp_stage *stage, rp_actor *actor, uint16_t attribute, rp_attribute_value value);

// Computes the stale current values, and applies the limits unless they are held.
void rp_refresh_attributes(rp_stage *stage, rp_actor *actor);

// A modifier's value with so many stacks.
float rp_stacked_value(const rp_effect *effect, rp_modifier_op op, float value, uint32_t stacks);
float rp_limited(const rp_state *state, const rp_rules *rules, uint16_t attribute, float value);

// relays.c

// The attribute that would come to follow itself if the effect were applied, or NULL.
const rp_attribute *rp_relay_cycle(const rp_stage *stage, const rp_effect *effect,
                                   rp_actor_id source, rp_actor_id target);

// settle.c

// Brings conditions, tag triggers, values and limits up to date. While the actor's limits are held,
// only its current values follow, so that a swap of effects is one change.
void rp_settle(rp_stage *stage, rp_actor *actor);

static inline void rp_hold_limits(rp_actor *actor) {
    actor->limit_holds++;
}

static inline void rp_release_limits(rp_stage *stage, rp_actor *actor) {
    actor->limit_holds--;
    rp_settle(stage, actor);
}

// effects.c, execution.c

#define RP_SHORTEST_PERIOD_SECONDS 0.001F

// Room for any active effect, to work from while the state changes.
typedef union {
    rp_active_effect active;
    uint32_t words[RP_WORDS_OF(rp_active_effect) + RP_MAX_MODIFIERS + RP_MAX_LOCALS +
                   RP_MAX_CALLER_VALUES * RP_WORDS_OF(rp_caller_value)];
} rp_effect_copy;

static inline void rp_copy_effect(rp_effect_copy *copy, const rp_active_effect *active) {
    memcpy(copy, active, active->words * sizeof(uint32_t));
}

// The oldest whose serial is above `serial`: the way to visit effects while they change.
rp_active_effect *rp_effect_after(const rp_state *state, uint32_t serial);
rp_active_effect *rp_find_effect(const rp_state *state, uint32_t serial);
void rp_mark_shaped(rp_actor *actor, const rp_effect *effect);
void rp_switch_on(rp_stage *stage, rp_actor *actor, uint32_t serial);
void rp_switch_off(rp_stage *stage, rp_actor *actor, uint32_t serial);
bool rp_wants_to_be_on(const rp_state *state, const rp_rules *rules,
                       const rp_active_effect *active);

// These two settle.
void rp_remove_stacks(rp_stage *stage, rp_actor *actor, uint32_t serial, uint32_t stacks);
void rp_remove_picked(rp_stage *stage, rp_actor *actor, const rp_query *filter, uint32_t stacks,
                      uint32_t spared);

// The lasting effects at the head of a list of follow-ups, which take the place of one that goes
// before the limits apply.
uint32_t rp_count_successors(const rp_rules *rules, rp_ids follow_ups);

// What one effect passes on to those that follow from it.
rp_application rp_follow_up(const rp_rules *rules, const rp_active_effect *copy);
void rp_apply_each(rp_stage *stage, rp_actor *actor, rp_ids effects, rp_application application,
                   uint32_t cause);

// One execution, or for an effect without any, one application.
typedef struct {
    const rp_active_effect *copy;
    const rp_state *source_at_launch;
    uint32_t cause;
    float event_magnitudes[RP_MAX_EVENTS_OF_EFFECT];
    uint32_t meta_count;
    rp_base_value metas[RP_MAX_ATTRIBUTES];
} rp_execution;

void rp_begin_execution(rp_execution *execution, rp_scope *scope, const rp_active_effect *copy,
                        uint32_t cause);
void rp_change_base(rp_stage *stage, rp_actor *actor, const rp_modifier *modifier, float value,
                    rp_actor_id source);

// What a change to a meta attribute sets off. Of the origin, the effect and callers are not read.
void rp_pass_on_meta(rp_stage *stage, rp_actor *actor, const rp_application *origin,
                     rp_base_value meta);
void rp_change_bases(rp_stage *stage, rp_actor *actor, rp_execution *execution);

// Cues, `on_change` and events, once the changes have settled.
void rp_conclude_execution(rp_stage *stage, rp_actor *actor, const rp_execution *execution);
void rp_send_effect_events(rp_stage *stage, rp_actor *actor, const rp_execution *execution);
void rp_schedule_execution(const rp_stage *stage, rp_active_effect *active);
void rp_run_due_executions(rp_stage *stage, rp_actor *actor, uint32_t now);
void rp_run_due_expiries(rp_stage *stage, rp_actor *actor, uint32_t now);

// grants.c

rp_grant *rp_grant_from(const rp_state *state, uint32_t first_ability);
rp_grant *rp_find_grant(const rp_state *state, uint16_t ability);
float rp_grant_level(const rp_state *state, const rp_rules *rules, const rp_grant *grant);
bool rp_has_room_to_grant(const rp_state *state, rp_ids abilities);
void rp_reserve_grants(rp_stage *stage, rp_actor *actor, rp_ids abilities, uint32_t cause);
void rp_unreserve_grants(rp_actor *actor, rp_ids abilities);
void rp_lend_grants(rp_stage *stage, rp_actor *actor, rp_ids abilities);
void rp_recall_grants(rp_stage *stage, rp_actor *actor, rp_ids abilities);
void rp_end_once_grant(rp_stage *stage, rp_actor *actor, uint16_t ability);

// Adds an ability to the `count` that are in the list.
void rp_list_by_priority(const rp_rules *rules, uint16_t *list, uint32_t count, uint16_t ability);

static inline bool rp_grant_counts(const rp_grant *grant) {
    return grant != NULL && grant->given + grant->once + grant->lent > 0;
}

// cooldowns.c

void rp_spend_charge(rp_stage *stage, rp_actor *actor, uint16_t ability, float seconds);
void rp_shift_cooldown(rp_stage *stage, rp_actor *actor, uint16_t ability, float seconds);
void rp_reset_cooldown(rp_stage *stage, rp_actor *actor, uint16_t ability);
void rp_return_due_charges(rp_stage *stage, rp_actor *actor, uint32_t now);

// obstacles.c

typedef struct {
    float costs[RP_MAX_COSTS];
} rp_bill;

rp_verdict rp_cooldown_obstacle(const rp_state *state, const rp_rules *rules, uint16_t ability);
rp_verdict rp_cost_obstacle(rp_scope *scope, const rp_ability *ability, rp_bill *bill);

// For an ability that is granted. The scope's source is its owner.
rp_verdict rp_obstacle_to(rp_scope *scope, uint16_t ability, rp_bill *bill);

// activation.c

typedef struct {
    uint16_t ability;
    rp_occasion occasion;
    uint32_t cause;
    uint16_t flags; // of the rp_running
    float level;    // with RP_RUNS_ONCE, in place of the grant's
    bool hides_refusal;
} rp_attempt;

static inline rp_occasion rp_occasion_on(rp_actor_id target) {
    return (rp_occasion){.target = target, .event_tag = RP_NONE};
}

// A link of the chain; it settles.
rp_verdict rp_try(rp_stage *stage, rp_actor *actor, const rp_attempt *attempt);
void rp_announce(rp_stage *stage, const rp_actor *actor, const rp_attempt *attempt,
                 rp_verdict verdict);
void rp_pay_costs(rp_stage *stage, rp_actor *actor, const rp_ability *ability, const rp_bill *bill);

// ending.c

// Does nothing if that run has ended already. It settles.
void rp_end_ability(rp_stage *stage, rp_actor *actor, uint32_t serial, bool is_cancelled);

// `filter` may be NULL.
void rp_cancel_picked(rp_stage *stage, rp_actor *actor, const rp_query *filter, uint32_t spared);
bool rp_has_room_to_hold(const rp_step *step, const rp_actor *target);
void rp_add_hold(const rp_step *step, rp_actor *target, uint32_t effect_serial);

// RP_NEVER: those of every running ability.
void rp_release_holds(rp_stage *stage, rp_actor *actor, rp_section section, uint32_t running);

// threads.c, waking.c

rp_frame *rp_find_frame(const rp_state *state, uint32_t serial);

// Runs steps from `place` until the thread waits or ends.
bool rp_must_await(rp_stage *stage, rp_actor *actor, uint32_t serial,
                   const rp_instruction *instruction);
void rp_run_thread(rp_stage *stage, rp_actor *actor, uint32_t serial, uint32_t slot, uint32_t place,
                   uint32_t cause);
void rp_run_due_threads(rp_stage *stage, rp_actor *actor, uint32_t serial, uint32_t now);
void rp_wake_by_event(rp_stage *stage, rp_actor *actor, const rp_message *message);

// Returns whether any ability was waiting for that.
bool rp_wake_by_button(rp_stage *stage, rp_actor *actor, uint16_t button, rp_instruction_code wait);

static inline bool rp_is_held(const rp_state *state, uint16_t button) {
    return button != RP_NONE && (rp_state_buttons(state) >> button & 1) != 0;
}

// triggers.c

void rp_deliver(rp_stage *stage, const rp_message *message);
void rp_note_new_grant(rp_stage *stage, rp_actor *actor, rp_grant *grant);
void rp_review_tag_triggers(rp_stage *stage, rp_actor *actor);

// Returns whether it started. The refusal of a retry is not announced.
bool rp_start_unprompted(rp_stage *stage, rp_actor *actor, uint16_t ability, bool is_retry);

// Tries a buffered press again. Returns whether it is still kept.
bool rp_retry_press(rp_stage *stage, rp_actor *actor);

// Returns whether the actor had any ability to poll.
bool rp_poll_triggers(rp_stage *stage, rp_actor *actor);

#endif

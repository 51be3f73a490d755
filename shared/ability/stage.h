// Where actors act. The server's stage has every actor of a session and is the authority; a
// client's has only the one or two that it predicts, and skips whatever is done to anyone else.
#ifndef RP_ABILITY_STAGE_H
#define RP_ABILITY_STAGE_H

#include "ability/state.h"

// What goes with a state block. Nothing here is saved: all of it is at rest between calls, or only
// says what can be skipped.
struct rp_actor {
    rp_state *state; // NULL in a free slot
    rp_actor_id id;
    uint32_t wake_tick; // nothing is due before it; 0 after any change
    rp_attribute_set stale;
    uint16_t limit_holds;
    bool tags_changed;
    bool inputs_changed; // something that another actor's live value may read
    bool needs_polling;  // a condition may have another value in the next tick
    bool is_followed;
    bool follows_others;
    bool has_news; // for replication, which clears it
};

// An activation answers with the first of these that applies. They go over the wire.
typedef enum {
    RP_ANSWER_ACTIVATED,
    RP_ANSWER_NOT_GRANTED,
    RP_ANSWER_ON_COOLDOWN,
    RP_ANSWER_CANNOT_AFFORD,
    RP_ANSWER_BLOCKED,
    RP_ANSWER_MISSING_TAG,
    RP_ANSWER_ALREADY_ACTIVE,
    RP_ANSWER_TOO_MANY,
    RP_ANSWER_NOT_REQUESTABLE,
    RP_ANSWER_NOT_TRIGGERED, // a client's own answer: the server never tried what it predicted
    RP_ANSWER_DEAD,          // before all others, to a player's request
    RP_ANSWER_COUNT
} rp_answer;

typedef enum {
    RP_BLAME_NOTHING,
    RP_BLAME_TAG,
    RP_BLAME_ABILITY,
    RP_BLAME_EFFECT,
    RP_BLAME_ATTRIBUTE,
    RP_BLAME_CONDITION,
    RP_BLAME_COUNT
} rp_blame;

typedef struct {
    rp_answer answer;
    rp_blame blame;
    uint16_t culprit; // the tag, ability, effect or attribute
} rp_verdict;

typedef enum {
    RP_NOTICE_CUE_EXECUTED,
    RP_NOTICE_CUE_ADDED,
    RP_NOTICE_CUE_REMOVED,
    RP_NOTICE_ACTIVATION, // started or refused
    RP_NOTICE_LOWERED,    // the base of the attribute `subject`, by another actor
    RP_NOTICE_FAULT,      // a mistake of the game's that only shows when it runs
    RP_NOTICE_HIT,        // `details` is an rp_hit_details of combat/damage_harm.h
    // Only while tracing:
    RP_NOTICE_ABILITY_ENDED,
    RP_NOTICE_EFFECT,
    RP_NOTICE_EVENT // and always on the server
} rp_notice_kind;

typedef struct {
    rp_notice_kind kind;
    rp_actor_id actor;
    rp_actor_id source;
    uint16_t subject; // the cue's or event's tag, the ability, the effect or the attribute
    uint32_t cause;   // tells it from every other notice about this actor
    uint32_t onset;   // of a lasting cue
    float magnitude;
    float level;
    rp_verdict verdict;
    const char *text;    // what happened, for a fault or a trace; valid during the call
    const void *details; // likewise valid during the call
} rp_notice;

typedef enum { RP_PEEK_CURRENT, RP_PEEK_TAG, RP_PEEK_STACKS } rp_peek;

// Waits in the stage's queue: an event, or one trigger that is to start its ability.
typedef struct {
    rp_actor_id actor;
    rp_occasion occasion; // an event's sender is its `target`
    uint16_t ability;     // the only one to hear it, or RP_NONE
    uint16_t trigger;
    uint32_t cause;
    uint32_t depth;
} rp_message;

// What a link of a chain is, for the fault that names it.
typedef struct {
    const char *noun;
    const char *name; // NULL for one that cannot be refused
} rp_chain_link;

// The run whose `on_event` block is in hand, and what it goes back to. Such blocks never nest.
typedef struct {
    rp_actor_id actor;
    uint32_t serial;
    rp_occasion outside;
} rp_interruption;

struct rp_stage {
    const rp_rules *rules;
    rp_pool *pool;
    uint32_t tick_rate;
    uint32_t tick;
    bool is_authority;
    bool is_tracing;

    rp_actor *actors;
    uint32_t actor_count;
    uint32_t first_slot;
    rp_actor_id second_id; // on a client: the actor at index 1, whatever its slot; or 0

    // None of these may change an actor. `peek`, which may be NULL, says what is known of an actor
    // that is not on this stage.
    void *context;
    void (*notice)(void *context, const rp_notice *notice);
    bool (*peek)(void *context, rp_actor_id actor, rp_peek what, uint16_t id, float *value);
    const void *surroundings; // for the steps that other systems add

    uint32_t generator; // the server's
    uint32_t server_events;
    uint32_t fault_count;

    RP_LIST(rp_message) queue;
    uint32_t depth;
    uint32_t work;
    bool is_chain_cut;
    bool is_repeating; // what is in hand is an execution of an effect that was applied earlier
    rp_interruption interruption;
    rp_chain_link links[RP_MAX_CHAIN_DEPTH]; // the latest at each depth
};

// NULL if the actor is gone, or not on this stage.
static inline rp_actor *rp_stage_find(const rp_stage *stage, rp_actor_id id) {
    uint32_t index = id == stage->second_id ? 1 : rp_actor_slot(id) - stage->first_slot;
    bool is_here = index < stage->actor_count && stage->actors[index].id == id;
    return is_here && id != 0 ? &stage->actors[index] : NULL;
}

enum { RP_PREFETCHED_ACTORS = 16 };

// For a loop over the actors: starts to load the first bytes of a state that it will soon come to.
static inline void rp_stage_prefetch_ahead(const rp_stage *stage, uint32_t index, size_t size) {
    if (index + RP_PREFETCHED_ACTORS < stage->actor_count) {
        rp_prefetch(stage->actors[index + RP_PREFETCHED_ACTORS].state, size);
    }
}

// A cause for something that the server does of its own accord.
uint32_t rp_stage_new_cause(rp_stage *stage);

// Between these two, new causes follow from `cause` alone, so that a client can predict them. The
// second takes what the first returned.
uint32_t rp_stage_branch_causes(rp_stage *stage, uint32_t cause);
void rp_stage_resume_causes(rp_stage *stage, uint32_t resumed);

// Each runs one phase of the tick for every actor. New requests come after the last.
void rp_stage_run_effects(rp_stage *stage);
void rp_stage_run_abilities(rp_stage *stage);
void rp_stage_run_triggers(rp_stage *stage);

// Releases the queue; the states go with the pool.
void rp_stage_release(rp_stage *stage);

// The ticks after a start in which something is due. Saturates at RP_NEVER.
uint32_t rp_ticks_of(double seconds, uint32_t tick_rate);

// As scenarios and the manual spell it.
const char *rp_answer_name(rp_answer answer);

#endif

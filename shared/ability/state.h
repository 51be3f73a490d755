// Everything about one actor, as one block of 32-bit words without pointers or padding. The block
// is a row of sections, each a packed array of records, so an actor is as large as what it uses
// and saving it is one copy.
//
// Adding or removing a record moves those behind it, and may move the block. So a pointer into a
// state is good only until the next call that can change that actor: keep a serial number instead.
#ifndef RP_ABILITY_STATE_H
#define RP_ABILITY_STATE_H

#include "ability/rules.h"
#include "base/pool.h"

#include <string.h>

// Times are whole ticks of the actor's own clock, unless they are called a tick.
#define RP_NEVER UINT32_MAX

// The generation above, and the slot plus 1 in the low 16 bits. 0 is nobody.
typedef uint32_t rp_actor_id;

static inline uint32_t rp_actor_slot(rp_actor_id id) {
    return (id & 0xffffU) - 1;
}

static inline rp_actor_id rp_actor_id_of(uint32_t slot, uint32_t generation) {
    return generation << 16 | (slot + 1);
}

typedef enum {
    RP_SECTION_HEADER,
    RP_SECTION_BODY, // belongs to the systems built on this one
    RP_SECTION_ATTRIBUTES,
    RP_SECTION_GRANTS,
    RP_SECTION_EFFECTS,
    RP_SECTION_TAGS,
    RP_SECTION_COOLDOWNS,
    RP_SECTION_RUNNING,
    RP_SECTION_HOLDS,
    RP_SECTION_FRAMES,
    // The owner's client is not sent these two, and they are not compared.
    RP_SECTION_SERVER_HOLDS,
    RP_SECTION_SERVER_FRAMES,
    RP_SECTION_COUNT,
    RP_SHARED_SECTIONS = RP_SECTION_SERVER_HOLDS
} rp_section;

struct rp_state {
    uint32_t starts[RP_SECTION_COUNT + 1]; // in words; the last is the length
    uint32_t words[];
};

enum { RP_NORMAL_SCALE = 1 << 16, RP_MAX_TIME_SCALE = 16 };

// A line through one point, so that it does not change from tick to tick.
typedef struct {
    uint32_t tick;
    uint32_t time;
    uint16_t fraction;   // of a tick of its own, in 65536ths
    uint16_t slowing;    // the 65536ths of its pace that slow motion takes away
    uint32_t scale;      // in 65536ths, before that
    uint32_t scale_ends; // the tick in which the scale is normal again, or RP_NEVER
} rp_clock;

// The 65536ths of a tick by which it advances in each.
static inline uint32_t rp_clock_pace(const rp_clock *clock) {
    return clock->scale - (uint32_t)((uint64_t)clock->scale * clock->slowing / RP_NORMAL_SCALE);
}

typedef struct {
    rp_clock clock;
    uint32_t generator;
    uint32_t last_serial;
    uint32_t buttons[RP_MAX_BUTTONS / 32];
    uint32_t buffered_button; // plus 1, of a press that may yet start an ability; else 0
    uint32_t buffered_since;
    // Which attributes have a record. The rest still have their initial values.
    uint32_t stored[RP_MAX_ATTRIBUTES / 32];
} rp_header;

// Sorted by tag.
typedef struct {
    uint32_t tag;
    uint32_t count;
} rp_owned_tag;

// Sorted by ability.
typedef struct {
    uint16_t ability;
    uint16_t holding;  // a bit for each trigger whose tag or condition held when last looked at
    uint16_t given;    // for good, at `level`
    uint16_t once;     // until the run that it started ends
    uint16_t lent;     // by effects that are on
    uint16_t reserved; // by effects, on or paused, so that coming on cannot fail
    float level;
    uint32_t cause; // of the next start that has no other
} rp_grant;

typedef struct {
    uint16_t ability;
    uint16_t spent;
    uint32_t next_return;
    uint32_t length;
} rp_cooldown;

typedef struct {
    uint32_t name;
    float value;
} rp_caller_value;

// Oldest first. A cause is a hash of the chain of things that led here from a press or from a
// server event. It has no tick in it, so it is the same however often prediction runs that chain.
typedef struct {
    uint16_t effect;
    uint16_t words;
    uint16_t stacks;
    uint8_t caller_count;
    uint8_t is_on;
    uint32_t serial;
    uint32_t expires;
    uint32_t next_execution;
    uint32_t executions; // since `period_start`
    uint32_t period_start;
    float period_seconds;
    uint32_t duration;
    rp_actor_id source;
    float level;
    uint32_t cause;       // of the latest application
    uint32_t onset;       // a serial number for the latest time that it came on
    uint32_t onset_cause; // and the cause of that
    float values[];       // of the modifiers, then of `let`; then the caller values
} rp_active_effect;

// The run ends the grant that started it.
enum { RP_RUNS_ONCE = 1 };

// Oldest first.
typedef struct {
    uint16_t ability;
    uint16_t flags;
    uint32_t serial;
} rp_running;

// Stacks of an effect that go when a running ability ends.
typedef struct {
    uint32_t running;
    rp_actor_id target;
    uint32_t effect_serial;
    uint32_t stacks;
} rp_hold;

typedef enum {
    RP_THREAD_IDLE,
    RP_THREAD_WAITING,
    RP_THREAD_SIGNALLED,
    RP_THREAD_FORKING,
    RP_THREAD_JOINING,
    RP_THREAD_LISTENING
} rp_thread_status;

typedef struct {
    uint16_t place; // the instruction that it waits at
    uint16_t status;
    uint32_t due; // or, at a fork, how many branches it still waits for
    uint32_t cause;
} rp_thread;

// What `target` and `event` mean to an ability.
typedef struct {
    rp_actor_id target;
    uint32_t event_tag; // RP_NONE without an event
    float event_magnitude;
} rp_occasion;

// A running ability's places and locals.
typedef struct {
    uint16_t ability;
    uint16_t words;
    uint32_t serial;
    uint32_t cause;
    uint32_t started;
    float level;
    uint8_t has_timed_out;
    uint8_t was_interrupted;
    uint16_t was_cancelled;
    rp_occasion occasion;
    rp_thread threads[]; // and then the locals
} rp_frame;

#define RP_WORDS_OF(type) ((uint32_t)(sizeof(type) / sizeof(uint32_t)))

static inline uint32_t rp_section_words(const rp_state *state, rp_section section) {
    return state->starts[section + 1] - state->starts[section];
}

// Like strchr, these give a pointer that may be written through if the state may.
static inline void *rp_section_start(const rp_state *state, rp_section section) {
    return (void *)(state->words + state->starts[section]);
}

static inline void *rp_section_end(const rp_state *state, rp_section section) {
    return (void *)(state->words + state->starts[section + 1]);
}

static inline rp_header *rp_header_of(const rp_state *state) {
    return (void *)state->words;
}

// No scale of time lasts for ever but a lock's.
static inline bool rp_state_is_locked(const rp_state *state) {
    const rp_clock *clock = &rp_header_of(state)->clock;
    return clock->scale == 0 && clock->scale_ends == RP_NEVER;
}

// Visits the records of a section, which must not change meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define RP_EACH_RECORD(type, record, state, section)                 \
    for (type * (record) = (type *)rp_section_start(state, section); \
         (record) != rp_section_end(state, section); (record)++)

#define RP_EACH_SIZED(type, record, state, section)                  \
    for (type * (record) = (type *)rp_section_start(state, section); \
         (record) != rp_section_end(state, section);                 \
         (record) = (type *)((uint32_t *)(record) + (record)->words))
// NOLINTEND(bugprone-macro-parentheses)

#define RP_EACH_EFFECT(record, state) \
    RP_EACH_SIZED (rp_active_effect, record, state, RP_SECTION_EFFECTS)

static inline uint32_t rp_effect_words(const rp_effect *effect, uint32_t caller_count) {
    return RP_WORDS_OF(rp_active_effect) + effect->modifier_count + effect->let_count +
           caller_count * RP_WORDS_OF(rp_caller_value);
}

static inline rp_caller_value *rp_effect_callers(const rp_effect *effect,
                                                 const rp_active_effect *active) {
    return (void *)(active->values + effect->modifier_count + effect->let_count);
}

static inline uint32_t rp_frame_words(const rp_ability *ability) {
    return RP_WORDS_OF(rp_frame) + ability->thread_count * RP_WORDS_OF(rp_thread) +
           ability->local_count;
}

static inline float *rp_frame_locals(const rp_ability *ability, const rp_frame *frame) {
    return (void *)(frame->threads + ability->thread_count);
}

static inline size_t rp_state_bytes(uint32_t words) {
    return sizeof(rp_state) + words * sizeof(uint32_t);
}

// With a zeroed header and body, and nothing else.
rp_state *rp_state_create(rp_pool *pool, uint32_t body_words);

// Makes room for a state of so many words. What `*state` held is lost; it may be NULL.
void rp_state_reserve(rp_pool *pool, rp_state **state, uint32_t words);

// Makes `*copy`, which may be NULL, equal to the shared sections of `state`.
void rp_state_copy(rp_pool *pool, rp_state **copy, const rp_state *state);

// Compares the shared sections, bit for bit.
bool rp_state_equal(const rp_state *first, const rp_state *second);

// Goes on from `hash`, over all sections.
uint64_t rp_state_hash(uint64_t hash, const rp_state *state);

// Opens a zeroed gap at `place`, which lies in `section` or at its end, and returns it.
void *rp_state_insert(rp_pool *pool, rp_state **state, rp_section section, const void *place,
                      uint32_t words);
void rp_state_erase(rp_state *state, rp_section section, void *place, uint32_t words);

// Whether a state from outside can be run without leaving the block or the rules' tables.
bool rp_state_is_sound(const rp_state *state, const rp_rules *rules, uint32_t body_words);

#endif

// What one audience may know of an actor, beyond its placement: a sorted list of small records. A
// list never changes, and is shared by counting references.
#ifndef RP_NET_FACTS_H
#define RP_NET_FACTS_H

#include "anim/timeline.h"
#include "net/field_kinds.h"
#include "net/wire.h"

// Each comment gives the fact's id, and then its values.
typedef enum {
    RP_FACT_IDENTITY,  // 0; pawn, team, player
    RP_FACT_CLOCK,     // 0, for an actor with a rig; tick, time, fraction, scale
    RP_FACT_SEGMENT,   // its place in the timeline; the segment's words
    RP_FACT_PART,      // a system; the numbers that it publishes, unless all are 0
    RP_FACT_LINE,      // 0; the line, the tick in which it began, the listener
    RP_FACT_MANNER,    // 0; mood, whom it looks at, unless both are 0
    RP_FACT_ATTRIBUTE, // one that is not at its initial value; current
    RP_FACT_BASE,      // an attribute whose base is not its current value; base
    RP_FACT_TAG,
    RP_FACT_RUNNING, // the ability
    RP_FACT_EFFECT,  // its serial number; effect, stacks * 2 + is_on, source, last tick, duration
    RP_FACT_CUE,     // its onset; tag, source, magnitude, level
    RP_FACT_KIND_COUNT
} rp_fact_kind;

enum { RP_FACT_ID_BITS = 28, RP_MAX_FACTS = RP_MAX_TAGS + 2048 };

typedef struct {
    uint32_t key;
    uint32_t values[5]; // a float by its bits
} rp_fact;

typedef struct {
    uint32_t references;
    uint32_t count;
    rp_fact items[];
} rp_facts;

// Room in which a list is put together.
typedef RP_LIST(rp_fact) rp_fact_draft;

static inline uint32_t rp_fact_key(rp_fact_kind kind, uint32_t id) {
    return (uint32_t)kind << RP_FACT_ID_BITS | (id & ((1U << RP_FACT_ID_BITS) - 1));
}

static inline rp_fact_kind rp_fact_kind_of(const rp_fact *fact) {
    return (rp_fact_kind)(fact->key >> RP_FACT_ID_BITS);
}

static inline uint32_t rp_fact_id(const rp_fact *fact) {
    return fact->key & ((1U << RP_FACT_ID_BITS) - 1);
}

static inline rp_facts *rp_facts_share(rp_facts *facts) {
    facts->references++;
    return facts;
}

// Accepts NULL.
void rp_facts_drop(rp_pool *pool, rp_facts *facts);

// Gives a reference to a list like the draft: `likely`, which may be NULL, if that is the same.
rp_facts *rp_facts_finish(rp_pool *pool, const rp_fact_draft *draft, rp_facts *likely);

void rp_facts_gather(rp_fact_draft *draft, const rp_stage *stage, const rp_state *state,
                     uint32_t player, rp_visibility audience);

// The facts of one kind.
typedef struct {
    const rp_fact *first;
    const rp_fact *end;
} rp_fact_range;

rp_fact_range rp_facts_of_kind(const rp_facts *facts, rp_fact_kind kind);
const rp_fact *rp_facts_find(const rp_facts *facts, rp_fact_kind kind, uint32_t id);

#define RP_EACH_FACT(fact, range)                                                                \
    for (const rp_fact *(fact) = (range).first, *fact##_end = (range).end; (fact) != fact##_end; \
         (fact)++)

rp_attribute_value rp_facts_attribute(const rp_facts *facts, const rp_rules *rules,
                                      uint16_t attribute);
bool rp_facts_have_tag(const rp_facts *facts, const rp_rules *rules, uint16_t tag);

// False for an actor without a rig. The timeline is not checked.
bool rp_facts_timeline(const rp_facts *facts, rp_timeline *timeline, rp_clock *clock);

static inline rp_clock rp_fact_clock(const rp_fact *fact) {
    return (rp_clock){.tick = fact->values[0],
                      .time = fact->values[1],
                      .fraction = (uint16_t)fact->values[2],
                      .scale = fact->values[3],
                      .scale_ends = RP_NEVER};
}

// A delta no older than this is good for its baseline and for every snapshot since.
enum { RP_WINDOW_AGE = 4 };

// The snapshot that facts are written in.
typedef struct {
    const rp_game *game;
    uint32_t tick;
} rp_fact_frame;

// A delta is good for each of these lists. One may be NULL, for an empty one.
typedef struct {
    uint32_t count;
    const rp_facts *items[RP_WINDOW_AGE];
} rp_fact_baselines;

void rp_facts_write(rp_writer *writer, const rp_fact_frame *frame,
                    const rp_fact_baselines *baselines, const rp_facts *facts,
                    rp_entity_bill *bill);

// `baseline` may be NULL, for none. Gives a reference, or NULL if the reader has failed.
rp_facts *rp_facts_read(rp_reader *reader, const rp_fact_frame *frame, rp_pool *pool,
                        rp_fact_draft *draft, const rp_facts *baseline);

#endif

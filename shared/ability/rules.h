// A game's tags, attributes, effects and abilities, compiled. Rules never change, do not depend on
// the tick rate, and are shared by every actor. Each kind is numbered from 0 in order of name.
#ifndef RP_ABILITY_RULES_H
#define RP_ABILITY_RULES_H

#include "base/limits.h"
#include "content/names.h"
#include "content/value.h"

#define RP_NONE ((uint16_t)UINT16_MAX)

// The name of the caller value that a meta attribute hands over.
enum { RP_CALLER_AMOUNT = 0 };

typedef struct {
    const uint16_t *items;
    uint32_t count;
} rp_ids;

// One bit for each attribute, by its rank.
typedef struct {
    uint64_t words[RP_MAX_ATTRIBUTES / 64];
} rp_attribute_set;

static inline bool rp_attribute_set_is_empty(const rp_attribute_set *set) {
    return (set->words[0] | set->words[1]) == 0;
}

// Each audience includes those before it.
typedef enum { RP_SEEN_BY_OWNER, RP_SEEN_BY_TEAM, RP_SEEN_BY_ALL } rp_visibility;

// Tags are numbered depth first, so a tag's descendants are the numbers from it up to `end`.
typedef struct {
    const char *name;
    rp_place place;
    uint16_t parent;
    uint16_t end;
    rp_visibility visibility;
} rp_tag;

typedef enum { RP_QUERY_TAG, RP_QUERY_ALL, RP_QUERY_ANY, RP_QUERY_NONE } rp_query_kind;

typedef struct rp_query {
    rp_query_kind kind;
    uint16_t tag;
    const struct rp_query *parts;
    uint32_t part_count;
} rp_query;

typedef struct rp_operation rp_operation;

// Without operations it is the constant.
typedef struct {
    const rp_operation *operations;
    uint16_t operation_count;
    bool is_given;
    bool reads_source;
    float constant;
} rp_expression;

typedef struct {
    const float (*points)[2];
    uint32_t point_count;
} rp_curve;

typedef struct {
    uint16_t attribute; // RP_NONE: the number
    float number;
} rp_limit;

// `ceiling` is the maximum when the limits last applied, by which keep_ratio scales.
typedef struct {
    float base;
    float current;
    float ceiling;
} rp_attribute_value;

typedef struct {
    rp_attribute_value initial;
    rp_limit minimum;
    rp_limit maximum;
    uint16_t rank; // after every attribute that its limits or live modifiers read
    bool keeps_ratio;
    bool takes_strongest_negative;
    bool is_meta;
    bool is_taken_up; // by another system, through the rules' take_up
    rp_visibility visibility;
    rp_attribute_set limited; // those whose limit it is
    rp_ids on_change;
    const char *name;
    rp_place place;
} rp_attribute;

typedef enum {
    RP_OP_ADD,
    RP_OP_MULTIPLY,
    RP_OP_DIVIDE,
    RP_OP_COMPOUND,
    RP_OP_ADD_FINAL,
    RP_OP_OVERRIDE
} rp_modifier_op;

typedef struct {
    uint16_t attribute;
    bool is_live;
    rp_modifier_op op;
    rp_expression value;
    rp_place place;
} rp_modifier;

typedef struct {
    uint16_t tag;
    bool goes_to_source;
    rp_expression magnitude;
} rp_effect_event;

typedef enum { RP_EXPIRY_CLEAR, RP_EXPIRY_REMOVE_ONE, RP_EXPIRY_REFRESH } rp_expiry;

typedef struct {
    bool is_on;
    bool is_by_source;
    bool scales;
    bool refreshes_duration;
    bool resets_period;
    bool denies_overflow;
    bool clears_on_overflow;
    uint32_t limit;
    rp_expiry on_expiry;
    rp_ids overflow;
} rp_stacking;

typedef enum { RP_EFFECT_INSTANT, RP_EFFECT_TIMED, RP_EFFECT_INFINITE } rp_lifetime;

// A query or a filter that the file leaves out is NULL.
typedef struct {
    rp_attribute_set shaped;      // the current values that it shapes while it is on
    rp_attribute_set shaped_live; // and those among them with live values
    rp_attribute_set relayed;     // and those whose live value reads that attribute of the source
    const rp_modifier *modifiers;
    uint32_t modifier_count;
    rp_lifetime lifetime;
    bool is_periodic;
    bool executes_on_apply;
    bool follows_source;
    rp_visibility visibility;
    rp_stacking stacking;

    const rp_expression *lets;
    uint32_t let_count;
    rp_expression duration;
    rp_expression period;
    rp_expression chance;
    rp_expression apply_if_value;
    const rp_effect_event *events;
    uint32_t event_count;

    rp_ids asset_tags;
    rp_ids granted_tags;
    rp_ids asset_and_granted_tags;
    rp_ids granted_abilities;
    rp_ids cues;
    rp_ids on_apply;
    rp_ids on_expire;
    rp_ids on_remove;
    const rp_query *apply_if;
    const rp_query *active_while;
    const rp_query *remove_when;
    const rp_query *removes_effects;
    const rp_query *immune_to;
    const rp_query *cancels_abilities;
    const rp_query *blocks_abilities;

    const char *name;
    rp_place place;
    const rp_value *resolved; // as the files give it, after inheritance
} rp_effect;

typedef enum {
    RP_TRIGGER_EVENT,
    RP_TRIGGER_TAG_ADDED,
    RP_TRIGGER_TAG_REMOVED,
    RP_TRIGGER_TAG_PRESENT,
    RP_TRIGGER_WHEN,
    RP_TRIGGER_GRANTED
} rp_trigger_kind;

typedef struct {
    rp_trigger_kind kind;
    uint16_t tag;
    rp_expression condition;
} rp_trigger;

typedef struct {
    uint16_t attribute;
    rp_expression amount;
} rp_cost;

typedef struct rp_instruction rp_instruction;

typedef struct {
    bool hears_events;
    bool watches_tags;
    bool is_polled; // it has a `when` trigger, or retries
    bool retries;
    bool retriggers;
    bool is_requestable;
    bool is_server_only;
    bool commits_itself;
    bool uses_target;
    uint16_t button;
    float priority;
    float buffer_seconds;
    rp_visibility visibility;

    rp_ids tags;
    rp_ids owned_tags;
    rp_ids required_tags;
    rp_ids blocked_tags;
    const rp_query *cancels_abilities;
    const rp_query *blocks_abilities;
    rp_expression activate_if;
    const rp_trigger *triggers;
    uint32_t trigger_count;

    const rp_cost *costs;
    uint32_t cost_count;
    rp_expression cooldown;
    rp_ids cooldown_tags;
    uint32_t charges;

    const rp_instruction *instructions;
    uint32_t instruction_count;
    uint32_t on_end; // where those instructions begin
    uint32_t thread_count;
    uint32_t local_count;

    const char *name;
    rp_place place;
    const rp_value *resolved; // as the files give it, after inheritance
} rp_ability;

// What a file does with a name, for `riposte check` to reason about.
typedef enum {
    RP_MENTION_TAG_GIVEN,
    RP_MENTION_TAG_REQUIRED,
    RP_MENTION_TAG_TESTED,
    RP_MENTION_TAG_LABEL,
    RP_MENTION_TAG_FILTER,
    RP_MENTION_TAG_ACTIVATED,
    RP_MENTION_TAG_CUE,
    RP_MENTION_EVENT_SENT,
    RP_MENTION_EVENT_HEARD,
    RP_MENTION_EFFECT_APPLIED,
    RP_MENTION_EFFECT_NAMED,
    RP_MENTION_ABILITY_GRANTED,
    RP_MENTION_ABILITY_ACTIVATED,
    RP_MENTION_ABILITY_CANCELLED,
    RP_MENTION_ABILITY_NAMED
} rp_mention_kind;

typedef struct {
    rp_mention_kind kind;
    uint16_t id;
    uint16_t ability; // the one in which it stands, or RP_NONE
    rp_place place;
} rp_mention;

typedef struct rp_stage rp_stage;
typedef struct rp_actor rp_actor;
typedef struct rp_state rp_state;
struct rp_application;

// What another system lets an ability's expressions read of its owner.
typedef struct {
    const char *name; // two words with a dot between them
    float (*read)(const rp_stage *stage, const rp_state *state);
} rp_term;

typedef struct {
    // Other systems set these before the rules are compiled. Both may be NULL.
    const rp_term *terms; // ends with one that has no name
    void (*ability_ended)(rp_stage *stage, rp_actor *actor, uint32_t serial, bool was_cancelled);

    // Set by a step that waits for other buttons than its own. True uses the press up.
    bool (*takes_press)(rp_stage *stage, rp_actor *actor, uint16_t button);

    // Follows the `on_change` of a meta attribute that is taken up. The change is its only caller.
    void (*take_up)(rp_stage *stage, rp_actor *actor, uint16_t attribute,
                    const struct rp_application *change);

    rp_tag *tags;
    rp_attribute *attributes;
    rp_curve *curves;
    rp_effect *effects;
    rp_ability *abilities;
    uint32_t tag_count;
    uint32_t attribute_count;
    uint32_t effect_count;
    uint32_t ability_count;
    uint16_t attributes_by_rank[RP_MAX_ATTRIBUTES];

    // A game that has none of these never looks for them.
    bool has_live_modifiers;
    bool has_conditional_effects;
    bool has_tag_triggers;
    bool has_polled_abilities;

    rp_names tag_names;  // the tags, and then the old names of redirects
    uint16_t *redirects; // by the old name's number less tag_count
    rp_names attribute_names;
    rp_names curve_names;
    rp_names effect_names;
    rp_names ability_names;
    rp_names button_names;
    rp_names caller_names;
    RP_LIST(rp_mention) mentions;
} rp_rules;

static inline bool rp_tag_matches(const rp_rules *rules, uint16_t tag, uint16_t wanted) {
    return tag >= wanted && tag < rules->tags[wanted].end;
}

static inline void rp_attribute_set_add(rp_attribute_set *set, uint32_t rank) {
    set->words[rank / 64] |= UINT64_C(1) << (rank % 64);
}

static inline bool rp_attribute_set_has(const rp_attribute_set *set, uint32_t rank) {
    return (set->words[rank / 64] >> (rank % 64) & 1) != 0;
}

static inline void rp_attribute_set_join(rp_attribute_set *set, const rp_attribute_set *more) {
    for (size_t word = 0; word < RP_COUNT_OF(set->words); word++) {
        set->words[word] |= more->words[word];
    }
}

static inline bool rp_ids_have(rp_ids ids, uint16_t id) {
    for (uint32_t index = 0; index < ids.count; index++) {
        if (ids.items[index] == id) {
            return true;
        }
    }
    return false;
}

rp_ids rp_ids_join(rp_arena *arena, rp_ids first, rp_ids second);

// Follows redirects. RP_NONE if there is no such tag.
uint16_t rp_rules_find_tag(const rp_rules *rules, const char *name);

// Releases what is not in the arena of the compilation.
void rp_rules_release(rp_rules *rules);

#endif

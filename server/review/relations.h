// Which abilities and effects cancel or block which abilities.
#ifndef RP_REVIEW_RELATIONS_H
#define RP_REVIEW_RELATIONS_H

#include "review/ledger.h"

enum {
    RP_CANCELS_BY_FILTER = 1 << 0,
    RP_CANCELS_BY_STEP = 1 << 1,
    RP_BLOCKS_BY_FILTER = 1 << 2,
    RP_BLOCKS_BY_TAG = 1 << 3,      // it gives a tag that the other is blocked by
    RP_BLOCKS_BY_COOLDOWN = 1 << 4, // its cooldown does, or it gives one of the other's cooldown
    RP_CANCELS = RP_CANCELS_BY_FILTER | RP_CANCELS_BY_STEP,
    RP_BLOCKS = RP_BLOCKS_BY_FILTER | RP_BLOCKS_BY_TAG | RP_BLOCKS_BY_COOLDOWN,
};

// Abilities keep their numbers as nodes, and the effects follow them.
typedef struct {
    const rp_rules *rules;
    const rp_mention_span *spans;
    uint32_t node_count;
} rp_relations;

typedef struct {
    uint32_t ways;
    uint16_t tag;          // of RP_BLOCKS_BY_TAG
    uint16_t cooldown_tag; // of RP_BLOCKS_BY_COOLDOWN
} rp_relation;

rp_relations rp_relations_of(const rp_rules *rules, rp_arena *arena);

// What a node does to an ability. Nothing has a relation to itself.
rp_relation rp_relation_between(const rp_relations *relations, uint32_t node, uint32_t ability);

bool rp_ability_mentions(const rp_relations *relations, uint32_t ability, rp_mention_kind kind,
                         uint32_t id);

static inline bool rp_node_is_effect(const rp_relations *relations, uint32_t node) {
    return node >= relations->rules->ability_count;
}

const char *rp_node_name(const rp_relations *relations, uint32_t node);

#endif

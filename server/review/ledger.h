// What a game does with each of its tags, effects and abilities.
#ifndef RP_REVIEW_LEDGER_H
#define RP_REVIEW_LEDGER_H

#include "ability/rules.h"

// Each entry has a bit for each rp_mention_kind. A tag has its descendants' bits too, so a bit says
// whether anything would match the tag; but RP_MENTION_TAG_ACTIVATED is only the tag's own.
typedef struct {
    const rp_rules *rules;
    uint32_t *tags;
    uint32_t *effects;
    uint32_t *abilities;
} rp_ledger;

rp_ledger rp_ledger_create(const rp_rules *rules, rp_arena *arena);
rp_ledger rp_ledger_copy(const rp_ledger *ledger, rp_arena *arena);

// RP_NONE is ignored.
void rp_ledger_add(rp_ledger *ledger, rp_mention_kind kind, uint16_t id);
void rp_ledger_add_all(rp_ledger *ledger, rp_mention_kind kind, rp_ids ids);
bool rp_ledger_has(const rp_ledger *ledger, rp_mention_kind kind, uint16_t id);

// Adds what a scenario's JSON does with the game's names.
void rp_ledger_add_scenario(rp_ledger *ledger, const rp_value *scenario);

// Adds the cues that the tracks of one of a cutscene's files play.
void rp_ledger_add_cutscene(rp_ledger *ledger, const rp_value *file);

typedef struct {
    const rp_mention *items;
    uint32_t count;
} rp_mention_span;

// For each ability, the mentions that stand in it.
const rp_mention_span *rp_mentions_by_ability(const rp_rules *rules, rp_arena *arena);

#endif

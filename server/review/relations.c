#include "review/relations.h"

#include "ability/actor.h"

rp_relations rp_relations_of(const rp_rules *rules, rp_arena *arena) {
    return (rp_relations){.rules = rules,
                          .spans = rp_mentions_by_ability(rules, arena),
                          .node_count = rules->ability_count + rules->effect_count};
}

const char *rp_node_name(const rp_relations *relations, uint32_t node) {
    const rp_rules *rules = relations->rules;
    return rp_node_is_effect(relations, node) ? rules->effects[node - rules->ability_count].name
                                              : rules->abilities[node].name;
}

bool rp_ability_mentions(const rp_relations *relations, uint32_t ability, rp_mention_kind kind,
                         uint32_t id) {
    rp_mention_span span = relations->spans[ability];
    for (uint32_t index = 0; index < span.count; index++) {
        if (span.items[index].kind == kind && span.items[index].id == id) {
            return true;
        }
    }
    return false;
}

// The first of `given` that matches one of `wanted`, or else the fallback.
static uint16_t first_match(const rp_rules *rules, rp_ids given, rp_ids wanted, uint16_t fallback) {
    for (uint32_t index = 0; index < given.count; index++) {
        for (uint32_t other = 0; other < wanted.count; other++) {
            if (rp_tag_matches(rules, given.items[index], wanted.items[other])) {
                return given.items[index];
            }
        }
    }
    return fallback;
}

// What abilities and effects have in common.
typedef struct {
    const rp_query *cancels;
    const rp_query *blocks;
    rp_ids given_tags;
    rp_ids cooldown_tags;
} influence;

static influence influence_of(const rp_relations *relations, uint32_t node) {
    const rp_rules *rules = relations->rules;
    if (rp_node_is_effect(relations, node)) {
        const rp_effect *effect = &rules->effects[node - rules->ability_count];
        return (influence){.cancels = effect->cancels_abilities,
                           .blocks = effect->blocks_abilities,
                           .given_tags = effect->granted_tags};
    }
    const rp_ability *ability = &rules->abilities[node];
    return (influence){ability->cancels_abilities, ability->blocks_abilities, ability->owned_tags,
                       ability->cooldown_tags};
}

rp_relation rp_relation_between(const rp_relations *relations, uint32_t node, uint32_t ability) {
    if (node == ability) {
        return (rp_relation){0};
    }
    const rp_rules *rules = relations->rules;
    const rp_ability *other = &rules->abilities[ability];
    influence own = influence_of(relations, node);
    uint16_t tag = first_match(rules, own.given_tags, other->blocked_tags, RP_NONE);
    uint16_t cooling = first_match(rules, own.given_tags, other->cooldown_tags, RP_NONE);
    cooling = first_match(rules, own.cooldown_tags, other->blocked_tags, cooling);
    cooling = first_match(rules, own.cooldown_tags, other->cooldown_tags, cooling);
    bool has_step = !rp_node_is_effect(relations, node) &&
                    rp_ability_mentions(relations, node, RP_MENTION_ABILITY_CANCELLED, ability);
    uint32_t ways = has_step ? RP_CANCELS_BY_STEP : 0;
    ways |= rp_filter_picks(rules, own.cancels, other->tags) ? RP_CANCELS_BY_FILTER : 0;
    ways |= rp_filter_picks(rules, own.blocks, other->tags) ? RP_BLOCKS_BY_FILTER : 0;
    ways |= tag != RP_NONE ? RP_BLOCKS_BY_TAG : 0;
    ways |= cooling != RP_NONE ? RP_BLOCKS_BY_COOLDOWN : 0;
    return (rp_relation){.ways = ways, .tag = tag, .cooldown_tag = cooling};
}

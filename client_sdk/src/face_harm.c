// What a face takes for a hit. Reports of hits go to only some clients, so they do not count.
#include "combat/damage_harm.h"
#include "src/speech.h"

static const float least_wound = 0.02F; // of the health that it had

static uint32_t reaction_in(const rp_facts *facts) {
    const rp_fact *part = rp_facts_find(facts, RP_FACT_PART, RP_SYSTEM_DAMAGE);
    return part != NULL ? part->values[RP_PUBLISHED_REACTION] : RP_REACTION_NONE;
}

// A flinch does not last, so only its clip tells of it. Gives the start of the latest, or 0.
static uint32_t last_flinch(const rp_reaction_rule *flinch, const rp_facts *facts) {
    uint32_t start = 0;
    RP_EACH_FACT (fact, rp_facts_of_kind(facts, RP_FACT_SEGMENT)) {
        rp_segment segment;
        memcpy(&segment, fact->values, sizeof segment);
        bool begins_clip =
            (segment.flags & (RP_SEGMENT_USED | RP_SEGMENT_CONTINUES)) == RP_SEGMENT_USED &&
            segment.state != RP_STATE_MOVE && segment.clip != RP_NONE;
        for (uint32_t side = 0; begins_clip && side < RP_FROM_SIDES; side++) {
            start = segment.clip == flinch->clips[side] ? rp_max_u32(start, segment.start) : start;
        }
    }
    return start;
}

static bool has_flinched(const rp_pawn *pawn, const rp_facts *before, const rp_facts *after) {
    const rp_reaction_rule *flinch =
        pawn->defence != NULL ? pawn->defence->reactions[RP_REACT_FLINCH] : NULL;
    return flinch != NULL && last_flinch(flinch, after) > last_flinch(flinch, before);
}

static bool has_lost_health(const rp_rules *rules, uint16_t health, const rp_facts *before,
                            const rp_facts *after) {
    return health != RP_NONE && rules->attributes[health].visibility == RP_SEEN_BY_ALL &&
           rp_facts_attribute(after, rules, health).current <
               rp_facts_attribute(before, rules, health).current * (1 - least_wound);
}

bool rp_shows_harm(const rp_game *game, const rp_facts *before, const rp_facts *after) {
    if (before == after) {
        return false;
    }
    const rp_pawn *pawn = &game->pawns[after->items[0].values[0]];
    uint32_t reaction = reaction_in(after);
    return (reaction != RP_REACTION_NONE && reaction != reaction_in(before)) ||
           has_lost_health(&game->rules, pawn->health, before, after) ||
           has_flinched(pawn, before, after);
}

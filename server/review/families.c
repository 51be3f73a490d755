#include "review/families.h"

static uint32_t depth_of(const rp_rules *rules, uint32_t tag) {
    uint32_t depth = 0;
    for (; rules->tags[tag].parent != RP_NONE; tag = rules->tags[tag].parent) {
        depth++;
    }
    return depth;
}

rp_families rp_count_families(const rp_rules *rules, rp_arena *arena) {
    uint32_t *counts = RP_ARENA_NEW(arena, uint32_t, rules->tag_count);
    uint32_t unlabelled = 0;
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        rp_ids labels = rules->abilities[id].tags;
        unlabelled += labels.count == 0;
        for (uint16_t tag = labels.count > 0 ? labels.items[0] : RP_NONE; tag != RP_NONE;
             tag = rules->tags[tag].parent) {
            counts[tag]++;
        }
    }
    rp_families families = {.items = RP_ARENA_NEW(arena, rp_family, rules->tag_count + 1)};
    for (uint32_t tag = 0; tag < rules->tag_count; tag++) {
        if (counts[tag] > 0) {
            families.items[families.count++] =
                (rp_family){rules->tags[tag].name, depth_of(rules, tag), counts[tag]};
        }
    }
    if (unlabelled > 0) {
        families.items[families.count++] = (rp_family){.name = "", .count = unlabelled};
    }
    return families;
}

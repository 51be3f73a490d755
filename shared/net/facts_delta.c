// A list of facts on the wire: the records that are new or changed, and the keys that have gone.
#include "net/facts.h"

enum { KIND_BITS = 3, END_OF_CHANGES = RP_FACT_KIND_COUNT };

// A value is a float, an actor's id, or else a number of this order.
enum { AS_FLOAT = 100, AS_ACTOR };

static const struct {
    uint8_t id_order;
    uint8_t value_count;
    uint8_t codings[5];
} layouts[RP_FACT_KIND_COUNT] = {
    [RP_FACT_IDENTITY] = {0, 3, {1, 1, 6}},
    [RP_FACT_ATTRIBUTE] = {2, 1, {AS_FLOAT}},
    [RP_FACT_BASE] = {2, 1, {AS_FLOAT}},
    [RP_FACT_TAG] = {5, 0, {0}},
    [RP_FACT_RUNNING] = {3, 0, {0}},
    [RP_FACT_EFFECT] = {7, 5, {4, 2, AS_ACTOR, 12, 7}},
    [RP_FACT_CUE] = {11, 4, {5, AS_ACTOR, AS_FLOAT, AS_FLOAT}},
};

enum { SLOT_ORDER = 6, GENERATION_ORDER = 3 };

static void write_value(rp_writer *writer, uint32_t value, uint32_t coding) {
    if (coding == AS_FLOAT) {
        rp_write_float(writer, rp_float_from_bits(value));
    } else if (coding == AS_ACTOR) {
        rp_write_number(writer, value & 0xffffU, SLOT_ORDER);
        rp_write_number(writer, value >> 16, GENERATION_ORDER);
    } else {
        rp_write_number(writer, value, coding);
    }
}

static uint32_t read_value(rp_reader *reader, uint32_t coding) {
    if (coding == AS_FLOAT) {
        return rp_float_to_bits(rp_read_float(reader));
    }
    if (coding == AS_ACTOR) {
        uint32_t low = rp_read_number(reader, SLOT_ORDER);
        return low | rp_read_number(reader, GENERATION_ORDER) << 16;
    }
    return rp_read_number(reader, coding);
}

static void write_change(rp_writer *writer, const rp_fact *fact, bool is_set) {
    rp_fact_kind kind = rp_fact_kind_of(fact);
    rp_write_bits(writer, kind, KIND_BITS);
    rp_write_number(writer, rp_fact_id(fact), layouts[kind].id_order);
    rp_write_flag(writer, is_set);
    for (uint32_t index = 0; is_set && index < layouts[kind].value_count; index++) {
        write_value(writer, fact->values[index], layouts[kind].codings[index]);
    }
}

static rp_fact_range all_of(const rp_facts *facts) {
    return facts != NULL ? (rp_fact_range){facts->items, facts->items + facts->count}
                         : (rp_fact_range){0};
}

void rp_facts_write(rp_writer *writer, const rp_facts *baseline, const rp_facts *facts) {
    rp_fact_range old = all_of(baseline);
    RP_EACH_FACT (fact, all_of(facts)) {
        for (; old.first != old.end && old.first->key < fact->key; old.first++) {
            write_change(writer, old.first, false);
        }
        bool was_there = old.first != old.end && old.first->key == fact->key;
        if (!was_there || memcmp(old.first, fact, sizeof *fact) != 0) {
            write_change(writer, fact, true);
        }
        if (was_there) {
            old.first++;
        }
    }
    RP_EACH_FACT (gone, old) {
        write_change(writer, gone, false);
    }
    rp_write_bits(writer, END_OF_CHANGES, KIND_BITS);
}

static bool fits_game(const rp_fact *fact, const rp_game *game) {
    const rp_rules *rules = &game->rules;
    switch (rp_fact_kind_of(fact)) {
    case RP_FACT_IDENTITY:
        return rp_fact_id(fact) == 0 && fact->values[0] < game->pawn_names.list.count &&
               fact->values[1] <= RP_MAX_TEAMS;
    case RP_FACT_TAG:
        return rp_fact_id(fact) < rules->tag_count;
    case RP_FACT_RUNNING:
        return rp_fact_id(fact) < rules->ability_count;
    case RP_FACT_EFFECT:
        return fact->values[0] < rules->effect_count;
    case RP_FACT_CUE:
        return fact->values[0] < rules->tag_count;
    default:
        return rp_fact_id(fact) < rules->attribute_count;
    }
}

// Copies the old facts before the key, and skips the one that has it.
static void keep_until(rp_fact_draft *draft, rp_fact_range *old, uint32_t key) {
    for (; old->first != old->end && old->first->key <= key; old->first++) {
        if (old->first->key != key) {
            *RP_LIST_PUSH(*draft) = *old->first;
        }
    }
}

rp_facts *rp_facts_read(rp_reader *reader, const rp_game *game, rp_pool *pool, rp_fact_draft *draft,
                        const rp_facts *baseline) {
    rp_fact_range old = all_of(baseline);
    uint32_t lowest_key = 0;
    draft->count = 0;
    for (uint32_t kind; (kind = rp_read_bits(reader, KIND_BITS)) != END_OF_CHANGES;) {
        rp_fact fact = {.key = rp_fact_key(kind, rp_read_number(reader, layouts[kind].id_order))};
        bool is_set = rp_read_flag(reader);
        for (uint32_t index = 0; is_set && index < layouts[kind].value_count; index++) {
            fact.values[index] = read_value(reader, layouts[kind].codings[index]);
        }
        if (!rp_require(reader, fact.key >= lowest_key && draft->count < RP_MAX_FACTS &&
                                    (!is_set || fits_game(&fact, game)))) {
            return NULL;
        }
        lowest_key = fact.key + 1;
        keep_until(draft, &old, fact.key);
        if (is_set) {
            *RP_LIST_PUSH(*draft) = fact;
        }
    }
    keep_until(draft, &old, UINT32_MAX);
    bool has_identity = draft->count > 0 && rp_fact_kind_of(draft->items) == RP_FACT_IDENTITY;
    return rp_require(reader, has_identity) ? rp_facts_finish(pool, draft, NULL) : NULL;
}

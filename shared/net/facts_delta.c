// A list of facts on the wire: the records that are new or changed, and the keys that have gone.
#include "character/system.h"
#include "net/facts.h"
#include "net/segments.h"

enum { KIND_ORDER = 1, END_OF_CHANGES = 0 };

// The commonest kinds have the shortest codes.
static const rp_fact_kind kinds_by_code[] = {RP_FACT_KIND_COUNT, RP_FACT_SEGMENT, RP_FACT_ATTRIBUTE,
                                             RP_FACT_TAG,        RP_FACT_RUNNING, RP_FACT_CUE,
                                             RP_FACT_EFFECT,     RP_FACT_BASE,    RP_FACT_PART,
                                             RP_FACT_CLOCK,      RP_FACT_IDENTITY};

// A value is a float, an actor's id, or else a number of this order.
enum { AS_FLOAT = 100, AS_ACTOR };

static const struct {
    uint8_t id_order;
    uint8_t value_count;
    uint8_t codings[5];
} layouts[RP_FACT_KIND_COUNT] = {
    [RP_FACT_IDENTITY] = {0, 3, {1, 1, 6}},
    [RP_FACT_CLOCK] = {0, 4, {14, 0, 0, 16}},
    [RP_FACT_PART] = {3, RP_PUBLISHED_NUMBERS, {1, 1, 1, 1}},
    [RP_FACT_ATTRIBUTE] = {2, 1, {AS_FLOAT}},
    [RP_FACT_BASE] = {2, 1, {AS_FLOAT}},
    [RP_FACT_TAG] = {5, 0, {0}},
    [RP_FACT_RUNNING] = {3, 0, {0}},
    [RP_FACT_EFFECT] = {7, 5, {4, 2, AS_ACTOR, 12, 7}},
    [RP_FACT_CUE] = {11, 4, {5, AS_ACTOR, AS_FLOAT, AS_FLOAT}},
};

static void write_value(rp_writer *writer, uint32_t value, uint32_t coding) {
    if (coding == AS_FLOAT) {
        rp_write_float(writer, rp_float_from_bits(value));
    } else if (coding == AS_ACTOR) {
        rp_write_actor_id(writer, value);
    } else {
        rp_write_number(writer, value, coding);
    }
}

static uint32_t read_value(rp_reader *reader, uint32_t coding) {
    if (coding == AS_FLOAT) {
        return rp_float_to_bits(rp_read_float(reader));
    }
    return coding == AS_ACTOR ? rp_read_actor_id(reader) : rp_read_number(reader, coding);
}

// An actor's clock, if it has one, is its second fact.
static rp_segment_frame segment_frame(const rp_fact_frame *frame, const rp_fact *facts,
                                      uint32_t count) {
    rp_segment_frame timing = {.clip_count = frame->game->clip_names.list.count};
    if (count > 1 && rp_fact_kind_of(&facts[1]) == RP_FACT_CLOCK) {
        rp_clock clock = rp_fact_clock(&facts[1]);
        timing.now = rp_clock_time(&clock, frame->tick);
    }
    return timing;
}

// A segment is only ever replaced, so it has no flag for whether it is set.
static void write_change(rp_writer *writer, const rp_segment_frame *timing, const rp_fact *fact,
                         bool is_set) {
    rp_fact_kind kind = rp_fact_kind_of(fact);
    uint32_t code = 1;
    while (kinds_by_code[code] != kind) {
        code++;
    }
    rp_write_number(writer, code, KIND_ORDER);
    if (kind == RP_FACT_SEGMENT) {
        rp_write_index(writer, rp_fact_id(fact), RP_TIMELINE_SEGMENTS);
        rp_segment_write(writer, timing, (const rp_segment *)fact->values);
        return;
    }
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

void rp_facts_write(rp_writer *writer, const rp_fact_frame *frame, const rp_facts *baseline,
                    const rp_facts *facts) {
    rp_segment_frame timing = segment_frame(frame, facts->items, facts->count);
    rp_fact_range old = all_of(baseline);
    RP_EACH_FACT (fact, all_of(facts)) {
        for (; old.first != old.end && old.first->key < fact->key; old.first++) {
            write_change(writer, &timing, old.first, false);
        }
        bool was_there = old.first != old.end && old.first->key == fact->key;
        if (!was_there || memcmp(old.first, fact, sizeof *fact) != 0) {
            write_change(writer, &timing, fact, true);
        }
        if (was_there) {
            old.first++;
        }
    }
    RP_EACH_FACT (gone, old) {
        write_change(writer, &timing, gone, false);
    }
    rp_write_number(writer, END_OF_CHANGES, KIND_ORDER);
}

static bool fits_game(const rp_fact *fact, const rp_game *game) {
    const rp_rules *rules = &game->rules;
    switch (rp_fact_kind_of(fact)) {
    case RP_FACT_IDENTITY:
        return rp_fact_id(fact) == 0 && fact->values[0] < game->pawn_names.list.count &&
               fact->values[1] <= RP_MAX_TEAMS;
    case RP_FACT_CLOCK:
        return rp_fact_id(fact) == 0 && fact->values[3] <= RP_MAX_TIME_SCALE * RP_NORMAL_SCALE;
    case RP_FACT_SEGMENT:
    case RP_FACT_PART: // whoever reads its numbers checks them
        return true;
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

// Returns whether the fact is set. What comes before it in `old` has been kept by then.
static bool read_change(rp_reader *reader, const rp_fact_frame *frame, rp_fact_kind kind,
                        rp_fact_draft *draft, rp_fact_range *old, rp_fact *fact) {
    bool is_segment = kind == RP_FACT_SEGMENT;
    uint32_t id = is_segment ? rp_read_index(reader, RP_TIMELINE_SEGMENTS)
                             : rp_read_number(reader, layouts[kind].id_order);
    *fact = (rp_fact){.key = rp_fact_key(kind, id)};
    keep_until(draft, old, fact->key);
    if (is_segment) {
        rp_segment_frame timing = segment_frame(frame, draft->items, draft->count);
        rp_segment segment = rp_segment_read(reader, &timing);
        memcpy(fact->values, &segment, sizeof segment);
        return true;
    }
    bool is_set = rp_read_flag(reader);
    for (uint32_t index = 0; is_set && index < layouts[kind].value_count; index++) {
        fact->values[index] = read_value(reader, layouts[kind].codings[index]);
    }
    return is_set;
}

rp_facts *rp_facts_read(rp_reader *reader, const rp_fact_frame *frame, rp_pool *pool,
                        rp_fact_draft *draft, const rp_facts *baseline) {
    rp_fact_range old = all_of(baseline);
    uint32_t lowest_key = 0;
    draft->count = 0;
    for (uint32_t code; (code = rp_read_number(reader, KIND_ORDER)) != END_OF_CHANGES;) {
        if (!rp_require(reader, code < RP_COUNT_OF(kinds_by_code))) {
            return NULL;
        }
        rp_fact fact;
        bool is_set = read_change(reader, frame, kinds_by_code[code], draft, &old, &fact);
        if (!rp_require(reader, fact.key >= lowest_key && draft->count < RP_MAX_FACTS &&
                                    (!is_set || fits_game(&fact, frame->game)))) {
            return NULL;
        }
        lowest_key = fact.key + 1;
        if (is_set) {
            *RP_LIST_PUSH(*draft) = fact;
        }
    }
    keep_until(draft, &old, UINT32_MAX);
    bool has_identity = draft->count > 0 && rp_fact_kind_of(draft->items) == RP_FACT_IDENTITY;
    return rp_require(reader, has_identity) ? rp_facts_finish(pool, draft, NULL) : NULL;
}

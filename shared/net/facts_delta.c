// A list of facts on the wire: the records that are new or changed, and the keys that have gone.
#include "character/speech.h"
#include "net/facts.h"
#include "net/segments.h"

enum { KIND_ORDER = 1, END_OF_CHANGES = 0 };

// The commonest kinds have the shortest codes.
static const rp_fact_kind kinds_by_code[] = {
    RP_FACT_KIND_COUNT, RP_FACT_SEGMENT, RP_FACT_ATTRIBUTE, RP_FACT_TAG,  RP_FACT_RUNNING,
    RP_FACT_CUE,        RP_FACT_EFFECT,  RP_FACT_BASE,      RP_FACT_PART, RP_FACT_CLOCK,
    RP_FACT_IDENTITY,   RP_FACT_LINE,    RP_FACT_MANNER};

// How an id or a value is written. Anything below these is the order of a number.
enum {
    AS_FLOAT = 100,
    AS_MAGNITUDE,
    AS_LEVEL,
    AS_ACTOR,
    AS_TAG,
    AS_ABILITY,
    AS_EFFECT,
    AS_LINE,
    AS_MOOD,
    AS_ANY_ACTOR, // or, usually, none
    AS_RECENT_TICK,
    AS_LAST_TICK,
    AS_FRACTION,
    AS_SCALE,
    AS_NOTHING
};

enum { RECENT_TICK_ORDER = 3, LAST_TICK_ORDER = 8, FRACTION_ORDER = 16, SCALE_ORDER = 14 };

static const struct {
    uint8_t field_kind;
    uint8_t id_coding;
    uint8_t value_count;
    uint8_t codings[5];
} layouts[RP_FACT_KIND_COUNT] = {
    [RP_FACT_IDENTITY] = {RP_FIELD_IDENTITIES, AS_NOTHING, 3, {1, 1, 6}},
    [RP_FACT_CLOCK] = {RP_FIELD_ANIMATION,
                       AS_NOTHING,
                       4,
                       {AS_RECENT_TICK, 9, AS_FRACTION, AS_SCALE}},
    [RP_FACT_SEGMENT] = {.field_kind = RP_FIELD_ANIMATION},
    [RP_FACT_PART] = {RP_FIELD_SYSTEMS, 3, RP_PUBLISHED_NUMBERS, {1, 1, 1, 1}},
    [RP_FACT_LINE] = {RP_FIELD_SYSTEMS, AS_NOTHING, 3, {AS_LINE, AS_RECENT_TICK, AS_ANY_ACTOR}},
    [RP_FACT_MANNER] = {RP_FIELD_SYSTEMS, AS_NOTHING, 2, {AS_MOOD, AS_ANY_ACTOR}},
    [RP_FACT_ATTRIBUTE] = {RP_FIELD_ATTRIBUTES, 2, 1, {AS_FLOAT}},
    [RP_FACT_BASE] = {RP_FIELD_ATTRIBUTES, 2, 1, {AS_FLOAT}},
    [RP_FACT_TAG] = {RP_FIELD_TAGS, AS_TAG, 0, {0}},
    [RP_FACT_RUNNING] = {RP_FIELD_ABILITIES, AS_ABILITY, 0, {0}},
    [RP_FACT_EFFECT] = {RP_FIELD_EFFECTS, 7, 5, {AS_EFFECT, 2, AS_ACTOR, AS_LAST_TICK, 8}},
    [RP_FACT_CUE] = {RP_FIELD_CUES, 11, 4, {AS_TAG, AS_ACTOR, AS_MAGNITUDE, AS_LEVEL}},
};

// The value that takes one bit, for the codings that have one.
static bool has_usual_value(uint32_t coding, uint32_t *usual) {
    *usual = coding == AS_SCALE ? RP_NORMAL_SCALE : coding == AS_LEVEL ? rp_float_to_bits(1) : 0;
    return coding == AS_MAGNITUDE || coding == AS_LEVEL || coding == AS_LAST_TICK ||
           coding == AS_FRACTION || coding == AS_SCALE || coding == AS_MOOD ||
           coding == AS_ANY_ACTOR;
}

static uint32_t choice_count(const rp_game *game, uint32_t coding) {
    switch (coding) {
    case AS_TAG:
        return game->rules.tag_count;
    case AS_ABILITY:
        return game->rules.ability_count;
    case AS_EFFECT:
        return game->rules.effect_count;
    case AS_LINE:
        return game->line_names.list.count;
    default:
        return RP_MOOD_CODES;
    }
}

static uint32_t order_of(uint32_t coding) {
    switch (coding) {
    case AS_RECENT_TICK:
        return RECENT_TICK_ORDER;
    case AS_LAST_TICK:
        return LAST_TICK_ORDER;
    case AS_FRACTION:
        return FRACTION_ORDER;
    case AS_SCALE:
        return SCALE_ORDER;
    default:
        return coding;
    }
}

static void write_value(rp_writer *writer, const rp_fact_frame *frame, uint32_t value,
                        uint32_t coding) {
    uint32_t usual;
    if (has_usual_value(coding, &usual) && !rp_write_flag(writer, value != usual)) {
        return;
    }
    switch (coding) {
    case AS_NOTHING:
        break;
    case AS_FLOAT:
    case AS_MAGNITUDE:
    case AS_LEVEL:
        rp_write_float(writer, rp_float_from_bits(value));
        break;
    case AS_ACTOR:
    case AS_ANY_ACTOR:
        rp_write_actor_id(writer, value);
        break;
    case AS_TAG:
    case AS_ABILITY:
    case AS_EFFECT:
    case AS_LINE:
    case AS_MOOD:
        rp_write_index(writer, value, choice_count(frame->game, coding));
        break;
    case AS_RECENT_TICK:
    case AS_LAST_TICK:
        rp_write_signed(writer, (int32_t)(value - frame->tick), order_of(coding));
        break;
    default:
        rp_write_number(writer, value, order_of(coding));
    }
}

static uint32_t read_value(rp_reader *reader, const rp_fact_frame *frame, uint32_t coding) {
    uint32_t usual;
    if (has_usual_value(coding, &usual) && !rp_read_flag(reader)) {
        return usual;
    }
    switch (coding) {
    case AS_NOTHING:
        return 0;
    case AS_FLOAT:
    case AS_MAGNITUDE:
    case AS_LEVEL:
        return rp_float_to_bits(rp_read_float(reader));
    case AS_ACTOR:
    case AS_ANY_ACTOR:
        return rp_read_actor_id(reader);
    case AS_TAG:
    case AS_ABILITY:
    case AS_EFFECT:
    case AS_LINE:
    case AS_MOOD:
        return rp_read_index(reader, choice_count(frame->game, coding));
    case AS_RECENT_TICK:
    case AS_LAST_TICK:
        return frame->tick + (uint32_t)rp_read_signed(reader, order_of(coding));
    default:
        return rp_read_number(reader, order_of(coding));
    }
}

// An actor's clock, if it has one, is its second fact.
static rp_segment_frame segment_frame(const rp_fact_frame *frame, const rp_fact *facts,
                                      uint32_t count) {
    rp_segment_frame timing = {.game = frame->game};
    if (count > 1 && rp_fact_kind_of(&facts[1]) == RP_FACT_CLOCK) {
        rp_clock clock = rp_fact_clock(&facts[1]);
        timing.now = rp_clock_time(&clock, frame->tick);
    }
    return timing;
}

typedef struct {
    rp_writer *writer;
    const rp_fact_frame *frame;
    rp_segment_frame timing;
    rp_entity_bill *bill;
} scribe;

static void write_record(const scribe *self, const rp_fact *fact, bool is_set) {
    rp_fact_kind kind = rp_fact_kind_of(fact);
    write_value(self->writer, self->frame, rp_fact_id(fact), layouts[kind].id_coding);
    rp_write_flag(self->writer, is_set);
    for (uint32_t index = 0; is_set && index < layouts[kind].value_count; index++) {
        write_value(self->writer, self->frame, fact->values[index], layouts[kind].codings[index]);
    }
}

// A segment is only ever replaced, so it has no flag for whether it is set.
static void write_change(const scribe *self, const rp_fact *fact, bool is_set) {
    rp_fact_kind kind = rp_fact_kind_of(fact);
    uint32_t start = self->writer->bit_count;
    uint32_t code = 1;
    while (kinds_by_code[code] != kind) {
        code++;
    }
    rp_write_number(self->writer, code, KIND_ORDER);
    if (kind == RP_FACT_SEGMENT) {
        rp_write_index(self->writer, rp_fact_id(fact), RP_TIMELINE_SEGMENTS);
        rp_segment_write(self->writer, &self->timing, (const rp_segment *)fact->values);
    } else {
        write_record(self, fact, is_set);
    }
    rp_entity_bill_add(self->bill, layouts[kind].field_kind, self->writer->bit_count - start);
}

static rp_fact_range all_of(const rp_facts *facts) {
    return facts != NULL ? (rp_fact_range){facts->items, facts->items + facts->count}
                         : (rp_fact_range){0};
}

// Walks one baseline and the list together, and stops at each difference.
typedef struct {
    rp_fact_range old;
    rp_fact_range new;
    const rp_fact *change; // NULL at the end
    bool is_set;
} comparison;

static void find_next_change(comparison *self) {
    const rp_fact *old = self->old.first;
    const rp_fact *new = self->new.first;
    while (old != self->old.end && new != self->new.end && memcmp(old, new, sizeof *old) == 0) {
        old++;
        new ++;
    }
    uint32_t old_key = old != self->old.end ? old->key : UINT32_MAX;
    uint32_t new_key = new != self->new.end ? new->key : UINT32_MAX;
    self->is_set = new_key <= old_key;
    if (rp_min_u32(old_key, new_key) == UINT32_MAX) {
        self->change = NULL;
        return;
    }
    self->change = self->is_set ? new : old;
    self->old.first = old_key <= new_key ? old + 1 : old;
    self->new.first = self->is_set ? new + 1 : new;
}

// NULL once all have ended.
static const comparison *first_to_differ(const comparison *comparisons, uint32_t count) {
    const comparison *first = NULL;
    for (const comparison *each = comparisons; each != comparisons + count; each++) {
        if (each->change != NULL && (first == NULL || each->change->key < first->change->key)) {
            first = each;
        }
    }
    return first;
}

// A change says what is so now, and is harmless to a baseline that did not need it.
void rp_facts_write(rp_writer *writer, const rp_fact_frame *frame,
                    const rp_fact_baselines *baselines, const rp_facts *facts,
                    rp_entity_bill *bill) {
    scribe self = {writer, frame, segment_frame(frame, facts->items, facts->count), bill};
    comparison comparisons[RP_WINDOW_AGE];
    for (uint32_t index = 0; index < baselines->count; index++) {
        comparisons[index] =
            (comparison){.old = all_of(baselines->items[index]), .new = all_of(facts)};
        find_next_change(&comparisons[index]);
    }
    for (const comparison *first;
         (first = first_to_differ(comparisons, baselines->count)) != NULL;) {
        uint32_t key = first->change->key;
        write_change(&self, first->change, first->is_set);
        for (uint32_t index = 0; index < baselines->count; index++) {
            if (comparisons[index].change != NULL && comparisons[index].change->key == key) {
                find_next_change(&comparisons[index]);
            }
        }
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
    case RP_FACT_LINE:
        return fact->values[0] < game->line_names.list.count;
    case RP_FACT_MANNER:
        return fact->values[0] < RP_MOOD_CODES;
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
                             : read_value(reader, frame, layouts[kind].id_coding);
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
        fact->values[index] = read_value(reader, frame, layouts[kind].codings[index]);
    }
    return is_set;
}

// Deltas add up, so each one that is small may still leave a list that no actor could have.
static bool could_be_an_actors(const rp_fact_draft *draft, const rp_rules *rules) {
    const uint32_t most_cues = RP_MAX_ACTIVE_EFFECTS * RP_MAX_CUES_OF_EFFECT;
    uint32_t count = draft->count;
    return count > 0 && count <= RP_MAX_FACTS - RP_MAX_TAGS + rules->tag_count &&
           rp_fact_kind_of(draft->items) == RP_FACT_IDENTITY &&
           (count <= most_cues ||
            rp_fact_kind_of(&draft->items[count - most_cues - 1]) != RP_FACT_CUE);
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
    return rp_require(reader, could_be_an_actors(draft, &frame->game->rules))
               ? rp_facts_finish(pool, draft, NULL)
               : NULL;
}

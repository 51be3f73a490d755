// The track's records of actors. A table here may only grow at its end.
#include "character/speech.h"
#include "replay/track.h"

_Static_assert(RP_FACT_KIND_COUNT == 12 && sizeof(rp_segment) == 16 && sizeof(rp_placement) == 20,
               "give what is new a place in the track, and in docs/replay-format.md");
_Static_assert(RP_SPOTS_IN_METRE == 50 && RP_PLACED_FALLEN == 16 && RP_STATE_MOVE == 2 &&
                   RP_STATE_ACTION == 9 && RP_SEGMENT_UNHURRIED == 32 && RP_NORMAL_RATE == 256 &&
                   RP_TIMELINE_SEGMENTS == 10 && RP_EMOTION_LEVELS == 10,
               "tracks hold these numbers: convert them here, on writing and on reading");

void rp_placement_to_numbers(const rp_placement *placement, uint32_t *numbers) {
    const uint32_t all[RP_PLACEMENT_NUMBERS] = {(uint32_t)placement->spot.x,
                                                (uint32_t)placement->spot.z,
                                                placement->yaw,
                                                (uint8_t)placement->pitch,
                                                (uint32_t)placement->spot.y,
                                                placement->flags,
                                                placement->attitude,
                                                placement->lift};
    memcpy(numbers, all, sizeof all);
}

rp_placement rp_placement_of_numbers(const uint32_t *numbers) {
    return (rp_placement){.spot = {(int32_t)numbers[0], (int32_t)numbers[4], (int32_t)numbers[1]},
                          .yaw = (uint8_t)numbers[2],
                          .pitch = (int8_t)numbers[3],
                          .flags = (uint8_t)numbers[5],
                          .attitude = numbers[6],
                          .lift = (uint8_t)numbers[7]};
}

typedef struct {
    uint32_t slot;
    bool is_set;
    uint32_t id;
    union {
        uint32_t values[5];
        rp_segment segment;
    };
} entry;

#define FIELD(member, form, names) RP_FIELD_OF(entry, member, form, names)
#define PLAIN(member) FIELD(member, RP_FORM_PLAIN, RP_UNNAMED)
#define NAMED(member, names) FIELD(member, RP_FORM_PLAIN, names)
#define HEAD PLAIN(slot), FIELD(is_set, RP_FORM_FLAG, RP_UNNAMED)
#define FOUR_VALUES PLAIN(values[0]), PLAIN(values[1]), PLAIN(values[2]), PLAIN(values[3])
#define SEGMENT(clip_form, clip_names)                                                         \
    HEAD, PLAIN(id), PLAIN(segment.start), FIELD(segment.clip, clip_form, clip_names),         \
        PLAIN(segment.entry), PLAIN(segment.rate), PLAIN(segment.state), PLAIN(segment.flags), \
        PLAIN(segment.heading), PLAIN(segment.layer), PLAIN(segment.detail),                   \
        PLAIN(segment.section)

enum { GAIT = 1 };

typedef struct {
    uint32_t record_kind;
    rp_fact_kind kind;
    uint32_t variant; // the system of a part; GAIT for a segment that plays a pack
    const rp_field *fields;
} layout;

static const layout layouts[] = {
    {16, RP_FACT_SEGMENT, GAIT, RP_FIELDS(SEGMENT(RP_FORM_PLAIN, RP_UNNAMED))},
    {17, RP_FACT_SEGMENT, 0, RP_FIELDS(SEGMENT(RP_FORM_OR_NONE, RP_NAMED_CLIP))},
    {18, RP_FACT_ATTRIBUTE, 0, RP_FIELDS(HEAD, NAMED(id, RP_NAMED_ATTRIBUTE), PLAIN(values[0]))},
    {19, RP_FACT_BASE, 0, RP_FIELDS(HEAD, NAMED(id, RP_NAMED_ATTRIBUTE), PLAIN(values[0]))},
    {20, RP_FACT_TAG, 0, RP_FIELDS(HEAD, NAMED(id, RP_NAMED_TAG))},
    {21, RP_FACT_RUNNING, 0, RP_FIELDS(HEAD, NAMED(id, RP_NAMED_ABILITY))},
    {22, RP_FACT_EFFECT, 0,
     RP_FIELDS(HEAD, PLAIN(id), NAMED(values[0], RP_NAMED_EFFECT), PLAIN(values[1]),
               PLAIN(values[2]), PLAIN(values[3]), PLAIN(values[4]))},
    {23, RP_FACT_CUE, 0,
     RP_FIELDS(HEAD, PLAIN(id), NAMED(values[0], RP_NAMED_TAG), PLAIN(values[1]), PLAIN(values[2]),
               PLAIN(values[3]))},
    {24, RP_FACT_IDENTITY, 0,
     RP_FIELDS(HEAD, NAMED(values[0], RP_NAMED_PAWN), PLAIN(values[1]), PLAIN(values[2]))},
    {25, RP_FACT_CLOCK, 0, RP_FIELDS(HEAD, FOUR_VALUES)},
    {26, RP_FACT_PART, RP_SYSTEM_DAMAGE, RP_FIELDS(HEAD, FOUR_VALUES)},
    {27, RP_FACT_PART, RP_SYSTEM_WEAPONS,
     RP_FIELDS(HEAD, FIELD(values[0], RP_FORM_FROM_ONE, RP_NAMED_WEAPON),
               FIELD(values[1], RP_FORM_FROM_ONE, RP_NAMED_WEAPON))},
    {28, RP_FACT_PART, RP_SYSTEM_POSSESSION, RP_FIELDS(HEAD, FOUR_VALUES)},
    {29, RP_FACT_PART, RP_SYSTEM_INTERACTION, RP_FIELDS(HEAD, FOUR_VALUES)},
    {30, RP_FACT_PART, RP_SYSTEM_RAGDOLL, RP_FIELDS(HEAD, FOUR_VALUES)},
    {31, RP_FACT_PART, RP_SYSTEM_STRIKES, RP_FIELDS(HEAD, FOUR_VALUES)},
    {32, RP_FACT_PART, RP_SYSTEM_TARGETING, RP_FIELDS(HEAD, FOUR_VALUES)},
    {33, RP_FACT_LINE, 0,
     RP_FIELDS(HEAD, NAMED(values[0], RP_NAMED_LINE), PLAIN(values[1]), PLAIN(values[2]))},
    {34, RP_FACT_MANNER, 0, RP_FIELDS(HEAD, PLAIN(values[0]), PLAIN(values[1]))},
};

static uint32_t variant_of(rp_fact_kind kind, const entry *fact) {
    if (kind == RP_FACT_SEGMENT) {
        return fact->segment.state == RP_STATE_MOVE ? GAIT : 0;
    }
    return kind == RP_FACT_PART ? fact->id : 0;
}

void rp_track_write_fact(rp_tape *tape, const rp_fact_change *change) {
    rp_fact_kind kind = rp_fact_kind_of(&change->fact);
    entry fact = {.slot = change->slot, .is_set = change->is_set, .id = rp_fact_id(&change->fact)};
    memcpy(fact.values, change->fact.values, sizeof fact.values);
    uint32_t variant = variant_of(kind, &fact);
    for (const layout *row = layouts; row < layouts + RP_COUNT_OF(layouts); row++) {
        if (row->kind == kind && row->variant == variant) {
            rp_fields_write(tape, row->record_kind, row->fields, &fact, NULL, 0);
            return;
        }
    }
}

bool rp_track_read_fact(const rp_record *record, const rp_legend *legend, rp_fact_change *change) {
    for (const layout *row = layouts; row < layouts + RP_COUNT_OF(layouts); row++) {
        if (row->record_kind != record->kind) {
            continue;
        }
        entry fact = {.id = row->kind == RP_FACT_PART ? row->variant : 0};
        bool is_sound = rp_fields_read(record, row->fields, legend, &fact);
        *change =
            (rp_fact_change){fact.slot, fact.is_set, {.key = rp_fact_key(row->kind, fact.id)}};
        memcpy(change->fact.values, fact.values, sizeof fact.values);
        return is_sound && variant_of(row->kind, &fact) == row->variant &&
               (row->kind != RP_FACT_MANNER || fact.values[0] < RP_MOOD_CODES) &&
               (row->kind != RP_FACT_SEGMENT || fact.id < RP_TIMELINE_SEGMENTS);
    }
    return false;
}

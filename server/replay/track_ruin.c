// The track's records of the ruin. A table here may only grow at its end.
#include "replay/track.h"

_Static_assert(RP_BREAK_PART == 1 && RP_BREAK_SHATTER == 3 && RP_BREAK_KINDS == 4,
               "tracks hold these numbers: convert them here, on writing and on reading");

#define PLAIN(member) RP_FIELD_OF(rp_ruin_news, member, RP_FORM_PLAIN, RP_UNNAMED)
#define SIGNED(member) RP_FIELD_OF(rp_ruin_news, member, RP_FORM_SIGNED, RP_UNNAMED)

static const rp_field *const break_fields =
    RP_FIELDS(PLAIN(change.site), PLAIN(change.subject), PLAIN(change.kind), PLAIN(tick));

static const rp_field *const rest_fields =
    RP_FIELDS(PLAIN(site), PLAIN(first_leaf), SIGNED(rest.place[0]), SIGNED(rest.place[1]),
              SIGNED(rest.place[2]), SIGNED(rest.rotation[0]), SIGNED(rest.rotation[1]),
              SIGNED(rest.rotation[2]), PLAIN(rest.largest));

#define MEASURE(member, steps) \
    { offsetof(rp_ruin_news, motion.member), steps }

// A motion has its site and first leaf, and then these floats, in so many steps for each unit.
static const struct {
    size_t offset;
    float steps;
} measures[] = {
    MEASURE(centre.x, 512),    MEASURE(centre.y, 512),    MEASURE(centre.z, 512),
    MEASURE(rotation.x, 8191), MEASURE(rotation.y, 8191), MEASURE(rotation.z, 8191),
    MEASURE(rotation.w, 8191), MEASURE(velocity.x, 256),  MEASURE(velocity.y, 256),
    MEASURE(velocity.z, 256),  MEASURE(spin.x, 64),       MEASURE(spin.y, 64),
    MEASURE(spin.z, 64),
};

enum { MOTION_HEAD = 2 };

static void write_motion(rp_tape *tape, const rp_ruin_news *news) {
    const float most_steps = 0x1p30F;
    uint32_t numbers[MOTION_HEAD + RP_COUNT_OF(measures)] = {news->site, news->first_leaf};
    for (size_t index = 0; index < RP_COUNT_OF(measures); index++) {
        float value = *(const float *)((const char *)news + measures[index].offset);
        numbers[MOTION_HEAD + index] =
            rp_zigzag(rp_round(rp_clamp(value * measures[index].steps, -most_steps, most_steps)));
    }
    rp_record_write(tape, RP_TRACK_MOTION, numbers, RP_COUNT_OF(numbers), NULL, 0);
}

static bool read_motion(const rp_record *record, rp_ruin_news *news) {
    *news = (rp_ruin_news){
        .kind = RP_RUIN_NEWS_MOTION, .site = record->numbers[0], .first_leaf = record->numbers[1]};
    for (size_t index = 0; index < RP_COUNT_OF(measures); index++) {
        *(float *)((char *)news + measures[index].offset) =
            (float)rp_unzigzag(record->numbers[MOTION_HEAD + index]) / measures[index].steps;
    }
    rp_quat turn = news->motion.rotation;
    float square = rp_quat_dot(turn, turn);
    if (square < 0.5F) {
        return false;
    }
    news->motion.rotation = rp_quat_normalize(turn);
    return true;
}

void rp_track_write_ruin(rp_tape *tape, const rp_ruin_news *news) {
    if (news->kind == RP_RUIN_NEWS_BREAK) {
        rp_fields_write(tape, RP_TRACK_BREAK, break_fields, news, NULL, 0);
    } else if (news->kind == RP_RUIN_NEWS_REST) {
        rp_fields_write(tape, RP_TRACK_REST, rest_fields, news, NULL, 0);
    } else {
        write_motion(tape, news);
    }
}

bool rp_track_read_ruin(const rp_record *record, rp_ruin_news *news) {
    const uint32_t components = 4;
    if (record->kind == RP_TRACK_BREAK) {
        *news = (rp_ruin_news){.kind = RP_RUIN_NEWS_BREAK};
        return rp_fields_read(record, break_fields, NULL, news);
    }
    if (record->kind == RP_TRACK_REST) {
        *news = (rp_ruin_news){.kind = RP_RUIN_NEWS_REST};
        return rp_fields_read(record, rest_fields, NULL, news) && news->rest.largest < components;
    }
    return record->kind == RP_TRACK_MOTION && read_motion(record, news);
}

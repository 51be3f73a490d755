// The track's records of cues, shots, hits and changes of control. A table here may only grow at
// its end.
#include "combat/damage_harm.h"
#include "replay/track.h"

_Static_assert(RP_NEWS_KIND_COUNT == 9 && RP_TOLD_TRACER == 4 && RP_TRACER_LEGS == 8 &&
                   RP_VOLLEY_PELLETS == 6,
               "give what is new a place in the track, and in docs/replay-format.md");
_Static_assert(RP_ENDS_REVIVED == 8 && RP_LEG_AT_BODY == 2 && RP_CONTROL_NEWS_USED == 1 &&
                   RP_AGE_STEPS == 32,
               "tracks hold these numbers: convert them here, on writing and on reading");

typedef struct {
    rp_news news;
    uint32_t strike;
} entry;

#define FIELD(member, form, names) RP_FIELD_OF(entry, news.member, form, names)
#define PLAIN(member) FIELD(member, RP_FORM_PLAIN, RP_UNNAMED)
#define SIGNED(member) FIELD(member, RP_FORM_SIGNED, RP_UNNAMED)
#define FLAG(member) FIELD(member, RP_FORM_FLAG, RP_UNNAMED)
// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of a member's name.
#define SPOT(member) SIGNED(member.x), SIGNED(member.y), SIGNED(member.z)
// NOLINTEND(bugprone-macro-parentheses)
#define HEAD PLAIN(actor), PLAIN(other), FLAG(is_fleeting), FLAG(has_place), SPOT(place)
#define STRIKE RP_FIELD_OF(entry, strike, RP_FORM_PLAIN, RP_UNNAMED)
#define CUE HEAD, FIELD(subject, RP_FORM_PLAIN, RP_NAMED_TAG), PLAIN(magnitude), PLAIN(level)
#define TURN(index) SIGNED(strike.volley.turns[index][0]), SIGNED(strike.volley.turns[index][1])
#define LEG(index)                                                                \
    SPOT(strike.tracer.legs[index].end), PLAIN(strike.tracer.legs[index].ending), \
        FLAG(strike.tracer.legs[index].goes_on)

typedef struct {
    uint32_t record_kind;
    rp_news_kind kind;
    rp_strike_topic topic; // of a launch or a hit
    const rp_field *fields;
} layout;

static const layout layouts[] = {
    {48, RP_NEWS_CUE_EXECUTED, 0, RP_FIELDS(CUE)},
    {49, RP_NEWS_CUE_ADDED, 0, RP_FIELDS(CUE, PLAIN(onset))},
    {50, RP_NEWS_CUE_REMOVED, 0, RP_FIELDS(HEAD, PLAIN(onset))},
    {51, RP_NEWS_LAUNCH, RP_TOLD_VOLLEY,
     RP_FIELDS(HEAD, STRIKE, PLAIN(subject), PLAIN(strike.volley.first.tick),
               SPOT(strike.volley.first.origin), PLAIN(strike.volley.first.yaw),
               SIGNED(strike.volley.first.pitch), PLAIN(strike.volley.first.age),
               PLAIN(strike.volley.first.target), PLAIN(strike.volley.count), TURN(1), TURN(2),
               TURN(3), TURN(4), TURN(5))},
    {52, RP_NEWS_LAUNCH, RP_TOLD_TRACER,
     RP_FIELDS(HEAD, STRIKE, FLAG(strike.tracer.has_origin), SPOT(strike.tracer.origin),
               PLAIN(strike.tracer.count), LEG(0), LEG(1), LEG(2), LEG(3), LEG(4), LEG(5), LEG(6),
               LEG(7))},
    {53, RP_NEWS_HIT, RP_TOLD_END, RP_FIELDS(HEAD, PLAIN(subject))},
    {54, RP_NEWS_HIT, RP_TOLD_BEARING,
     RP_FIELDS(HEAD, PLAIN(subject), PLAIN(strike.bearing.ticks_flown),
               SPOT(strike.bearing.velocity), PLAIN(strike.bearing.bounces_left),
               FLAG(strike.bearing.has_target), FLAG(strike.bearing.is_stopped),
               PLAIN(strike.bearing.ticks_lost), PLAIN(strike.bearing.launch_tick))},
    {55, RP_NEWS_HIT, RP_TOLD_ZONE_END, RP_FIELDS(HEAD, PLAIN(subject))},
    {56, RP_NEWS_DAMAGE, 0,
     RP_FIELDS(HEAD, PLAIN(damage.ending), PLAIN(damage.reaction),
               FIELD(damage.zone, RP_FORM_OR_NONE, RP_NAMED_TAG),
               FIELD(damage.element, RP_FORM_OR_NONE, RP_NAMED_TAG), FLAG(damage.has_direction),
               PLAIN(damage.yaw), SIGNED(damage.pitch), FLAG(damage.has_amount),
               PLAIN(damage.amount), FLAG(damage.has_absorbed), PLAIN(damage.absorbed))},
    {57, RP_NEWS_CONTROL, 0, RP_FIELDS(HEAD, PLAIN(control.kind))},
};

static bool is_of_strike(rp_news_kind kind) {
    return kind == RP_NEWS_LAUNCH || kind == RP_NEWS_HIT;
}

static const rp_strike **strike_of(rp_strike_news *launch) {
    return launch->topic == RP_TOLD_TRACER ? &launch->tracer.strike : &launch->volley.first.strike;
}

// Amounts that a spectator is not to know stay out of the file.
static entry entry_of(const rp_news *news) {
    entry own = {.news = *news};
    if (news->kind == RP_NEWS_LAUNCH) {
        own.strike = (*strike_of(&own.news.strike))->number;
    } else if (news->kind == RP_NEWS_DAMAGE) {
        own.news.damage.amount = news->damage.has_amount ? news->damage.amount : 0;
        own.news.damage.absorbed = news->damage.has_absorbed ? news->damage.absorbed : 0;
    }
    return own;
}

void rp_track_write_news(rp_tape *tape, const rp_news *news) {
    rp_strike_topic topic = is_of_strike(news->kind) ? news->strike.topic : 0;
    for (const layout *row = layouts; row < layouts + RP_COUNT_OF(layouts); row++) {
        if (row->kind == news->kind && row->topic == topic) {
            entry own = entry_of(news);
            rp_fields_write(tape, row->record_kind, row->fields, &own, NULL, 0);
            return;
        }
    }
}

static bool find_strike(rp_strike_news *launch, const rp_game *game, uint32_t number) {
    if (game->strikes == NULL || number >= game->strikes->list.count) {
        return false;
    }
    const rp_strike *strike = game->strikes->list.items[number];
    *strike_of(launch) = strike;
    if (launch->topic == RP_TOLD_TRACER) {
        return strike->kind == RP_STRIKE_HITSCAN && launch->tracer.count > 0 &&
               launch->tracer.count <= RP_TRACER_LEGS;
    }
    return strike->kind != RP_STRIKE_HITSCAN && launch->volley.count <= RP_VOLLEY_PELLETS;
}

bool rp_track_read_news(const rp_record *record, const rp_legend *legend, const rp_game *game,
                        rp_news *news) {
    for (const layout *row = layouts; row < layouts + RP_COUNT_OF(layouts); row++) {
        if (row->record_kind != record->kind) {
            continue;
        }
        entry own;
        memset(&own, 0, sizeof own);
        own.news.kind = row->kind;
        own.news.strike.topic = row->topic;
        bool is_sound = rp_fields_read(record, row->fields, legend, &own);
        *news = own.news;
        return is_sound &&
               (row->kind != RP_NEWS_LAUNCH || find_strike(&news->strike, game, own.strike));
    }
    return false;
}

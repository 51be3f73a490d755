#include "net/news_fields.h"

enum { ONSET_ORDER = 11, CULPRIT_ORDER = 4 };

bool rp_news_of_notice(rp_news *news, const rp_notice *notice, const rp_vec3 *place) {
    static const rp_news_kind kinds[] = {[RP_NOTICE_CUE_EXECUTED] = RP_NEWS_CUE_EXECUTED,
                                         [RP_NOTICE_CUE_ADDED] = RP_NEWS_CUE_ADDED,
                                         [RP_NOTICE_CUE_REMOVED] = RP_NEWS_CUE_REMOVED,
                                         [RP_NOTICE_ACTIVATION] = RP_NEWS_ACTIVATION};
    if (notice->kind >= RP_COUNT_OF(kinds)) {
        return false;
    }
    *news = (rp_news){.kind = kinds[notice->kind],
                      .actor = notice->actor,
                      .other = notice->source,
                      .cause = notice->cause,
                      .subject = notice->subject,
                      .has_place = place != NULL,
                      .place = place != NULL ? rp_spot_of(*place) : (rp_spot){0},
                      .onset = notice->onset,
                      .magnitude = notice->magnitude,
                      .level = notice->level,
                      .verdict = notice->verdict};
    return true;
}

static void write_unusual(rp_writer *writer, float value, float usual) {
    if (rp_write_flag(writer, value != usual)) {
        rp_write_float(writer, value);
    }
}

static float read_unusual(rp_reader *reader, float usual) {
    return rp_read_flag(reader) ? rp_read_float(reader) : usual;
}

static void write_cue(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    rp_write_index(writer, news->subject, wire->game->rules.tag_count);
    rp_write_news_other(writer, wire, news);
    write_unusual(writer, news->magnitude, 0);
    write_unusual(writer, news->level, 1);
    if (rp_write_flag(writer, news->has_place)) {
        rp_write_news_spot(writer, news->place);
    }
}

static void read_cue(rp_reader *reader, const rp_wire *wire, rp_news *news) {
    news->subject = (uint16_t)rp_read_index(reader, wire->game->rules.tag_count);
    news->other = rp_read_news_other(reader, wire, news->actor);
    news->magnitude = read_unusual(reader, 0);
    news->level = read_unusual(reader, 1);
    news->has_place = rp_read_flag(reader);
    if (news->has_place) {
        news->place = rp_read_news_spot(reader);
    }
}

static void write_activation(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    rp_write_index(writer, news->subject, wire->game->rules.ability_count);
    if (rp_write_flag(writer, news->verdict.answer != RP_ANSWER_ACTIVATED)) {
        rp_write_index(writer, news->verdict.answer, RP_ANSWER_COUNT);
        rp_write_index(writer, news->verdict.blame, RP_BLAME_COUNT);
        rp_write_number(writer, news->verdict.culprit, CULPRIT_ORDER);
    }
}

static void read_activation(rp_reader *reader, const rp_wire *wire, rp_news *news) {
    news->subject = (uint16_t)rp_read_index(reader, wire->game->rules.ability_count);
    if (rp_read_flag(reader)) {
        news->verdict.answer = (rp_answer)rp_read_index(reader, RP_ANSWER_COUNT);
        news->verdict.blame = (rp_blame)rp_read_index(reader, RP_BLAME_COUNT);
        news->verdict.culprit = (uint16_t)rp_read_number(reader, CULPRIT_ORDER);
    }
}

static const struct {
    void (*write)(rp_writer *writer, const rp_wire *wire, const rp_news *news);
    void (*read)(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick);
} codings[RP_NEWS_KIND_COUNT] = {
    [RP_NEWS_LAUNCH] = {rp_strike_news_write, rp_strike_news_read},
    [RP_NEWS_HIT] = {rp_strike_news_write, rp_strike_news_read},
    [RP_NEWS_DAMAGE] = {rp_damage_news_write, rp_damage_news_read},
    [RP_NEWS_BOX] = {rp_box_news_write, rp_box_news_read},
    [RP_NEWS_CONTROL] = {rp_control_news_write, rp_control_news_read},
};

// The later kinds are never predicted.
static bool has_cause(rp_stream stream, rp_news_kind kind) {
    return stream == RP_STREAM_OWN && kind <= RP_NEWS_LAUNCH;
}

// The owner knows a lasting cue by its cause, and the others by its onset.
static bool has_onset(rp_stream stream, rp_news_kind kind) {
    return stream == RP_STREAM_OTHERS && (kind == RP_NEWS_CUE_ADDED || kind == RP_NEWS_CUE_REMOVED);
}

// Most of the others' news is of the first kinds.
static void write_kind(rp_writer *writer, rp_stream stream, rp_news_kind kind) {
    if (stream == RP_STREAM_OTHERS) {
        rp_write_number(writer, kind, 0);
    } else {
        rp_write_index(writer, kind, RP_NEWS_KIND_COUNT);
    }
}

static rp_news_kind read_kind(rp_reader *reader, rp_stream stream) {
    uint32_t kind = stream == RP_STREAM_OTHERS ? rp_read_number(reader, 0)
                                               : rp_read_index(reader, RP_NEWS_KIND_COUNT);
    return (rp_news_kind)(kind < RP_NEWS_KIND_COUNT ? kind : rp_reader_fail(reader));
}

void rp_news_write(rp_writer *writer, const rp_wire *wire, rp_stream stream, const rp_news *news) {
    write_kind(writer, stream, news->kind);
    rp_write_news_actor(writer, wire, news->actor);
    if (has_cause(stream, news->kind)) {
        rp_write_bits(writer, news->cause, 32);
    } else if (has_onset(stream, news->kind)) {
        rp_write_number(writer, news->onset, ONSET_ORDER);
    }
    if (news->kind == RP_NEWS_ACTIVATION) {
        write_activation(writer, wire, news);
    } else if (codings[news->kind].write != NULL) {
        codings[news->kind].write(writer, wire, news);
    } else if (news->kind != RP_NEWS_CUE_REMOVED) {
        write_cue(writer, wire, news);
    }
}

rp_news rp_news_read(rp_reader *reader, const rp_wire *wire, rp_stream stream, uint32_t tick) {
    rp_news news = {.kind = read_kind(reader, stream)};
    news.actor = rp_read_news_actor(reader, wire);
    rp_require(reader, news.actor != 0 || stream == RP_STREAM_OTHERS);
    if (has_cause(stream, news.kind)) {
        news.cause = rp_read_bits(reader, 32);
    } else if (has_onset(stream, news.kind)) {
        news.onset = rp_read_number(reader, ONSET_ORDER);
    }
    if (news.kind == RP_NEWS_ACTIVATION) {
        read_activation(reader, wire, &news);
    } else if (codings[news.kind].read != NULL) {
        codings[news.kind].read(reader, wire, &news, tick);
    } else if (news.kind != RP_NEWS_CUE_REMOVED) {
        read_cue(reader, wire, &news);
    }
    return news;
}
